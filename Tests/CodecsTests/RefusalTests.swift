import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import CardPressSupport
import CardPressTestSupport
import Testing

struct RefusalTests {
    private func problem(with bytes: [UInt8]) throws -> ImageProblem {
        try #require(throws: ImageProblem.self) { try Pixmap.decoded(from: bytes) }
    }

    @Test(arguments: [
        ("....ftypisom", "a video"),
        ("GIF89a", "a GIF image"),
        ("II*\0", "a TIFF image"),
        ("MM\0*", "a TIFF image"),
        ("BM", "a BMP image"),
        ("8BPS", "a Photoshop file"),
        ("%PDF-1.4", "a PDF"),
        ("....JXL ", "a JPEG XL image"),
        ("<!DOCTYPE html><HTML><svg>", "a web page"),
    ])
    func otherFormatsAreNamed(content: String, name: String) throws {
        let failure = try problem(with: Array(content.utf8)).failure(subject: "it")
        #expect(failure.cause == "it is \(name), which cardpress does not read")
        #expect(failure.hint == "convert it to PNG, JPEG or WebP")
    }

    @Test(arguments: [
        ("", ImageProblem.empty),
        ("version https://git-lfs.github.com/spec/v1", .gitLFSPointer),
        ("hello", .unrecognized),
        ("<?xml?><svg>", .drawing),
        ("RIFF....WAVE", .unrecognized),
        (".PNG\n", .damaged(.png, detail: "its signature is wrong")),
        ("............IHDR", .damaged(.png, detail: "its signature is wrong")),
        ("RIFF....WEBP", .damaged(.webp, detail: "its header cannot be read")),
    ])
    func whatIsNoImageIsToldByItsContent(content: String, expected: ImageProblem) throws {
        #expect(try problem(with: Array(content.utf8)) == expected)
    }

    @Test(arguments: [
        (ImageProblem.empty, "is an empty file", "export or copy it again"),
        (.gitLFSPointer, "is a Git LFS pointer, not the image", "run git lfs pull"),
        (.unrecognized, "is not a PNG, JPEG, WebP, HEIC, AVIF or SVG image", "convert it to PNG, JPEG or WebP"),
        (.animatedWebP, "is an animated WebP", "export one frame"),
        (.tooManyPixels(width: 3, height: 4), "is 3 × 4, over the limit of 250 megapixels", "scale it down"),
        (.outOfMemory, "is too large for the memory there is", "scale it down"),
        (.damaged(.png, detail: "why"), "is a damaged PNG file (why)", "export or copy it again"),
        (.damaged(.jpeg, detail: "why"), "is a damaged JPEG file (why)", "export or copy it again"),
        (.damaged(.webp, detail: "memory"), "is a damaged WebP file (memory)", "export or copy it again"),
        (.changedWhileRead, "changed while it was being read", "run again"),
    ])
    func aProblemMakesASentenceAboutItsSubject(problem: ImageProblem, predicate: String, hint: String) {
        #expect(problem.failure(subject: "the image a.png").cause == "the image a.png \(predicate)")
        #expect(problem.failure(subject: "the image a.png").hint == hint)
    }

    @Test(arguments: [
        (0, 5, ImageProblem.damaged(.png, detail: "it has no pixels")),
        (25000, 10001, .tooManyPixels(width: 25000, height: 10001)),
        (0xFFFF_FFFF, 0xFFFF_FFFF, .tooManyPixels(width: 0xFFFF_FFFF, height: 0xFFFF_FFFF)),
    ])
    func aSizeIsRefusedFromTheHeader(width: Int, height: Int, expected: ImageProblem) {
        let bytes = Chunk.file(width: width, height: height, colorType: 2, rows: [])
        #expect(throws: expected) { try ImageFile.probe(bytes) }
    }

    @Test func aPNGMustStartWithItsHeader() throws {
        let bytes = Chunk.signature + Chunk(type: "IEND", data: []).bytes
        #expect(try problem(with: bytes) == .damaged(.png, detail: "it has no header"))
    }

    @Test func anAnimationIsRefused() throws {
        let animationFlag: UInt8 = 2
        var bytes = try sample("turned.webp")
        bytes[20] |= animationFlag
        #expect(try problem(with: bytes) == .animatedWebP)
    }

    @Test(arguments: [("turned.png", 20, "PNG"), ("halves.jpg", 20, "JPEG"), ("turned.webp", 50, "WebP")])
    func aTruncatedImageIsDamaged(name: String, lostCount: Int, format: String) throws {
        let failure = try problem(with: sample(name).dropLast(lostCount)).failure(subject: "it")
        #expect(failure.cause.hasPrefix("it is a damaged \(format) file"))
    }

    @Test func aFlippedBitIsNoticed() throws {
        var bytes = try Pixmap.noise(width: 40, height: 24).png().file
        bytes[bytes.count / 2] ^= 1
        #expect(try problem(with: bytes).failure(subject: "it").cause.hasPrefix("it is a damaged PNG file"))
    }

    @Test(arguments: ["turned.png", "halves.jpg", "turned.webp"])
    func everyBeginningOfAFileIsReadOrRefused(name: String) throws {
        let bytes = try sample(name)
        for count in bytes.indices {
            do {
                _ = try Pixmap.decoded(from: Array(bytes.prefix(count)))
            } catch {
                #expect(error is ImageProblem)
            }
        }
    }

    @Test func applesPNGIsNamed() throws {
        let rest = try sample("linear.png").dropFirst(Chunk.signature.count)
        let bytes = Chunk.signature + Chunk(type: "CgBI", data: [0x50, 0, 0x20, 2]).bytes + rest
        #expect(try problem(with: bytes) == .applePNG)
    }

    /// A progressive file of 8 × 8 grey pixels, whose one scan of a single zero bit is repeated.
    private func jpeg(scans: Int, frame: UInt8 = 0xC2, precision: UInt8 = 8) -> [UInt8] {
        let quantization: [UInt8] = [0xFF, 0xDB, 0, 67, 0] + Array(repeating: 1, count: 64)
        let header: [UInt8] = [0xFF, frame, 0, 11, precision, 0, 8, 0, 8, 1, 1, 0x11, 0]
        let codes: [UInt8] = [0xFF, 0xC4, 0, 20, 0, 1] + Array(repeating: 0, count: 16)
        let scan: [UInt8] = [0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 0, 0, 0x7F]
        let parts =
            [[0xFF, 0xD8], quantization, header, codes] + Array(repeating: scan, count: scans) + [[0xFF, 0xD9]]
        return Array(parts.joined())
    }

    @Test func tooManyScansAreNotCalledDamage() throws {
        #expect(try Pixmap.decoded(from: jpeg(scans: 100)).color(x: 0, y: 0) == [128, 128, 128, 255])
        #expect(try problem(with: jpeg(scans: 101)) == .tooManyScans(limit: 100))
    }

    @Test(arguments: [(0xC2, 12), (0xC5, 8)] as [(UInt8, UInt8)])
    func aRareKindOfJPEGIsNotCalledDamaged(frame: UInt8, precision: UInt8) throws {
        let failure = try problem(with: jpeg(scans: 1, frame: frame, precision: precision)).failure(subject: "it")
        #expect(failure.cause.hasPrefix("it is a kind of JPEG file that cardpress does not read"))
    }
}
