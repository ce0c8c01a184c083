import CardPressEncoders
import CardPressPixels
import CardPressSupport
import Testing

struct WebPEncodingTests {
    @Test func withoutAQualityNoPixelChanges() throws {
        let pixmap = try Pixmap.painted(width: 16, height: 16) { x, y in [UInt8(x * y), UInt8(x), UInt8(y), 255] }
        let before = pixmap.allBytes
        let file = try WebPEncoder.encode(consuming: pixmap, quality: nil)
        #expect(try Pixmap.decoded(from: file).allBytes == before)
    }

    @Test(arguments: [nil, 90]) func alphaIsKept(quality: Int?) throws {
        let pixmap = try Pixmap.painted(width: 16, height: 16) { _, _ in [51, 20, 0, 51] }
        let file = try WebPEncoder.encode(consuming: pixmap, quality: quality)
        let color = try Pixmap.decoded(from: file).color(x: 8, y: 8)
        #expect(color.w == 51)
        #expect(distance(color, [51, 20, 0, 51]) <= 1)
    }

    @Test func aSideOverTheFormatsLimitIsRefused() throws {
        try WebPEncoder.requireFit(width: 16_383, height: 1)
        let failure = try #require(throws: Failure.self) { try WebPEncoder.requireFit(width: 1, height: 16_384) }
        #expect(failure.cause.contains("WebP's limit of 16,383 px"))
    }
}
