import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import Testing

struct CancellationTests {
    @Test(arguments: [PictureFormat.png, .jpeg()]) func cancelledPaintingStopsAndLeavesNothingBehind(
        format: PictureFormat
    ) throws {
        let card = try card(#"{"image": "quarters.jpg", "blur": 2, "shadow": {}}"#)
        let engine = try makeEngine()
        let drawing = try engine.layOut(card, options: RenderOptions()).drawing
        let cancellation = Cancellation()
        cancellation.request()

        #expect(throws: CancellationError.self) {
            try cancellation.governing { try engine.file(of: drawing, as: format, options: RenderOptions()) }
        }
        #expect(try engine.png(card) == makeEngine().png(card))
    }

    @Test func cancelledLayoutSetsNoText() throws {
        let cancellation = Cancellation()
        cancellation.request()
        let layout = try cancellation.governing {
            try makeEngine().layOut(card(#"{"text": "a"}"#), options: RenderOptions())
        }
        #expect(layout.drawing.list.items.isEmpty)
        #expect(layout.diagnostics.hasErrors)
    }
}
