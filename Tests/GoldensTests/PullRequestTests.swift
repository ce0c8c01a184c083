import CardPressBatch
import CardPressGoldens
import CardPressModel
import Testing

/// The Markdown summary and the annotations.
struct PullRequestTests {
    private func findings(name: String = "a.png", message: String) -> GoldenResults {
        GoldenResults([GoldenResult(name: name, status: .changed, message: message)])
    }

    @Test func aRunThatPassesIsOneLine() {
        let results = [GoldenResult(name: "a.png", status: .passed, message: "matches")]
        #expect(GoldenResults(results).markdown == "### ✅ Golden images: 1 matched, 0 failed\n")
        #expect(GoldenResults(results).annotations.isEmpty)
    }

    @Test(arguments: [
        ("<b>@all</b> [a](b) | #1", "`<b>@all</b> [a](b) | #1`"), ("`a``", "``` `a`` ```"), ("a\n\n# b", "`a  # b`"),
    ])
    func usersTextStaysTextInMarkdown(text: String, span: String) {
        #expect(findings(name: text, message: text).markdown.hasSuffix("\n\n- **\(span)**: \(span)\n"))
    }

    @Test func longListsAreCutAndUnusedGoldensCollapsed() {
        let names = (1...5000).map { "card \($0).png" }
        var findings = GoldenResults(names.map { GoldenResult(name: $0, status: .missing, message: "none") })
        findings.unused = UnusedPictures(names)
        #expect(findings.markdown.utf8.count < 25_000)
        #expect(findings.markdown.contains("<details><summary>5,000 goldens unused</summary>\n\n- `card 1.png`\n"))
        #expect(findings.markdown.ranges(of: " more\n").count == 2)
    }

    @Test func usersTextStaysTextInAnAnnotation() {
        var findings = findings(name: "a,line=1::b", message: "100%0A\n::error::x")
        findings.pictures[0].location = Diagnostic.Location(file: "./decks/a:b.csv", line: 7)
        let expected = "::error file=decks/a%3Ab.csv,line=7,title=a%2Cline=1%3A%3Ab::a,line=1::b: 100%250A ::error::x"
        #expect(findings.annotations == [expected])
    }
}
