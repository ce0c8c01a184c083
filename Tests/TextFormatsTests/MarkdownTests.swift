import CardPressTestSupport
import CardPressTextFormats
import Testing

struct MarkdownTests {
    @Test(arguments: [
        (["**a** *b* [c](d) ![e](f.png)"], "<b>a</b> <i>b</i> c e"),
        (["# a", "b  \nc\nd"], "<p><b>a</b></p><p>b<br>c d</p>"),
        (["- a", "- b", "c"], "<ul><li>a</li><li>b</li></ul><p>c</p>"),
        (["3. a", "4. b"], #"<ol start="3"><li>a</li><li>b</li></ol>"#),
        (["| a | b |", "|---|---|", "| 1 | 2 |"], "<p><b>a</b> · <b>b</b><br>1 · 2</p>"),
        (["|a|", "|-|", "|1|", "|b|", "|-|", "|2|"], "<p><b>a</b><br>1</p><p><b>b</b><br>2</p>"),
        (["<img src=a.png> & 2 * 3"], "&lt;img src=a.png> &amp; 2 * 3"),
    ])
    func itBecomesMarkup(texts: [String], markup: String) throws {
        #expect(try Markdown.markup(of: texts).replacing("&gt;", with: ">") == markup)
    }

    @Test(arguments: ["> ", "- "])
    func deepNestingIsRefused(level: String) {
        let text = String(repeating: level, count: 10_000) + "a"
        #expect(message { try Markdown.markup(of: [text]) }.contains("nests deeper"))
    }
}
