import CardPressGeometry
import CardPressLayout
import Testing

/// Texts in the block font, on a card of 200 × 100. They shrink from size 30 to 20.
struct EllipsisTests {
    static let column = #""stack": "vertical""#
    static let row = #""stack": "horizontal""#

    /// At size 20 it has eight lines, beside or below a square of 40.
    func layout(_ keys: String, in stack: String) throws -> CardLayout {
        let words = Array(repeating: "AAAAAAAA", count: 8).joined(separator: " ")
        let text = #"{"text": "\#(words)", "textFont": "block.ttf", "fontSize": 30, "minFontSize": 20, \#(keys)}"#
        return try layOut(#"{"color": "red", "transform": {"size": [40, 40]}}, \#(text)"#, keys: stack)
    }

    @Test(arguments: [
        (#""dpi": 100"#, #""grow": 0"#, Point(200, 100), 5), (column, #""grow": 1"#, Point(200, 60), 3),
        (column, #""grow": 0"#, Point(200, 60), 3), (row, #""grow": 0"#, Point(160, 100), 5),
        (row, #""grow": 1, "lineLimit": 1"#, Point(160, 100), 1), (row, #""lineLimit": 1"#, Point(160, 100), 1),
    ])
    func aTextThatMayBeCutGivesWayWithoutAWarning(stack: String, keys: String, size: Point, lineCount: Int) throws {
        #expect(try !layout(keys, in: stack).diagnostics.isEmpty)

        let layout = try layout(keys + #", "overflow": "ellipsis""#, in: stack)
        let placed = try #require(layout.scene.nodes.last?.group?.element)
        #expect(layout.diagnostics.map(\.message) == [])
        #expect(abs(placed.size.x - size.x) < 1e-6)
        #expect(abs(placed.size.y - size.y) < 1e-6)
        #expect(placed.text?.lineCount == lineCount)
        #expect(placed.text?.isCut == true)
    }

    @Test func aStackWithNoRoomForOneLineLosesWordsAllTheSame() throws {
        let layout = try layout(#""overflow": "ellipsis""#, in: Self.column + #", "gap": 50"#)
        #expect(layout.verdicts == ["text-cut!"])
        #expect(layout.diagnostics.first?.message.contains("10 px too high") == true)
    }
}
