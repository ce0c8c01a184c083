import CardPressFormats
import CardPressGeometry
import CardPressLayout
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTestSupport
import Testing

/// The cards are 200 × 100. In the block font an `A` and a space are each one em wide, and a line is one em high.
struct ContinuingTests {
    /// The first element of each part.
    private func parts(_ elements: String, keys: String = #""dpi": 100"#) throws -> [SceneGroup] {
        let card = try Card(json: #"{"size": [200, 100], \#(keys), "elements": [\#(elements)]}"#)
        func layOut(_ part: TextPart?) throws -> CardLayout {
            CardLayout(
                ResolvedFace(card), metrics: try CardMetrics(card), bleedBox: Rect(centred: [200, 100]),
                assets: TestAssets(), textPart: part)
        }

        let text = try #require(layOut(nil).continuingText)
        return try text.parts(inBoxesOf: [text]).map { try #require(layOut($0).scene.nodes.first?.group) }
    }

    private func blocks(_ text: String, keys: String = #""fontSize": 25"#) throws -> [PlacedElement.Text] {
        let element = #"{"text": "\#(text)", "textFont": "block.ttf", "overflow": "continue", \#(keys)}"#
        return try parts(element, keys: #""dpi": 72"#).compactMap(\.element?.text)
    }

    /// At a size of 25, each word takes a line.
    private func paragraphs(ofLines counts: Int...) -> String {
        counts.map { Array(repeating: "AAAAA", count: $0).joined(separator: " ") }.joined(separator: "\\n")
    }

    @Test func itTakesTheFewestPartsAndThenTheLargestSize() throws {
        let text = Array(repeating: "A", count: 12).joined(separator: "\\n")
        let parts = try blocks(text, keys: #""fontSize": 50, "minFontSize": 10"#)
        #expect(parts.map(\.lineCount) == [6, 6])
        #expect(parts.allSatisfy { abs($0.fontSize - 100 / 6) < 0.02 })
    }

    @Test func withNoSizeItIsSetAtTwelvePoints() throws {
        #expect(try blocks(paragraphs(ofLines: 40), keys: #""markup": false"#).map(\.fontSize) == [12, 12, 12])
    }

    @Test func aLoneLineIsAvoidedUnlessThatCostsAPart() throws {
        #expect(try blocks(paragraphs(ofLines: 5)).map(\.lineCount) == [3, 2])
        #expect(try blocks(paragraphs(ofLines: 3, 3)).map(\.lineCount) == [3, 3])
        #expect(try blocks(paragraphs(ofLines: 3, 5)).map(\.lineCount) == [4, 4])
    }

    @Test func aListsNumbersCarryOn() throws {
        let list = "<ol>" + String(repeating: "<li>a", count: 6) + "</ol>"
        let element = #"{"text": "\#(list)", "markup": true, "overflow": "continue", "fontSize": 25, "lineHeight": 1}"#
        let lines = try parts(element).last?.children.last?.text?.lines ?? []
        #expect(lines.map { $0.runs.first?.glyphs.count } == [2, 2])
        let first = try parts(element).first?.children.last?.text?.lines ?? []
        let digits = (first + lines).compactMap { $0.runs.first?.glyphs.first?.id }
        #expect(Set(digits).count == 6)
    }

    @Test func tooLittleRoomAndTooManyPartsAreErrors() {
        #expect(message { try blocks("A A", keys: #""fontSize": 150"#) }.contains("no room for even one line"))
        #expect(message { try blocks(paragraphs(ofLines: 401)) }.contains("limit of 100 parts"))
    }

    @Test(arguments: 1...60)
    func thePartsAreTheTextAndKeepClear(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let words = [
            "dragon", "difficult", "extraordinary", "of", "карта", "بطاقة", "קלף", "पत्ता", "การ์ดเกม", "😀", ":x:", "3:x:",
            "<b>bold</b>", "<i>two words</i>", "<span size='150%'>big</span>", "<br>", "<p>", "<ul><li>item</li></ul>",
        ]
        let text = (0..<Int.random(in: 20...90, using: &random)).compactMap { _ in words.randomElement(using: &random) }
        let corner = Point(.random(in: -20...170, using: &random), .random(in: -10...80, using: &random))
        let alignment = ["left", "center", "justified", "trailing"].randomElement(using: &random) ?? "left"
        let keys = #""dpi": 100, "icons": {":x:": "x.png"}, "markup": true, "fontSize": 13"#
        let continuing = """
            {"text": "\(text.joined(separator: " "))", "overflow": "continue", "minFontSize": 9, "avoid": "box", "avoidGap": 2,
             "alignment": "\(alignment)", "hyphens": \(seed.isMultiple(of: 2)), "paragraphSpacing": 0.5},
            {"id": "box", "color": "red", "transform": {"position": [\(corner.x), \(corner.y)], "size": [50, 30]}}
            """
        let parts = try parts(continuing, keys: keys).compactMap(\.element?.text)

        let whole = #"{"text": "\#(text.joined(separator: " "))", "transform": {"size": [9000, 9000]}}"#
        let expected = try #require(group(of: whole, keys: keys).element?.text).lines().joined()
        func letters(_ text: String) -> [Unicode.Scalar] { text.unicodeScalars.filter { $0 != " " } }
        #expect(letters(parts.flatMap { $0.lines() }.joined()) == letters(expected))
        #expect(Set(parts.map(\.fontSize)).count == 1)

        // A letter may lean a little out of its line.
        let box = Rect(centred: [200, 100]).grown(by: 2)
        let avoided = Rect(corner: corner - [100, 50], size: [50, 30]).grown(by: -1)
        let strays = parts.flatMap { $0.ink() }.filter { !box.contains($0) || avoided.contains($0) }
        #expect(strays.count == 0, "\(strays.prefix(3))")
    }
}
