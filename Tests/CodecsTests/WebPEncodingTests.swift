import CardPressEncoders
import CardPressModel
import CardPressPixels
import CardPressSupport
import Testing

struct WebPEncodingTests {
    @Test(arguments: PNGCompression.allCases) func withoutAQualityNoPixelChanges(compression: PNGCompression) throws {
        let pixmap = try Pixmap.painted(width: 16, height: 16) { x, y in [UInt8(x * y), UInt8(x), UInt8(y), 255] }
        let before = pixmap.allBytes
        let file = try WebPEncoder.encode(consuming: pixmap, quality: nil, compression: compression)
        #expect(try Pixmap.decoded(from: file).allBytes == before)
    }

    @Test(arguments: [nil, 90]) func alphaIsKept(quality: Int?) throws {
        let pixmap = try Pixmap.painted(width: 16, height: 16) { _, _ in [51, 20, 0, 51] }
        let file = try WebPEncoder.encode(consuming: pixmap, quality: quality, compression: .fast)
        let color = try Pixmap.decoded(from: file).color(x: 8, y: 8)
        #expect(color.w == 51)
        #expect(distance(color, [51, 20, 0, 51]) <= 1)
    }

    /// libwebp's fastest method would make it several times as large.
    @Test func aPictureThatIsMostlyPlainIsSmallByDefault() throws {
        let noise = try Pixmap.noise(width: 40, height: 40)
        func size(_ compression: PNGCompression) throws -> Int {
            let pixmap = try Pixmap.painted(width: 1000, height: 1000) { x, y in
                max(x, y) < 40 ? noise.color(x: x, y: y) : [200, 220, 190, 255]
            }
            return try WebPEncoder.encode(consuming: pixmap, quality: nil, compression: compression).count
        }
        #expect(try size(.fast) < size(.balanced) * 3 / 2)
    }

    @Test func aSideOverTheFormatsLimitIsRefused() throws {
        try WebPEncoder.requireFit(width: 16_383, height: 1)
        let failure = try #require(throws: Failure.self) { try WebPEncoder.requireFit(width: 1, height: 16_384) }
        #expect(failure.cause.contains("WebP's limit of 16,383 px"))
    }
}
