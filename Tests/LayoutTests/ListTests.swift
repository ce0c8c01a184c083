import CardPressGeometry
import CardPressTypesetting
import Testing

/// At size 10 in `block-axes.ttf`, `A` and the space are 10 wide, a bullet 6, a digit 4 and a full stop 2. A marker has
/// a gap of 4 after it, and the box is 200 wide.
struct ListTests {
    func element(_ markup: String, keys: String) -> String {
        #"{"text": "\#(markup)", "markup": true, "textFont": "block-axes.ttf", "fontSize": 10, \#(keys)}"#
    }

    func runs(_ markup: String, keys: String) throws -> [[GlyphRun]] {
        let text = try #require(group(of: element(markup, keys: keys)).children.first?.text)
        return text.lines.map(\.runs)
    }

    /// For each line, where its runs start, from the left of the box.
    func starts(_ markup: String, alignment: String = "left") throws -> [[Double]] {
        try runs(markup, keys: #""alignment": "\#(alignment)""#).map { line in
            line.compactMap(\.glyphs.first).map { (($0.position.x + 100) * 1000).rounded() / 1000 }
        }
    }

    @Test func laterLinesHangUnderTheText() throws {
        #expect(try starts("A<ul><li>AAAAAAAAAA AAAAAAAAA<br>A</ul>A") == [[0], [0, 10], [10], [10], [0]])
    }

    @Test func aNestedListIsIndentedFromItsParentsText() throws {
        #expect(try starts("<ul><li>A<ol><li>A</ol><li>A</ul>") == [[0, 10], [10, 20], [0, 10]])
    }

    @Test func numbersEndInOneColumn() throws {
        #expect(try starts("<ol start=9><li>A<li>A</ol>") == [[4, 14], [0, 14]])
    }

    @Test(arguments: [("center", 80.0), ("right", 160), ("trailing", 160), ("leading", 0)])
    func aListIsAlignedAsOneBlock(alignment: String, left: Double) throws {
        #expect(try starts("<ul><li>A<li>AAA</ul>", alignment: alignment) == [[left, left + 10], [left, left + 10]])
    }

    @Test func justifyingLeavesTheMarkerAndTheIndent() throws {
        let line = try runs("<ul><li>A A AAAAAAAAAAAAAAAAAA</ul>", keys: #""alignment": "justified""#)[0]
        #expect(line.flatMap(\.glyphs).map { ($0.position.x + 100).rounded() } == [0, 10, 20, 190])
    }

    /// The full stop is to the left of its number, and the Latin item keeps to the list's side.
    @Test func aRightToLeftListHasItsMarkersOnTheRight() throws {
        let lines = try starts("<ol><li>א<li>AA</ol>", alignment: "leading")
        #expect(lines[0].prefix(2) == [194, 196])
        #expect(lines[1] == [194, 196, 170])
    }

    @Test func anEmptyItemKeepsItsLineAndItsNumber() throws {
        let lines = try runs("<ol><li></li><li>A<li></ol>", keys: #""alignment": "left""#)
        #expect(lines.map { $0.map(\.text) } == [["1."], ["2.", "A"], ["3."]])
    }

    @Test func onASingleLineMarkersAreText() throws {
        let lines = try runs("<ol><li>A<li>A</ol>", keys: #""lineLimit": 1"#)
        #expect(lines.map { $0.map(\.text).joined() } == ["1.\u{A0}A 2.\u{A0}A"])
    }

    /// There is a gap before the list and after it, and none between its items.
    @Test func anAutoSizeCountsTheIndentAndTheSpacing() throws {
        let keys = #""paragraphSpacing": 0.5, "transform": {"size": ["auto", "auto"]}"#
        let placed = try #require(group(of: element("A<ul><li>AA<li>A</ul>A", keys: keys)).element)
        #expect(placed.size == Point(30, 50))
        #expect(placed.text?.bounds.size == Point(30, 50))
    }

    @Test func aCutItemKeepsItsIndent() throws {
        let markup = "<ul><li>A<li>" + String(repeating: "A", count: 40) + "</ul>"
        let keys = #""minFontSize": 10, "lineLimit": 2, "alignment": "left""#
        let bounds = try #require(group(of: element(markup, keys: keys)).element?.text?.bounds)
        #expect(bounds.low.x == -100)
        #expect((90...100).contains(bounds.high.x))
    }
}
