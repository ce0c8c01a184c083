import CardPressPixels
import CardPressSupport
import Testing

struct PixmapTests {
    func row(_ pixels: [Pixel]) throws -> Pixmap {
        let pixmap = try Pixmap(width: pixels.count, height: 1)
        pixmap.pixels.update(from: pixels, count: pixels.count)
        return pixmap
    }

    @Test func rowsFollowEachOtherWithNoGaps() throws {
        let pixmap = try Pixmap(width: 3, height: 2)
        pixmap.row(1)[2] = 0x0403_0201
        #expect(pixmap.count == 6)
        #expect((20..<24).map { pixmap.bytes[$0] } == [1, 2, 3, 4])
    }

    @Test(
        arguments: [
            (0xFF12_3456, 0xFF12_3456, true),
            (0x80FF_8000, 0x8080_4000, false),
            (0x00FF_FFFF, 0, false),
        ] as [(Pixel, Pixel, Bool)])
    func premultiplyingScalesColoursAndFindsTransparency(straight: Pixel, expected: Pixel, isOpaque: Bool) throws {
        let pixmap = try row([.opaqueBlack, straight])
        pixmap.premultiply()
        #expect(pixmap.pixels[1] == expected)
        #expect(pixmap.isOpaque == isOpaque)
    }

    @Test(
        arguments: [
            (0xFF12_3456, 0xFF12_3456),
            (0x8080_4000, 0x80FF_8000),
            (0, 0),
            // A colour above its alpha is not a proper pixel, but must not spill into its neighbour.
            (0x1000_00FF, 0x1000_00FF),
            (0x0000_0100, 0x0000_FF00),
        ] as [(Pixel, Pixel)])
    func unpremultiplyingGivesStraightColours(pixel: Pixel, expected: Pixel) throws {
        let pixmap = try row([pixel])
        Pixmap.unpremultiply(pixmap.pixels, count: 1)
        #expect(pixmap.pixels[0] == expected)
    }

    @Test(arguments: [1, 2, 77, 128, 254] as [UInt32])
    func pixelsSurviveBeingWrittenStraightAndReadBack(alpha: UInt32) throws {
        let original = (0...alpha).map { Pixel(red: $0, green: alpha - $0, blue: $0 / 2, alpha: alpha) }
        let pixmap = try row(original)
        Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count)
        pixmap.premultiply()
        #expect(original.indices.map { pixmap.pixels[$0] } == original)
    }

    @Test func aPixmapTooLargeForMemoryIsAFailure() {
        #expect(throws: Failure.self) { try Pixmap(width: 1 << 30, height: 1 << 30) }
    }
}
