import CardPressGeometry
import Testing

struct PixelRectTests {
    let block = PixelRect(columns: 2..<6, rows: 1..<4)

    @Test(arguments: [
        (Rect(low: [2, 1], high: [6, 4]), PixelRect(columns: 2..<6, rows: 1..<4)),
        (Rect(low: [-0.5, 1.9], high: [5.1, 2]), PixelRect(columns: -1..<6, rows: 1..<2)),
        (Rect(low: [2 - 1e-9, 1], high: [6 + 1e-9, 4]), PixelRect(columns: 2..<6, rows: 1..<4)),
        (Rect(high: [.infinity, 1e300]), PixelRect(width: 1 << 28, height: 1 << 28)),
        (Rect(high: [.nan, 1]), .empty),
        (.empty, .empty),
    ])
    func itHoldsThePixelsThatARectangleTouches(rect: Rect, expected: PixelRect) {
        #expect(PixelRect(around: rect) == expected)
    }

    @Test func itKnowsItsAreaAndItsRectangle() {
        #expect(block.area == 12)
        #expect(block.rect == Rect(low: [2, 1], high: [6, 4]))
    }

    @Test func clippingKeepsWhatBothHold() {
        #expect(block.clipped(to: PixelRect(width: 4, height: 9)) == PixelRect(columns: 2..<4, rows: 1..<4))
        #expect(block.clipped(to: PixelRect(width: 2, height: 9)) == .empty)
    }

    @Test func aUnionHoldsBoth() {
        #expect(block.union(PixelRect(columns: 8..<9, rows: 0..<2)) == PixelRect(columns: 2..<9, rows: 0..<4))
    }

    @Test func anEmptyBlockAddsNothingToAUnion() {
        let empty = PixelRect(columns: 50..<50, rows: 50..<60)
        #expect(block.union(empty) == block)
        #expect(empty.union(block) == block)
    }
}
