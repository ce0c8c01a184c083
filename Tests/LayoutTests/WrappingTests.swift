import CardPressGeometry
import CardPressScene
import CardPressTestSupport
import Testing

/// The card is 200 × 100. In the block font an `A` and a space are each one em wide, and a line is one em high.
struct WrappingTests {
    private static let blocks = #""textFont": "block.ttf", "verticalAlignment": "top", "alignment": "left""#

    private func text(_ element: String, keys: String = #""dpi": 100"#) throws -> PlacedElement.Text {
        try #require(group(of: element, keys: keys).element?.text)
    }

    private func box(at position: String, size: String) -> String {
        #"{"id": "box", "color": "red", "transform": {"position": \#(position), "size": \#(size)}}"#
    }

    @Test func linesBesideABoxAreShortenedOnItsSide() throws {
        let elements = """
            {"text": "AA AA AA AA AA AA AA", "fontSize": 20, "avoid": "box", "avoidGap": 10, \(Self.blocks)},
            \(box(at: "[0, 0]", size: "[90, 25]"))
            """
        let lines = try #require(group(of: elements).children.last?.text).lines
        #expect(lines.map { $0.runs.first?.glyphs.first?.position.x.rounded() } == [0, 0, -100])
        #expect(try text(elements).lines() == ["AA AA", "AA AA", "AA AA AA"])
    }

    @Test func aTextStillScalesToFit() throws {
        let elements = #"{"text": "AA", "avoid": "box", \#(Self.blocks)}, \#(box(at: "[120, 0]", size: "[80, 100]"))"#
        #expect(abs(try text(elements).fontSize - 60) < 0.01)
    }

    @Test func aTextOfAutoHeightGrowsAroundIt() throws {
        let elements = """
            {"text": "AAAA AAAA", "fontSize": 20, "avoid": "box", \(Self.blocks)}, \(box(at: "[100, 0]", size: "[100, 100]"))
            """
        #expect(try group(of: elements, keys: #""stack": "vertical""#).element?.size == [200, 40])
    }

    @Test func aBoxThatCoversItIsAnError() throws {
        let layout = try layOut(#"{"text": "a", "avoid": "box"}, \#(box(at: "[0, 0]", size: "[200, 100]"))"#)
        #expect(layout.diagnostics.map { $0.severity == .error && $0.message.contains("leaves no room") } == [true])
    }

    @Test func eachParagraphIsBalanced() throws {
        let element = #"{"text": "A A A A A A\nAAAA AAAA AA", "fontSize": 20, "textWrap": "balance", \#(Self.blocks)}"#
        #expect(try text(element).lines() == ["A A A", "A A A", "AAAA", "AAAA AA"])
    }

    @Test(arguments: [
        ("en", "hyphenation Typesetting", "hy phen ation Type set ting"),
        ("en-GB", "of\u{AD}ficially", "of\u{AD} ficially"),
        ("de", "Silbentrennung Übermaß", "Sil ben tren nung Über maß"),
    ])
    func wordsBreakWhereTheirPatternsSay(language: String, words: String, pieces: String) throws {
        // The first line ends at one place after another as the box widens.
        let element = #"{"text": "\#(words)", "language": "\#(language)", "hyphens": true, "fontSize": 10}"#
        var ends: Set<String> = []
        for word in words.split(separator: " ") {
            for width in stride(from: 10, to: 80, by: 2) {
                let narrow =
                    element.replacing(words, with: word).dropLast() + #", "transform": {"size": [\#(width), 900]}}"#
                let set = try text(String(narrow), keys: #""minFontSize": 0.1"#)
                if set.lineCount > 1 { ends.insert(set.lines()[0]) }
            }
        }

        var expected: Set<String> = []
        var start = ""
        for piece in pieces.split(separator: " ") {
            start += piece
            if words.split(separator: " ").contains(Substring(start)) { start = "" } else { expected.insert(start) }
        }
        #expect(!ends.isEmpty && ends.isSubset(of: expected), "\(ends)")
    }

    @Test func patternsThatAreMissingNameTheirPackage() throws {
        let layout = try layOut(#"{"text": "a", "language": "qq", "hyphens": true}"#)
        #expect(layout.diagnostics.map { $0.description.contains("hyphen-qq") } == [true])
        #expect(try layOut(#"{"text": "a", "language": "ar", "hyphens": true}"#).diagnostics.isEmpty)
    }

    @Test func installedPatternsAreNoted() throws {
        #expect(try text(#"{"text": "a", "language": "de", "hyphens": true}"#).installedPatterns == "hyph_de.dic")
        #expect(try text(#"{"text": "a", "hyphens": true}"#).installedPatterns == nil)
    }

    @Test(arguments: [("rtl", 80.0), ("ltr", -80), ("auto", -80)])
    func aRowStartsOnTheSideOfItsDirection(direction: String, centre: Double) throws {
        let row = #"{"stack": "horizontal", "elements": [{"color": "red", "transform": {"size": [40, 40]}}]}"#
        let placed = try group(of: row, keys: #""direction": "\#(direction)", "language": "ar""#)
        #expect(placed.children.last?.group?.transform.translation.x == centre)
    }

    @Test(arguments: [("rtl", "a!", 100.0), ("ltr", "א!", -100)])
    func aParagraphTakesTheDirectionThatIsGiven(direction: String, words: String, edge: Double) throws {
        let set = try text(
            #"{"text": "\#(words)", "fontSize": 20, "alignment": "leading", "direction": "\#(direction)"}"#)
        #expect(abs((edge > 0 ? set.bounds.high.x : set.bounds.low.x) - edge) < 1e-6)
    }
}
