import CardPressDecoders
import CardPressTestSupport
import Testing

struct ProbingTests {
    @Test(arguments: [
        ("turned.png", ImageFile.Format.png, 1),
        ("halves.jpg", .jpeg, 8),
        ("cmyk.jpg", .jpeg, 8),
        ("turned.webp", .webp, 1),
    ])
    func theHeaderGivesTheFormatAndTheStoredSize(name: String, format: ImageFile.Format, mostReduction: Int) throws {
        let file = try ImageFile.probe(sample(name))
        #expect(file.format == format)
        #expect(file.width == 32)
        #expect(file.height == 16)
        #expect(file.mostReduction == mostReduction)
    }

    @Test(arguments: [(0, true), (2, true), (3, true), (4, false), (6, false)] as [(UInt8, Bool)])
    func aPNGIsOpaqueUnlessItsColorTypeHasAlpha(colorType: UInt8, isOpaque: Bool) throws {
        let bytes = Chunk.file(width: 1, height: 1, colorType: colorType, rows: [])
        #expect(try ImageFile.probe(bytes).isOpaque == isOpaque)
    }

    @Test func aPNGWithATransparentColorIsNotOpaque() throws {
        let bytes = Chunk.file(
            width: 1, height: 1, colorType: 0, extras: [Chunk(type: "tRNS", data: [0, 0])], rows: [])
        #expect(try !ImageFile.probe(bytes).isOpaque)
    }

    @Test func anImageAtTheLimitIsAccepted() throws {
        let bytes = Chunk.file(width: 25000, height: 10000, colorType: 2, rows: [])
        #expect(try ImageFile.probe(bytes).width == 25000)
    }

    @Test(arguments: ["libpng", "libjpeg-turbo", "libwebp", "lcms2"])
    func eachLibraryGivesItsVersion(name: String) throws {
        let version = try #require(ImageFile.libraryVersions[name])
        #expect(version.prefixMatch(of: /[1-9]\.\d+/) != nil)
    }
}
