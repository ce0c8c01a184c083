import CardPressDrawing
import CardPressGeometry
import CardPressModel
import CardPressScene
import CardPressTestSupport
import Testing

struct CanvasTests {
    func canvas(_ size: CardSize, bleed: Length = 0, scale: PictureSize = .scale(1)) throws -> Canvas {
        try Canvas(CardMetrics(size: size, dpi: 300, ownBleed: 0, bleed: bleed), scale: scale)
    }

    @Test func anOddPixelOfBleedGoesRightAndDown() throws {
        let canvas = try canvas(.poker, bleed: .inches(0.125))
        #expect(canvas.pixels == PixelRect(width: 825, height: 1125))
        #expect(canvas.trim == Rect(low: [37, 37], high: [787, 1087]))
        #expect(canvas.bleedBox == Rect(low: [-412, -562], high: [413, 563]))
    }

    @Test func aWidthPicksTheScale() throws {
        let canvas = try canvas(.poker, scale: .width(375))
        #expect(canvas.pixels == PixelRect(width: 375, height: 525))
        #expect(canvas.dpi == 150)
    }

    @Test(arguments: [
        (CardSize(width: 20_000, height: 1), "16,384"),
        (CardSize(width: 11_000, height: 11_000), "100 megapixels"),
        (CardSize(width: 0, height: 5), "at least 1 px"),
        (CardSize(width: .percent(50), height: 5), "cannot be a percentage"),
    ])
    func aSizeThatCannotBeDrawnIsRefused(size: CardSize, problem: String) {
        #expect(message { try canvas(size) }.contains(problem))
    }
}
