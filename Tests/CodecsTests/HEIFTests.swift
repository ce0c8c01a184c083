import CardPressDecoders
import CardPressPixels
import CardPressSupport
import CardPressTestSupport
import Testing

struct HEIFTests {
    @Test(arguments: [("turned.heic", ImageFile.Format.heic), ("turned.avif", .avif)])
    func aPhotoIsTurnedOnce(name: String, format: ImageFile.Format) throws {
        let file = try ImageFile.probe(sample(name))
        #expect(file.format == format)
        #expect([file.width, file.height] == [32, 64])
        #expect(file.orientation == .upright)
        #expect(file.isOpaque)

        let pixmap = try Pixmap.decoded(from: sample(name))
        #expect(distance(pixmap.color(x: 16, y: 8), [255, 0, 0, 255]) <= 3)
        #expect(distance(pixmap.color(x: 16, y: 56), [0, 0, 255, 255]) <= 3)
    }

    @Test func alphaIsKept() throws {
        let pixmap = try Pixmap.decoded(from: sample("translucent.heic"))
        #expect(distance(pixmap.color(x: 8, y: 8), [255, 0, 0, 255]) <= 3)
        #expect(distance(pixmap.color(x: 56, y: 8), [0, 0, 128, 128]) <= 3)
    }

    @Test(
        arguments: [
            ("ten-bit.heic", [200, 100, 50, 255]),
            ("display-p3-profile.heic", [215, 93, 31, 255]),
            ("display-p3-ten-bit.avif", [215, 93, 31, 255]),
        ] as [(String, RGBA)])
    func pixelsAreConvertedToSRGB(name: String, expected: RGBA) throws {
        #expect(distance(try Pixmap.decoded(from: sample(name)).color(x: 8, y: 8), expected) <= 3)
    }

    @Test(arguments: [("turned.heic", "HEIC"), ("turned.avif", "AVIF")], [40, 300])
    func aFileThatIsCutShortIsRefused(file: (name: String, format: String), length: Int) throws {
        let bytes = Array(try sample(file.name).prefix(length))
        let problem = try #require(throws: ImageProblem.self) { try Pixmap.decoded(from: bytes) }
        let cause = problem.failure(subject: "it").cause
        #expect(cause.contains("damaged"))
        #expect(cause.contains(file.format))
    }

    @Test func aHugeSizeIsRefusedBeforeAnyPixelIsRead() throws {
        var bytes = try sample("display-p3-ten-bit.avif")
        // The box's version and flags come before its width and height.
        let sides = try #require(bytes.firstRange(of: Array("ispe".utf8))).upperBound + 4
        bytes.replaceSubrange(sides..<sides + 8, with: bigEndian(20_000) + bigEndian(20_000))
        #expect(throws: ImageProblem.tooManyPixels(width: 20_000, height: 20_000)) { try ImageFile.probe(bytes) }
    }

    @Test func anOldLibraryIsNamedAsALikelyCause() {
        let failure = ImageProblem.refusedByOldLibheif(version: "1.15.1", detail: "why").failure(subject: "it")
        #expect(failure.cause == "it is a HEIC file that is damaged, or too new for libheif 1.15.1 (why)")
        #expect(failure.hint?.contains("iOS 18 and later need libheif 1.18") == true)
    }
}
