import CardPressGeometry
import CardPressScene
import Testing

struct TextLayoutTests {
    func text(_ keys: String) throws -> SceneText {
        try #require(group(of: "{\(keys)}", keys: #""icons": {":x:": "x.png"}"#).children.first?.text)
    }

    @Test func glyphRunsKeepTheirFontAndText() throws {
        let lines = try text(#""text": "one <b>two</b><br>three", "markup": true"#).lines.map(\.runs)
        #expect(lines.map { $0.map(\.text) } == [["one ", "two"], ["three"]])
        #expect(lines[0].map(\.font.names.postScript) == ["Cabin-Regular", "Cabin-Bold"])
    }

    @Test func aSpanHasItsOwnColourAndSize() throws {
        let line = try text(#""text": "a<span color=white size=40>b</span>", "markup": true, "fontSize": 20"#).lines[0]
        #expect(line.marks.map(\.color) == [nil, .white])
        #expect(line.runs.map(\.fontSize) == [20, 40])
    }

    /// `block.ttf` has an advance of one em, and lines of one em.
    @Test(arguments: [
        (#""fontSize": 30"#, 30.0, 1), (#""lineLimit": 1"#, 40, 1), (#""lineHeight": 2.5, "minFontSize": 1"#, 40, 1),
        (#""alignment": "left""#, 50, 2),
    ])
    func theElementsKeysReachTheBox(keys: String, fontSize: Double, lineCount: Int) throws {
        let text = try #require(group(of: #"{"text": "AA\u200bAAA", "textFont": "block.ttf", \#(keys)}"#).element?.text)
        #expect(abs(text.fontSize - fontSize) < 1e-6)
        #expect(text.lineCount == lineCount)
    }

    @Test func anIconIsOneFontSizeHigh() throws {
        let picture = try #require(text(#""text": ":x:", "fontSize": 20"#).lines[0].pictures.first?.image)
        #expect(picture.outline.path.bounds.size == [40, 20])
    }

    @Test(arguments: ["👋🏿", "🇯🇵", "👨‍👩‍👧", "1️⃣"]) func anEmojiSequenceIsOnePicture(emoji: String) throws {
        #expect(try text(#""text": "\#(emoji)""#).lines.map(\.pictures.count) == [1])
    }

    @Test(arguments: [
        (#""text": "one two three four five six", "minFontSize": 50, "lineLimit": 1"#, "does not fit and is cut"),
        (#""text": "i", "minFontSize": 100"#, "larger than its box"),
        (#""text": "直""#, #"no font has "直" (U+76F4)"#),
        (#""text": "a", "textFont": "Intre""#, #"unknown font "Intre"; did you mean "Inter"?"#),
        (#""text": "a", "textFont": "Inter Thin""#, #"there is no font "Inter Thin", so Inter Regular is used"#),
        (#""text": "<b>a", "markup": true"#, "<b> is never closed"),
    ])
    func doubtsAreWarningsThatNameTheElement(keys: String, warning: String) throws {
        let descriptions = try layOut(#"{"id": "rules", \#(keys)}"#).diagnostics.map(\.description)
        #expect(descriptions.map { $0.contains(#"warning: text "rules": "#) } == [true])
        #expect(descriptions.map { $0.contains(warning) } == [true])
    }

    @Test func aSpanOfFixedSizeNeedsAFontSize() throws {
        let layout = try layOut(#"{"text": "<span size=9>a</span>", "markup": true}"#)
        #expect(layout.diagnostics.map(\.severity) == [.error])
    }

    @Test func thereIsALimitToTheText() throws {
        let layout = try layOut(#"{"text": "\#(String(repeating: "a", count: 100_001))"}"#)
        #expect(layout.diagnostics.map { $0.message.contains("100,000 characters") } == [true])
    }

    /// The card is high enough for two lines.
    @Test(arguments: [(1, true), (2, true), (3, false)])
    func theHintOfACutTextNamesTheLineLimitThatItReached(lineLimit: Int, isNamed: Bool) throws {
        let keys = #""text": "AAAA AAAA AAAA AAAA", "textFont": "block.ttf", "minFontSize": 50"#
        let layout = try layOut(#"{\#(keys), "lineLimit": \#(lineLimit)}"#)
        #expect(layout.diagnostics.map { $0.description.contains("raise lineLimit") } == [isNamed])
    }

    @Test func aDashedOutlineIsAWarning() throws {
        let diagnostics = try layOut(#"{"text": "A", "border": {"dash": 4}}"#).diagnostics
        #expect(diagnostics.map { $0.message.contains("never dashed") } == [true])
    }
}
