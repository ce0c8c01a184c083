import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import CardPressSupport
import CardPressTestSupport
import Testing

struct JPEGTests {
    private static let color: RGBA = [200, 100, 50, 255]

    private func file(width: Int = 20, height: Int = 10, dpi: Double = 300) throws -> [UInt8] {
        let pixmap = try Pixmap.painted(width: width, height: height) { _, _ in Self.color }
        return try JPEG.encode(pixmap, quality: 90, dpi: dpi)
    }

    @Test(arguments: [(1, 20, 10), (2, 10, 5), (4, 5, 3), (8, 3, 2)])
    func aReducedSizeIsRoundedUp(reduction: Int, width: Int, height: Int) throws {
        let bytes = try file()
        let pixmap = try ImageFile.probe(bytes).decode(bytes, reduction: reduction)
        #expect(pixmap.width == width)
        #expect(pixmap.height == height)
        #expect(distance(pixmap.color(x: width - 1, y: height - 1), Self.color) <= 2)
    }

    /// From a quality of 90 up, colour is kept for every pixel. The tallest picture uses each restart marker.
    @Test(arguments: [(1, 1), (37, 16), (37, 17), (16, 165), (1200, 40), (1241, 33)], [60, 90])
    func tilesJoinIntoThePixelsOfOneScan(size: (width: Int, height: Int), quality: Int) throws {
        let whole = try Pixmap.noise(width: size.width, height: size.height)
        let tiling = JPEGTiling(width: size.width, quality: quality, dpi: 300)
        #expect((tiling.columns.count > 2) == (size.width > 1000))

        let strips = try stride(from: 0, to: size.height, by: 2 * JPEGTiling.tallestUnit).map { top in
            let rows = min(2 * JPEGTiling.tallestUnit, size.height - top)
            let pixmap = try Pixmap.painted(width: size.width, height: rows) { whole.color(x: $0, y: top + $1) }
            // The first tile is coded alone, and the others together.
            let last = tiling.columns.count - 1
            return try (last == 0 ? [0...0] : [0...0, 1...last]).flatMap { try tiling.tiles(at: $0, of: pixmap) }
        }
        let joined = tiling.file(joining: strips, height: size.height)
        let oneScan = try JPEG.encode(whole, quality: quality, dpi: 300)
        #expect(try Pixmap.decoded(from: joined).allBytes == Pixmap.decoded(from: oneScan).allBytes)
    }

    @Test(arguments: [(300, [1, 44]), (0.1, [0, 1]), (1e9, [255, 255])] as [(Double, [UInt8])])
    func theResolutionIsStoredWithinItsRange(dpi: Double, stored: [UInt8]) throws {
        let inchUnit: UInt8 = 1
        #expect(try Array(file(dpi: dpi)[13..<18]) == [inchUnit] + stored + stored)
    }

    @Test(arguments: [(89, false), (90, true)])
    func highQualityKeepsTheColorOfEachPixel(quality: Int, isKept: Bool) throws {
        let red: RGBA = [255, 0, 0, 255]
        let stripes = try Pixmap.painted(width: 16, height: 16) { x, _ in x.isMultiple(of: 2) ? red : [0, 0, 255, 255] }
        let decoded = try Pixmap.decoded(from: JPEG.encode(stripes, quality: quality, dpi: 72))
        #expect((distance(decoded.color(x: 8, y: 8), red) < 40) == isKept)
    }

    @Test func aFileThatLacksOnlyItsEndMarkerIsWhole() throws {
        let bytes = try sample("halves.jpg")
        #expect(try Pixmap.decoded(from: bytes.dropLast(2)).allBytes == Pixmap.decoded(from: bytes).allBytes)
    }

    @Test func aPictureTooWideForTheFormatFails() {
        #expect(throws: Failure.self) { try file(width: 65501, height: 1) }
    }
}
