import CardPressFormats
import Testing

struct MarkupBlockTests {
    /// With `¶` for the end of a paragraph, `/` for that of a line, and markers in brackets.
    func sketch(_ markup: Markup) -> String {
        let parts = markup.spans.map { $0.isMarker ? "[\($0.text)]" : $0.text }
        return parts.joined().replacing("\n", with: "¶").replacing("\u{2028}", with: "/").replacing(
            "\u{200B}", with: "")
    }

    @Test(arguments: [
        ("<p>a</p><p>b</p>", "a¶b"), ("a<p>b<p>c</p>d", "a¶b¶c¶d"), ("<p></p><p> </p>a", "a"),
        (" \n<p> a </p>\r\n\n\t<p>\n<b> b </b>\n</p>\n", "a¶b"), ("<p>&nbsp;a</p>", "\u{A0}a"),
        ("<p>a<br></p><p>b", "a¶b"), ("<p>a</p><br><p>b", "a¶¶b"), ("<p>a<br>\n b\nc", "a/b¶c"),
        ("a<br> b", "a/ b"), ("<b><p>a<p>b</b>c", "a¶b¶c"),
        ("a\n<ul>\n  <li>b</li>\n  <li>c</li>\n</ul>\nd", "a¶[•]b/[•]c¶d"),
        ("<OL><LI>a<LI>b</OL><ol start=9><li>c<li>d</ol>", "[1.]a/[2.]b¶[9.]c/[10.]d"),
        ("<ol><li>a<ul><li>b<ul><li>c</ul></ul>d<li>e</ol>", "[1.]a/[◦]b/[▪]c/d/[2.]e"),
        ("<ul><li>a</li><ul><li>b</ul></ul>", "[•]a/[◦]b"), ("<ul><li><ul><li>a</ul></ul>", "[•]/[◦]a"),
        ("<ul><li><p>a<p>b<li><p>c</ul>", "[•]a¶b¶[•]c"), ("<p>a<ul><li>b</ul></p>", "a¶[•]b"),
        ("<ol><li><li>a</ol>", "[1.]/[2.]a"), ("a<ul></ul>b", "a¶b"),
    ])
    func blocksAreReadAsPeopleTypeThem(text: String, expected: String) {
        let markup = Markup(text, hasTags: true)
        #expect(sketch(markup) == expected)
        #expect(markup.problems.map(\.cause) == [])
    }

    @Test(arguments: [
        ("<li>a</li> <li>b</li>c", "[•]a/[•]b¶c", "<li> is in no list"),
        ("<li>a</li><b>c</b>", "[•]a¶c", "<li> is in no list"),
        ("<ul>a<li>b</ul>", "a/[•]b", "text inside <ul> is in no item"),
        ("<ol><li>a", "[1.]a", "<ol> is never closed"),
        ("<ul><li><b>a<li>b</ul>", "[•]a/[•]b", "<b> is never closed"),
        ("a</p>b", "ab", "</p> does not close"),
        ("<ol start=x><li>a</ol>", "[1.]a", "expected a number"),
        ("<p align=left>a", "a", "unknown attribute"),
    ])
    func mistakesAreNotedAndTheTextIsStillShown(text: String, expected: String, problem: String) {
        let markup = Markup(text, hasTags: true)
        #expect(sketch(markup) == expected)
        #expect(markup.problems.map { $0.cause.contains(problem) } == [true])
    }

    @Test func spansKnowTheirInnermostList() {
        let markup = Markup("a<ul><li>b<ol><li>c</ol>d</ul>e", hasTags: true)
        let letters = markup.spans.filter { $0.text.first?.isLetter == true }
        #expect(letters.map(\.list) == [nil, 0, 1, 0, nil])
        #expect(markup.listParents == [nil, 0])
    }

    @Test func aMarkerLooksLikeWhatIsAroundItsItemButHasNoRule() throws {
        let marker = try #require(Markup("<b><u><ul><li><i>a</i></ul></u></b>", hasTags: true).spans.first)
        #expect(marker.look.isBold)
        #expect(!marker.look.isItalic)
        #expect(!marker.look.isUnderlined)
    }

    @Test func listsNestNoDeeperThanOtherTags() {
        let markup = Markup(String(repeating: "<ul><li>a", count: 500), hasTags: true)
        #expect(markup.listParents.count == 64)
        #expect(markup.problems.first?.cause.contains("nest deeper") == true)
    }
}
