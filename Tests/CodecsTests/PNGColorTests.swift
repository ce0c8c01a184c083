import CardPressPixels
import CardPressTestSupport
import Testing

/// The expected values are worked out from the standards' curves and matrices.
struct PNGColorTests {
    private static let stored: RGBA = [200, 60, 40, 255]
    private static let fromP3: RGBA = [217, 42, 23, 255]
    private static let sRGB = Chunk(type: "sRGB", data: [0])
    private static let p3Primaries = chromaticities([31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000])
    private static let sRGBPrimaries = chromaticities([31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000])

    private static func chromaticities(_ numbers: [Int]) -> Chunk {
        Chunk(type: "cHRM", data: numbers.flatMap(bigEndian))
    }

    private static func gamma(_ number: Int) -> Chunk { Chunk(type: "gAMA", data: bigEndian(number)) }
    private static func codePoints(_ data: UInt8...) -> Chunk { Chunk(type: "cICP", data: data) }

    private static func p3Profile() throws -> Chunk {
        try #require(Chunk.all(in: sample("display-p3-16.png")).first { $0.type == "iCCP" })
    }

    private func color(_ extras: [Chunk], stored: RGBA = Self.stored) throws -> RGBA {
        let file = Chunk.file(
            width: 1, height: 1, colorType: 2, extras: extras, rows: [0, stored.x, stored.y, stored.z])
        return try Pixmap.decoded(from: file).color(x: 0, y: 0)
    }

    @Test func codePointsAreFollowed() throws {
        #expect(try color([Self.codePoints(12, 13, 0, 1)]) == Self.fromP3)
        #expect(try distance(color([Self.codePoints(1, 8, 0, 1)]), [229, 133, 110, 255]) <= 1)
        #expect(
            try distance(color([Self.codePoints(9, 13, 0, 1)], stored: [150, 120, 90, 255]), [167, 116, 84, 255]) <= 1)
        #expect(try color([Self.codePoints(1, 13, 0, 0)], stored: [235, 16, 16, 255]) == [255, 0, 0, 255])
    }

    @Test(arguments: [1, 6, 14, 15] as [UInt8])
    func theCurveOfVideoIsShownAsSRGB(transfer: UInt8) throws {
        #expect(try color([Self.codePoints(1, transfer, 0, 1)], stored: [20, 70, 150, 255]) == [20, 70, 150, 255])
    }

    @Test(arguments: [(16, 148), (18, 192)] as [(UInt8, UInt8)])
    func theReferenceWhiteOfHighDynamicRangeIsWhite(transfer: UInt8, level: UInt8) throws {
        let white = try color([Self.codePoints(9, transfer, 0, 1)], stored: [level, level, level, 255])
        #expect(distance(white, [255, 255, 255, 255]) <= 1)
    }

    @Test func chromaticitiesAreFollowedWithTheirGamma() throws {
        #expect(try distance(color([Self.p3Primaries, Self.gamma(45455)]), [219, 37, 13, 255]) <= 1)
        #expect(try color([Self.p3Primaries]) == Self.fromP3)
    }

    @Test func theFirstChunkInTheSpecificationsOrderCounts() throws {
        let old = [Self.p3Primaries, Self.gamma(100_000)]
        #expect(try color(old + [Self.p3Profile(), Self.codePoints(1, 13, 0, 1)]) == Self.stored)
        #expect(try distance(color(old + [Self.sRGB, Self.p3Profile()]), Self.fromP3) <= 1)
        #expect(try color(old + [Self.sRGB]) == Self.stored)
    }

    @Test func whatSaysSRGBOrMakesNoSenseChangesNothing() throws {
        let harmless = [
            [Self.sRGBPrimaries, Self.gamma(45455)], [Self.codePoints(2, 2, 0, 1)], [Self.codePoints(12, 13, 1, 1)],
            [Self.codePoints(12)], [Self.gamma(0)], [Self.chromaticities([0, 0, 0, 0, 0, 0, 0, 0])],
        ]
        for extras in harmless {
            #expect(try color(extras) == Self.stored)
        }
    }
}
