import CardPressSupport
import CardPressTables
import CardPressTestSupport
import Testing

struct OpenDocumentTests {
    private func flat(_ rows: String) throws -> Table {
        try table("<office:document><table:table>\(rows)</table:table></office:document>", path: "a.fods")
    }

    private func repeated(rows: Int, columns: Int) -> String {
        """
        <table:table-row table:number-rows-repeated="\(rows)"><table:table-cell table:number-columns-repeated="\(columns)"
          office:value-type="string"><text:p>a</text:p></table:table-cell></table:table-row>
        """
    }

    @Test(arguments: ["cards.ods", "cards.fods", "cards.xlsx"])
    func aSavedWorkbookReadsAsItIsShown(name: String) throws {
        let table = try Table(
            Blob(sample(name)), path: name, options: TableOptions(), wanted: ["name", "cost", "rules"])
        let cells = [
            ["Owl", "Dusk", "2", "2", "2", "Flying.  Draw a card.", "3 Mar 2025", "25%"],
            ["no", "Dusk", "1", "1", "1", "Two\nlines & more", "24 Dec 2025", "50%"],
            ["007", "Tide", "1,200", "3", "", "Élan 水", "1 Jan 2026", "100%"],
            ["007", "Tide", "1,200", "3", "", "Élan 水", "1 Jan 2026", "100%"],
        ]
        #expect(table.cells == cells)
        #expect(Records(table).all().map(\.location.line) == [4, 5, 6, 7])
    }

    @Test func repeatedRowsAndCellsAreWrittenOut() throws {
        #expect(try flat(repeated(rows: 3, columns: 2)).cells == [["a", "a"], ["a", "a"]])
    }

    @Test(arguments: [(1, 1_000_000_000), (1_000_000_000, 1), (1_000_000, 1000)])
    func aBillionCellsAreRefused(rows: Int, columns: Int) {
        #expect(message { try flat(repeated(rows: rows, columns: columns)) }.contains("more than the limit"))
    }

    @Test(arguments: [("a.xls", ".xls workbook"), ("a.numbers", "Numbers file"), ("a.apkg", "Anki package")])
    func aFormatThatIsNotReadIsNamed(path: String, kind: String) {
        #expect(message { try table("PK\u{3}\u{4}", path: path) }.contains(kind))
    }
}
