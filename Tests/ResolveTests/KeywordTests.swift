import CardPressFormats
import CardPressResolve
import Testing

struct KeywordTests {
    private static let keywords = """
        "keywords": {"Fly": "<b>Fly</b>", "Fly high": "<b>soar</b>", "+{n} Cards": "<b>{n} more</b>", "a": "b", "b": "c",
                     "飛行": "<b>飛行</b>"}
        """

    /// With what is bold in brackets.
    private func shown(_ deck: Opened) -> [String] {
        deck.cards.flatMap { $0.front?.texts ?? [] }.map { text in
            let spans = text.spans.map { $0.markup.look.isBold ? "[\($0.markup.text)]" : $0.markup.text }
            return spans.joined().replacing("][", with: "")
        }
    }

    @Test(arguments: [
        ("Fly. Flying, fly or Butter-Fly", "[Fly]. Flying, fly or Butter-[Fly]"),
        ("Fly high, Fly\u{A0}high", "[soar], [soar]"),
        ("+12 Cards and +x Cards", "[12 more] and +x Cards"),
        ("a b", "b c"),
        ("これは飛行を持つ", "これは[飛行]を持つ"),
        ("<i>Fly</i> &amp; {{x}} <img src=x.png>", "<i>[Fly]</i> &amp; {{x}} <img src=x.png>"),
    ])
    func wholeWordsOfACellAreReplacedOnce(cell: String, expected: String) throws {
        let deck = try Opened(template: Self.keywords + #", "elements": [{"text": "{{t}}"}]"#, data: "t\n\"\(cell)\"")
        #expect(shown(deck) == [expected])
        #expect(deck.messages.isEmpty)
    }

    @Test func tagsAreNoWords() throws {
        let deck = try Opened(
            card: Self.keywords + #", "elements": [{"text": "<b>x</b> Fly<i>ing</i> &#70;ly", "markup": true}]"#)
        #expect(shown(deck) == ["[x] Flying [Fly]"])
    }

    @Test func theyAddUpAndCanBeSwitchedOff() throws {
        let deck = try Opened(
            card: """
                "include": "b.json", "keywords": {"two": "2"},
                "elements": [{"keywords": {"six": "6"}, "elements": [
                  {"text": "one two six"}, {"text": "one two six", "keywords": {"two": null}}]}],
                "back": {"elements": [{"text": "one two six"}]}
                """,
            and: ["b.json": #"{"keywords": {"one": "1", "two": "II"}}"#])
        #expect(deck.words == [["1 2 6", "1 two 6"]])
        #expect(deck.cards.first?.back?.words == ["1 2 six"])
    }

    @Test func aFieldInTheirMarkupStaysText() throws {
        let deck = try Opened(
            template: #""keywords": {"{n}": "<b>{{t}}</b>"}, "elements": [{"text": "3"}]"#,
            data: "t\n<img src=x.png>{n}")
        #expect(shown(deck) == ["[<img src=x.png>{n}]"])
    }
}
