import CardPressColors
import CardPressDecoders
import CardPressPixels
import CardPressSupport
import CardPressTestSupport
import Testing

struct ColorTests {
    @Test(
        arguments: [
            ("display-p3-16.png", [215, 93, 31, 255], 1),
            ("linear.png", [186, 186, 186, 255], 1),
            ("srgb-profile.png", [200, 101, 3, 255], 0),
            ("cmyk.jpg", [255, 0, 0, 255], 2),
            ("halves.jpg", [255, 0, 0, 255], 2),
            ("turned.webp", [255, 0, 0, 255], 0),
        ] as [(String, RGBA, UInt8)])
    func pixelsAreConvertedToSRGB(name: String, expected: RGBA, slack: UInt8) throws {
        let pixmap = try Pixmap.decoded(from: sample(name))
        #expect(distance(pixmap.color(x: 0, y: 0), expected) <= slack)
    }

    /// There are more colours than it can remember, and each comes twice.
    @Test func rememberingColorsChangesNone() throws {
        let transform = try #require(ColorTransform(toInksOf: try Files.read(colorProfiles + "default_cmyk.icc")))
        let noise = try Pixmap.noise(width: 400, height: 200)
        let pixmaps = try (0..<2).map { _ in
            try Pixmap.painted(width: 400, height: 400) { x, y in x == 0 ? .zero : noise.color(x: x, y: y % 200) }
        }
        transform.convert(pixmaps[0])
        transform.convertRemembering(pixmaps[1])
        #expect(pixmaps[0].allBytes == pixmaps[1].allBytes)
    }

    @Test(arguments: [("display-p3-16.png", [200, 100, 50]), ("linear.png", [128, 128, 128])] as [(String, [UInt8])])
    func samplesAreAsStored(name: String, expected: [UInt8]) throws {
        let bytes = try sample(name)
        #expect(try Array(ImageFile.probe(bytes).samples(bytes).prefix(3)) == expected)
    }

    @Test func aProfileThatCannotBeReadIsPassedOver() throws {
        let marker = Array("ICC_PROFILE\0".utf8) + [1, 1] + Array("not a profile".utf8)
        let plain = try sample("halves.jpg")
        var tagged = plain
        tagged.insert(contentsOf: [0xFF, 0xE2, 0, UInt8(marker.count + 2)] + marker, at: 2)
        #expect(try Pixmap.decoded(from: tagged).allBytes == Pixmap.decoded(from: plain).allBytes)
    }

    @Test func pixelsArePremultipliedAndSamplesAreNot() throws {
        let bytes = Chunk.file(width: 1, height: 1, colorType: 6, rows: [0, 255, 100, 0, 51])
        let file = try ImageFile.probe(bytes)
        #expect(try file.decode(bytes).allBytes == [51, 20, 0, 51])
        #expect(try file.samples(bytes) == [255, 100, 0, 51])
    }
}
