import CardPressSupport
import CardPressTables
import CardPressTestSupport
import CardPressTextFormats
import Testing

struct DelimitedTextTests {
    private func rows(_ text: String, separator: UInt8? = .comma) throws -> [Row] {
        Array(DelimitedText(try TextFile(Blob(Array(text.utf8)), path: "a.csv"), separator: separator))
    }

    @Test(
        arguments: [
            ("", []),
            ("a,b\nc,d\r\ne,f\rg,h", [["a", "b"], ["c", "d"], ["e", "f"], ["g", "h"]]),
            ("\u{FEFF}a\n\n, ,\n", [["a"]]),
            ("```csv\n```a,b\n```\n", [["```a", "b"]]),
            ("a\n\u{1A}", [["a"]]),
            (" a b ,\té\u{A0}, \" c \"", [["a b", "é", " c "]]),
            (#""a,b","""c""","""#, [["a,b", #""c""#, ""]]),
            (#" "a" ,b"#, [["a", "b"]]),
            ("\"a\r\nb\",c", [["a\r\nb", "c"]]),
            (#""Hello" he said,5" nail"#, [[#""Hello" he said"#, #"5" nail"#]]),
        ] as [(String, [[String]])])
    func splitsRowsAndCells(text: String, expected: [[String]]) throws {
        #expect(try rows(text).map(\.cells) == expected)
    }

    @Test func withoutASeparatorThereIsOneColumn() throws {
        #expect(try rows("a,b\tc", separator: nil).map(\.cells) == [["a,b\tc"]])
    }

    @Test func aSpaceThatSeparatesIsNotPadding() throws {
        #expect(try rows(#"a  "b c" d"#, separator: .space).map(\.cells) == [["a", "", "b c", "d"]])
    }

    @Test(arguments: ["\n", "\r\n", "\r"]) func aRowKnowsTheLineItStartsOn(lineBreak: String) throws {
        let text = ["a", "\"b", "c\"", "", "d"].joined(separator: lineBreak)
        #expect(try rows(text).map(\.line) == [1, 2, 5])
    }

    @Test(arguments: ["a,b\n\"1,2\n3,4", "a,b\n\"1,2\n3,\"4\""])
    func aQuoteLeftOpenSpoilsOnlyItsRow(text: String) throws {
        #expect(try records(text).problems == ["a.csv:2: a quote is opened and never closed"])
        #expect(try rows(text).last?.cells == ["3", "4"])
    }

    @Test(arguments: [
        "a,b,c\nAxe,\"Chop,1\nSaw,Cut,2\nNail,Hit 3\",3", "a;b;c\r\nAxe;\"Chop;1\r\n\r\nNail;Hit;3\"\r\n",
        "a\tb\n\"Axe\t1\nNail 3\"\t2", "a, b\nAxe, \"Chop\nNail, 3\"", "a,b,c\nAxe,\"Chop\nSaw,Cut,2\nNail,3\",3",
        "a,b,c\nAxe,Chop,\"1\nAwl,Bore,2\nNail 3\",Hit,3",
        "a,b,c,d\nAxe,\"Chop,1\nSaw,Cut,2\nNail,Hit 3\",3", "a,b,c,d\nAxe,\"Chop,1\nSaw,Cut,2\nNail,Hit 3\",3,x",
        "a,b\n\"Axe 1,100\nNail 3\",200",
    ])
    func aStrayQuoteThatSwallowsRowsIsFound(text: String) throws {
        #expect(try records(text).problems == ["a.csv:2: a quote makes one cell of several lines that look like rows"])
    }

    @Test(arguments: [
        "a,b,c\nAxe,\"Chop, then\nrest, twice\",1", "a,b\nAxe,\"Chop\nrest, twice\"", "a,b,c\nAxe,\"1,000\nor so\",1",
        "a,b\n\"Axe\nSaw\",\"1,2\"", "a,b\nmax,\"Python:\nmax(a,b)\"", "a,b\nAxe,\"Choose:\nGain 2,000 gold\"",
        "a, b, c\nAxe, \"Choose:\nChop, then\nrest, twice\", 1",
    ])
    func aCellOfSeveralLinesIsNoStrayQuote(text: String) throws {
        #expect(try records(text).problems == [])
    }

    @Test func tabSeparatedTextNeedNotCloseItsQuotes() throws {
        #expect(try records("a\tb\n\"1\t2\n").problems == [])
    }

    @Test(arguments: 1...20) func anyQuotedCellsReadBack(seed: UInt64) throws {
        var random = Seeded(state: seed)
        func cell() -> String {
            String("a é,\"\"\n".shuffled(using: &random).prefix(Int.random(in: 0...5, using: &random)))
        }
        func quoted(_ cell: String) -> String {
            "\"" + cell.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
        }

        let cells = (0..<5).map { _ in [cell(), cell(), cell()] }
        let lines = cells.map { $0.map(quoted).joined(separator: ",") }
        #expect(try rows(lines.joined(separator: "\r\n")).map(\.cells) == cells)
    }

    @Test(arguments: [("", []), ("x", ["a.csv:2: the row has more than the limit of 16,384 cells"])])
    func onlyEmptyCellsMayLieBeyondTheLimit(last: String, problems: [String]) throws {
        let text = "a,b\n1" + String(repeating: ",", count: Limit.columns) + last + "\n3,4"
        #expect(try records(text).problems == problems)
        #expect(try rows(text).map(\.cells.count) == [2, Limit.columns, 2])
    }

    @Test func aHeaderBeyondTheLimitIsRefused() {
        let header = (0...Limit.columns).map(String.init).joined(separator: ",")
        #expect(message { try table(header + "\n1,2") }.hasPrefix("a.csv:1: error: the row has more than the limit"))
    }
}
