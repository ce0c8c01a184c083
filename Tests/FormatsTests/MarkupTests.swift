import CardPressFormats
import CardPressModel
import Testing

struct MarkupTests {
    /// The spans that show something.
    func spans(_ text: String, hasTags: Bool = true, icons: [String: ImageSource] = [:]) -> [Markup.Span] {
        Markup(text, hasTags: hasTags, icons: IconTokens(icons.mapValues(Icon.init(_:)))).spans.filter {
            !$0.text.isEmpty || $0.image != nil
        }
    }

    @Test func tagsNest() {
        let found = spans("a<B>b<i>c</i></b><br/>d")
        #expect(found.map(\.text) == ["a", "b", "c", "\u{2028}", "d"])
        #expect(found.map(\.look.isBold) == [false, true, true, false, false])
        #expect(found.map(\.look.isItalic) == [false, false, true, false, false])
    }

    @Test(arguments: [
        ("&lt;&#65;&#x42;&eacute;", "<ABé"), ("1 < 2 & 3", "1 < 2 & 3"), ("&nope;", "&nope;"), ("<b", "<b"),
        ("&#128;&#150;&#x9F;", "€–Ÿ"),
        ("&#x81;&#x8D;&#x8F;&#x90;&#x9D;", "\u{81}\u{8D}\u{8F}\u{90}\u{9D}"),
    ])
    func entitiesAreReadAndTheRestStaysText(text: String, shown: String) {
        #expect(spans(text).map(\.text) == [shown])
    }

    @Test func aSpanSetsColourFontAndSize() throws {
        let look = try #require(spans(#"<span size=2em><span color=red font='A B' size="150%">a"#).first).look
        #expect(look.color == Color(hex: 0xFF0000))
        #expect(look.font == "A B")
        #expect(look.scale == 3)
    }

    @Test func superscriptsAreSmallerAndLifted() throws {
        let look = try #require(spans("<sup>2</sup>").first).look
        #expect(look.scale == 0.65)
        #expect(look.rise == 0.35)
    }

    @Test(arguments: ["<VP>", "<B>", "<<VP>>", "[<x y>]", "</>"])
    func anIconTokenIsNoTag(token: String) {
        let markup = Markup("<b>2\(token)</b>", hasTags: true, icons: IconTokens([token: "icon.png"]))
        let found = markup.spans.filter { !$0.text.isEmpty || $0.image != nil }
        #expect(markup.problems.isEmpty)
        #expect(found.map(\.text) == ["2", ""])
        #expect(found.map(\.image) == [nil, "icon.png"])
        #expect(found.allSatisfy(\.look.isBold) == true)
    }

    @Test func theLongestIconTokenWinsEvenWithoutTags() {
        let found = spans("<b>:a:b:", hasTags: false, icons: [":a:": "short.png", ":a:b:": "long.png"])
        #expect(found.map(\.text) == ["<b>", ""])
        #expect(found.map(\.image) == [nil, "long.png"])
    }

    @Test(arguments: [
        ("<blink>a", "unknown tag <blink>"), ("<b>a", "never closed"), ("a</i>", "does not close"),
        ("<span color=rde>a</span>", "is not a colour"), ("<img>", "names no image"),
        ("<b size=2>a</b>", "unknown attribute"), ("<span size=0>a</span>", "not above 0"),
    ])
    func mistakesAreNoted(text: String, problem: String) {
        #expect(Markup(text, hasTags: true).problems.map { $0.cause.contains(problem) } == [true])
    }
}
