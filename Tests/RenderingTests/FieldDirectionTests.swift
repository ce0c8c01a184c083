import CardPressFormats
import CardPressRendering
import CardPressTestCards
import Testing

/// A template must draw as the plain text does in which the right controls are written out: `‹` opens an isolate that
/// runs from right to left, `›` one that runs from left to right, and `|` closes either.
struct FieldDirectionTests {
    private static let variables = """
        "variables": {"he": "שלום", "he2": "עולם", "en": "Go 2", "mixed": "Go שלום!", "ends": "Go שלום", "n": 8,
            "bold": "<b>שלום</b>!", "icon": "x"}
        """

    private func card(saying text: String, language: String) throws -> Card {
        try CardPressTestCards.card(
            #"{"text": "\#(text)", "fontSize": 20, "alignment": "leading", "markup": true}"#, size: "[300, 60]",
            keys: #""language": "\#(language)", "icons": {":x:": "linear.png"}, \#(Self.variables)"#)
    }

    /// Each glyph that shows, with its place across the card.
    private func look(of card: Card) throws -> String {
        try makeEngine().draw(card, options: RenderOptions()) { face in
            guard case .group(let group) = face.scene.nodes[0], case .text(let text) = group.children[0] else {
                return ""
            }
            let glyphs = text.lines.flatMap(\.marks).flatMap { mark -> [String] in
                guard case .glyphs(let run) = mark.shape else { return [] }
                return run.glyphs.filter { !$0.art.isEmpty }.map { "\($0.id)@\(($0.position.x / 2).rounded())" }
            }
            return glyphs.joined(separator: " ")
        }.output
    }

    @Test(arguments: [
        ("{{he}} · 8 min", "en", "‹שלום| · 8 min"),
        ("{{he}} · {{n}} min", "", "‹שלום| · 8 min"),
        ("By {{he}}, {{he2}}", "en", "By ‹שלום|, ‹עולם|"),
        ("By {{he}} {{he2}} 8", "en", "By ‹שלום עולם| 8"),
        ("By ה{{he}} 8", "en", "By ‹השלום| 8"),
        ("By {{ends}} 8", "en", "By ›Go שלום| 8"),
        ("{{{bold}}} 8 min", "en", "‹<b>שלום</b>!| 8 min"),
        ("a<br>{{he}} &middot; 8 min", "en", "a<br>‹שלום| · 8 min"),
        ("{{he}} &#{{n}}8; 8", "en", "‹שלום| X 8"),
        ("{{en}} · 8 דקות", "", "›Go 2| · 8 דקות"),
        ("כותרת: {{mixed}}", "", "כותרת: Go שלום!"),
        ("{{he}} · {{en}}", "en", "שלום · ›Go 2|"),
    ])
    func aFieldDoesNotReorderTheWordsAroundIt(template: String, language: String, plain: String) throws {
        let controlled = plain.replacing("‹", with: "\u{2067}").replacing("›", with: "\u{2066}")
            .replacing("|", with: "\u{2069}")
        let expected = try look(of: card(saying: controlled, language: language))
        #expect(!expected.isEmpty)
        #expect(try look(of: card(saying: template, language: language)) == expected)
    }

    @Test(arguments: [
        ("<u>{{he}}, {{he2}}{{n}}.</u>", "<u>שלום, עולם8.</u>"), ("{{he}} :{{icon}}:", "שלום :x:"),
        ("<p> {{he}} </p><ul><li>{{he2}}</ul>", "<p> שלום </p><ul><li>עולם</ul>"),
    ])
    func fieldsOfOneDirectionChangeNoPixel(template: String, plain: String) throws {
        let engine = try makeEngine()
        #expect(try engine.png(card(saying: template, language: "")) == engine.png(card(saying: plain, language: "")))
    }

    @Test func theWordsAndTheLinesGainNoControls() throws {
        let text = try makeEngine().draw(card(saying: "{{he}} · 8 min", language: "en"), options: RenderOptions()) {
            $0.drawing.elements.first?.placed.text
        }.output
        #expect(text?.words == "שלום · 8 min")
        #expect(text?.lines() == ["שלום · 8 min"])
    }
}
