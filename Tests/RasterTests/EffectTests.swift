import CardPressGeometry
import CardPressPixels
import CardPressRaster
import Testing

/// Colour filters, masks and blurs as draw items.
struct EffectTests {
    static let gold = Pixel(red: 255, green: 215, blue: 0, alpha: 255)
    static let brown = Pixel(red: 200, green: 100, blue: 40, alpha: 255)

    @Test func aDuotoneMixesByLightness() {
        let green: Pixel = 0xFF00_FF00
        let result = [black, white, green, 0].duotoned(dark: blue, light: red)
        #expect(result == [blue, red, Pixel(red: 182, green: 0, blue: 73, alpha: 255), 0])
    }

    @Test func aDuotoneLiftsAnEdgeOffBlackWithNoFringe() {
        let levels = [UInt32](0...255)
        let edge = levels.map { Pixel(red: $0, green: $0, blue: $0, alpha: 255) }
        #expect(edge.duotoned(dark: 0, light: Self.gold) == levels.map(Self.gold.scaled))
    }

    @Test(
        arguments: [
            (ColorAdjustment(saturation: 0), [117, 117, 117]),
            (ColorAdjustment(saturation: 2), [255, 83, 0]),
            (ColorAdjustment(brightness: 1.5), [255, 150, 60]),
            (ColorAdjustment(contrast: 0.5), [164, 114, 84]),
            // Red stops at 255 before it is halved.
            (ColorAdjustment(brightness: 2, contrast: 0.5), [191, 164, 104]),
            (ColorAdjustment(saturation: .nan, brightness: .infinity), [255, 255, 255]),
        ] as [(ColorAdjustment, [UInt32])])
    func adjustmentsFollowCSS(adjustment: ColorAdjustment, expected: [UInt32]) {
        let result = [Self.brown].adjusted(by: adjustment)[0]
        #expect([result.redChannel, result.greenChannel, result.blueChannel] == expected)
    }

    @Test func aTranslucentPixelKeepsItsAlphaAndStaysWithinIt() {
        #expect([Self.brown.scaled(by: 100)].adjusted(by: ColorAdjustment(brightness: 9)) == [0x6464_6464])
        #expect([Self.brown.scaled(by: 100)].adjusted(by: ColorAdjustment(contrast: 0)) == [0x6432_3232])
    }

    /// One deviation inside and outside an edge, a Gaussian leaves 84.1% and 15.9%.
    @Test(arguments: [2, 4, 10, 25]) func aBlurredEdgeFollowsTheGaussian(deviation: Int) throws {
        let half = DrawItem.box(Rect(x: -500, y: -500, width: 550.5, height: 1000), .color(red))
        let result = try paint([DrawItem(.blur([half], deviation: Double(deviation)))], width: 100, height: 3)

        for (x, expected) in [(50 - deviation, 215), (50, 128), (50 + deviation, 40)] {
            #expect(abs(Int(result[x, 1].alphaChannel) - expected) <= 3)
            #expect(result[x, 1] == red.scaled(by: result[x, 1].alphaChannel))
        }
    }

    @Test func theWidestBlurOfAVastFigureIsItsColor() throws {
        let vast = DrawItem.box(Rect(centred: [1e7, 1e7]), .color(red))
        #expect(try paint([DrawItem(.blur([vast], deviation: 1e5))], width: 20, height: 20)[10, 10] == red)
    }

    @Test func aPictureIsDecodedInABlurOrAMaskButNotWhereAMaskHidesIt() throws {
        let top = Rect(x: 0, y: 0, width: 40, height: 10)
        let bottom = Rect(x: 0, y: 40, width: 40, height: 10)
        func decodings(_ action: (DrawItem) -> DrawItem.Action) throws -> Int {
            let counted = try CountedPicture(color: red)
            let item = DrawItem(action(.box(top, .picture(counted.picture, Affine(scale: [10, 10])))))
            _ = try paint([item], width: 40, height: 50)
            return counted.decodings
        }
        #expect(try decodings { .blur([$0], deviation: 2) } == 1)
        #expect(try decodings { .mask([.box(top)], by: [$0]) } == 1)
        #expect(try decodings { .mask([$0, .box(bottom)], by: [.box(bottom)]) } == 0)
    }

    @Test(arguments: 0..<4) func aChangedChildChangesOnlyItsOwnStrip(effect: Int) {
        func card(_ bars: [DrawItem]) -> [DrawItem] {
            let actions: [DrawItem.Action] = [
                .filter(bars, [.tint(.color(red))]),
                .blend(bars, .multiply, opacity: .max),
                .mask(bars, by: [StripTests.panel]),
                .mask([StripTests.panel], by: bars),
            ]
            return [DrawItem(actions[effect])]
        }
        let bars = [StripTests.bar(inStrip: 0), StripTests.bar(inStrip: 3)]
        #expect(StripTests().changedStrips(from: card([bars[0]]), to: card(bars)) == [3])
    }
}
