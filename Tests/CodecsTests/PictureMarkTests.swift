import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import CardPressTestSupport
import Testing

struct PictureMarkTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func picture(_ name: String) throws -> [UInt8] {
        let pixmap = try Pixmap(width: 9, height: 7)
        pixmap.pixels.update(repeating: 0xFF20_4060, count: pixmap.count)
        pixmap.isOpaque = true
        return switch name {
        case "a.png": try PNG(small: pixmap).pieces(dpi: 72).flatMap { $0 }
        case "a.jpg": try JPEG.encode(pixmap, quality: 95, dpi: 72)
        case "lossy.webp": try WebPEncoder.encode(consuming: pixmap, quality: 95, compression: .fast)
        default: try WebPEncoder.encode(consuming: pixmap, quality: nil, compression: .fast)
        }
    }

    @Test(arguments: ["a.png", "a.jpg", "a.webp", "lossy.webp"])
    func eachFormatHasAMarkAndStillItsPixels(name: String) throws {
        let file = try picture(name)
        try folder.write(name, file)
        #expect(PictureMark.isOnFile(at: folder[name]))

        let pixel = try ImageFile.probe(file).decode(file).copyOfBytes().prefix(3)
        #expect(zip(pixel, [0x60, 0x40, 0x20]).allSatisfy { abs(Int($0) - $1) <= 3 })
    }

    @Test func aPNGNamesItsSoftware() throws {
        try folder.write("a.png", picture("a.png"))
        #expect(try folder.run("pngcheck -t a.png").output.contains("Software:\n    cardpress\n"))
    }

    @Test func aCommentThatAnEditorHasMovedIsNoMark() throws {
        var file = try picture("a.jpg")
        let comment = try #require(file.firstRange(of: [0xFF, 0xFE, 0, 11] + "cardpress".utf8))
        let segment = file[comment]
        file.removeSubrange(comment)
        file.insert(contentsOf: segment, at: 2)
        try folder.write("a.jpg", file)
        #expect(!PictureMark.isOnFile(at: folder["a.jpg"]))
    }

    @Test(arguments: ["link.png", "empty.png", "photo.jpg", "pipe.png", "absent.png", "."])
    func nothingElseHasOne(name: String) throws {
        try folder.write("a.png", picture("a.png"))
        try folder.write("photo.jpg", sample("halves.jpg"))
        try folder.run("ln -s a.png link.png; touch empty.png; mkfifo pipe.png")
        #expect(!PictureMark.isOnGolden(at: folder[name]))
    }

    @Test func aDescriptionCountsOnlyForAGolden() throws {
        let plain = try picture("a.png")
        let mark = try #require(plain.firstRange(of: PictureMark.png))
        let pieces = [plain[..<mark.lowerBound], plain[mark.upperBound...].dropLast(12), plain.suffix(12)]
        try folder.write("a.png", PNGNote.adding([1], to: pieces.map(Array.init)).joined())
        #expect(PictureMark.isOnGolden(at: folder["a.png"]))
        #expect(!PictureMark.isOnFile(at: folder["a.png"]))
    }
}
