import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTestSupport
import Testing

struct WorkbookTests {
    /// The parts of a workbook whose sheet `Cards` has these rows. An empty sheet and a hidden one come before it.
    private func parts(rows: String, properties: String = "") -> [String: String] {
        [
            "xl/workbook.xml": """
            <x:workbook>\(properties)<x:sheet name="Secret" r:id="1" state="hidden"/>
            <x:sheet name="Empty" r:id="2"/><x:sheet name="Cards" r:id="3"/></x:workbook>
            """,
            "xl/_rels/workbook.xml.rels": """
            <Relationships><Relationship Id="1" Target="secret.xml"/><Relationship Id="2" Target="empty.xml"/>
            <Relationship Id="3" Target="/xl/CARDS.xml"/>
            <Relationship Id="4" Type="http://example.com/sharedStrings" Target="texts.xml"/></Relationships>
            """,
            "xl/texts.xml": """
            <sst><si><t>plain</t></si><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>
            """,
            "xl/styles.xml": """
            <styleSheet><numFmt numFmtId="164" formatCode="000"/><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
            <fonts><font><b val="0"/></font><font><b/></font></fonts>
            <cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="44"/>
            <xf numFmtId="37"/><xf numFmtId="46"/><xf fontId="1"/><xf numFmtId="16"/><xf numFmtId="18"/></cellXfs>
            </styleSheet>
            """,
            "xl/secret.xml": "<sheetData><row><c><v>42</v></c></row></sheetData>",
            "xl/empty.xml": "<sheetData><row><c/></row></sheetData>",
            "xl/cards.xml": "<sheetData>\(rows)</sheetData>",
        ]
    }

    /// Nothing is at the path, so the table can only come from the bytes.
    private func read(_ bytes: [UInt8], sheet: String? = nil, hasHeader: Bool = false) throws -> Table {
        var options = TableOptions()
        options.hasHeader = hasHeader
        return try Table(Blob(bytes), path: "nowhere/a.xlsx", sheet: sheet, options: options, wanted: ["v"])
    }

    private func read(rows: String, properties: String = "") throws -> Table {
        try read(StoredZip.make(parts(rows: rows, properties: properties)))
    }

    private func failure(of bytes: [UInt8], sheet: String? = nil) -> Failure? {
        #expect(throws: Failure.self) { try read(bytes, sheet: sheet) }
    }

    @Test func aSavedWorkbookReadsAsItIsShown() throws {
        let table = try read(sample("book.xlsx"), sheet: " cards ", hasHeader: true)
        let values = Records(table).all().flatMap { $0.values(of: "v") }.compactMap(\.text)
        #expect(values == ["3", "007", "0.3", "25%", "1,234.50", "29/02/2024", "TRUE", "$5.00"])
        #expect(table.separator == nil)
    }

    @Test(arguments: [
        (#"<c t="s"><v>0</v></c>"#, "plain"),
        (#"<c t="s"><v>1</v></c>"#, "東京"),
        (#"<c t="inlineStr"><is><t>a &amp; </t><t>b</t></is></c>"#, "a & b"),
        (#"<c t="str"><f>A1</f><v>a_x000D_b_x005F_x0041_ _x41</v></c>"#, "a\rb_x0041_ _x41"),
        (#"<c t="b"><v>0</v></c>"#, "FALSE"),
        (#"<c t="d"><v>2024-02-29T00:00:00</v></c>"#, "2024-02-29"),
        (#"<c t="d"><v>2024-02-29T09:30:00</v></c>"#, "2024-02-29T09:30:00"),
        (#"<c t="d" s="8"><v>2024-02-29</v></c>"#, "29-Feb"),
        (#"<c t="d" s="9"><v>2024-02-29T21:30:00.000Z</v></c>"#, "9:30 PM"),
        ("<c><v> 1.50 </v></c>", "1.5"),
        ("<c><v>many</v></c>", "many"),
        (#"<c s="1"><v>7</v></c>"#, "007"),
        (#"<c s="2"><v>45351</v></c>"#, "2024-02-29"),
        (#"<c s="3"><v>0.25</v></c>"#, "25.00%"),
        (#"<c s="5"><v>-1234</v></c>"#, "(1,234)"),
        (#"<c s="6"><v>1.5</v></c>"#, "36:00:00"),
        (#"<c s="99"><v>7</v></c>"#, "7"),
    ])
    func showsEachKindOfCell(cell: String, text: String) throws {
        #expect(try read(rows: "<row>\(cell)</row>").cells == [[text]])
    }

    @Test(
        arguments: [
            (#"<c t="e"><v>#REF!</v></c>"#, "it holds the error #REF!"),
            (#"<c t="e" vm="1"><v>#VALUE!</v></c>"#, "it holds a picture, and pictures in cells are not read"),
            (#"<c t="str"><f>_xlfn.IMAGE(B1)</f><v/></c>"#, "it holds a picture, and pictures in cells are not read"),
            ("<c><f>1+1</f></c>", "its formula has no saved result"),
            (#"<c t="str"><f>""</f><v></v></c>"#, nil),
            (#"<c t="s"><v>2</v></c>"#, "its text is missing"),
            (#"<c s="4"><v>5</v></c>"#, ##"its number format "#44 (built in)" is not applied"##),
        ] as [(String, String?)])
    func aDoubtfulCellIsNoted(cell: String, note: String?) throws {
        let table = try read(rows: "<row>\(cell)<c><v>1</v></c></row>")
        let record = try #require(Records(table).all().next())
        let doubt = record.reading(of: "1", for: .text)?.doubt
        #expect(doubt?.cause == note)
        #expect(doubt?.isLack == note.map { !$0.hasSuffix("is not applied") })
    }

    @Test func datesMayCountFrom1904() throws {
        let table = try read(rows: #"<row><c s="2"><v>1</v></c></row>"#, properties: #"<workbookPr date1904="1"/>"#)
        #expect(table.cells == [["1904-01-02"]])
    }

    @Test func rowsAndCellsLieWhereTheySayOrElseFollowOn() throws {
        let table = try read(
            rows: #"<row r="5"><c r="B5"><v>1</v></c><c><v>2</v></c></row><row><c r="AA6"><v>3</v></c></row>"#)
        #expect(table.rows().map(\.line) == [5, 6])
        #expect(table.cells.first == ["", "1", "2"])
        #expect(table.cells.last?.firstIndex(of: "3") == 26)
    }

    @Test func aSheetOfManyChunksIsReadWhole() throws {
        let rows = (1...5000).map { "<row><c><v>\($0)</v></c></row>" }
        #expect(try read(rows: rows.joined()).cells == (1...5000).map { [String($0)] })
    }

    @Test func aHiddenSheetIsReadOnlyByName() throws {
        let book = StoredZip.make(parts(rows: ""))
        #expect(try read(book).cells == [])
        #expect(try read(book, sheet: "secret").cells == [["42"]])
    }

    @Test func anUnknownSheetGetsASuggestion() {
        let expected = Failure(.invalidData, #"the workbook has no sheet "Crads""#, hint: #"did you mean "Cards"?"#)
        #expect(failure(of: StoredZip.make(parts(rows: "")), sheet: "Crads") == expected)
    }

    @Test(arguments: [StoredZip.make(["content.xml": "<a/>"]), [0xD0, 0xCF, 0x11, 0xE0], [0x50, 0x4B, 3, 4]])
    func otherSpreadsheetsAreRefused(bytes: [UInt8]) {
        #expect(failure(of: bytes)?.cause == "this is not an xlsx or ods workbook, or it is damaged or has a password")
    }

    @Test func aMissingSheetIsDamage() {
        var parts = parts(rows: "")
        parts["xl/cards.xml"] = nil
        #expect(failure(of: StoredZip.make(parts))?.cause == "the workbook is damaged (it has no xl/CARDS.xml)")
    }

    @Test func badXMLIsDamage() {
        #expect(failure(of: StoredZip.make(parts(rows: "<row>")))?.cause == "the workbook is damaged (in xl/CARDS.xml)")
    }

    @Test func aWrongChecksumIsDamage() throws {
        var bytes = StoredZip.make(parts(rows: "<row><c><v>123456</v></c></row>"))
        let digits = try #require(bytes.firstRange(of: Array("123456".utf8)))
        bytes[digits.lowerBound] = .digitZero
        #expect(failure(of: bytes)?.cause == "the workbook is damaged (in xl/CARDS.xml)")
    }

    @Test func aPartBeyondTheLimitIsNotUnpacked() {
        let bytes = StoredZip.make(parts(rows: ""), claimedSize: Limit.fileBytes + 1)
        #expect(failure(of: bytes) == Limit.fileTooLarge("the unpacked workbook"))
    }

    @Test(arguments: 1...100) func aDamagedByteGivesRowsOrAFailure(seed: UInt64) throws {
        var random = Seeded(state: seed)
        var bytes = try sample("book.xlsx")
        // The zip file's directory, which says where to seek, is at its end.
        let index = bytes.count - Int.random(in: 1...600, using: &random)
        bytes[index] = UInt8.random(in: 0...255, using: &random)

        do {
            _ = try read(bytes).cells
        } catch {
            #expect(error is Failure)
        }
    }

    @Test(arguments: [
        ("xl/book2.xml", "xl/_rels/book2.xml.rels", "./sheets/a.xml"),
        ("book.xml", "_rels/book.xml.rels", "xl/sheets/a.xml"),
        ("a/b/book.xml", "a/b/_rels/book.xml.rels", "../../xl/sheets/a.xml"),
    ])
    func theMainPartMayLieAnywhere(main: String, relationships: String, target: String) throws {
        let parts = [
            "_rels/.rels": #"<Relationship Id="1" Type="http://example.com/officeDocument" Target="/\#(main)"/>"#,
            main: #"<sheet name="A" r:id="1"/>"#,
            relationships: #"<Relationship Id="1" Target="\#(target)"/>"#,
            "xl/sheets/a.xml": "<row><c><v>1</v></c></row>",
        ]
        #expect(try read(StoredZip.make(parts)).cells == [["1"]])
    }

    @Test(arguments: [("word/document.xml", "<document/>"), ("xl/workbook.bin", "\u{1}")])
    func otherOfficeFilesAreRefused(main: String, content: String) {
        let parts = ["_rels/.rels": #"<Relationship Type="a/officeDocument" Target="\#(main)"/>"#, main: content]
        #expect(failure(of: StoredZip.make(parts))?.cause.hasPrefix("this is not an xlsx or ods workbook") == true)
    }

    @Test(arguments: [
        ("1", "<f>A1</f><v>0</v>", true), ("true", "<f>A1</f><v>0.0</v>", true), ("1", "<f>A1</f><v>2</v>", false),
        ("1", "<v>0</v>", false), ("0", "<f>A1</f><v>0</v>", false),
    ])
    func aZeroThatStandsInForAResultIsNoted(flag: String, cell: String, isNoted: Bool) throws {
        let table = try read(rows: "<row><c>\(cell)</c></row>", properties: #"<calcPr fullCalcOnLoad="\#(flag)"/>"#)
        #expect((Records(table).all().next()?.reading(of: "1", for: .text)?.doubt != nil) == isNoted)
    }

    @Test func farColumnsCostOnlyTheirCells() throws {
        let rows = (1...3000).map { #"<row><c><v>\#($0)</v></c><c r="XFD\#($0)"><v>7</v></c></row>"# }
        let table = try read(rows: rows.joined())
        #expect(table.columns.count < 100)
        #expect(
            Records(table).all().flatMap { $0.values(of: "16384") }.map(\.text) == Array(repeating: "7", count: 3000))
    }

    @Test(arguments: [
        ("A1:A2", [["7", "", "1"], ["7", "", "2"], ["", "", "4"]]),
        ("A1:B1048576", [["7", "", "1"], ["7", "", "2"], ["7", "", "4"]]),
        ("A1:B1", [["7", "", "1"], ["", "", "2"], ["", "", "4"]]),
        ("A3:A4", [["7", "", "1"], ["", "", "2"], ["", "", "4"]]),
        ("A2:A1", [["7", "", "1"], ["", "", "2"], ["", "", "4"]]),
    ])
    func aMergedCellFillsItsFirstColumnDownwards(range: String, expected: [[String]]) throws {
        let rows = """
            <row><c><v>7</v></c><c r="C1"><v>1</v></c></row><row><c r="C2"><v>2</v></c></row>
            <row r="3"/><row r="4"><c r="C4"><v>4</v></c></row><mergeCell ref="\(range)"/>
            """
        #expect(try read(rows: rows).cells == expected)
    }

    @Test func onlyATypedNumberCanBeAmbiguous() throws {
        let typed = ["0,5", "1.125"].map { #"<c t="str"><v>\#($0)</v></c>"# }.joined()
        let table = try read(rows: #"<row>\#(typed)<c><v>1.125</v></c><c s="5"><v>-1234</v></c></row>"#)
        let record = try #require(Records(table).all().next())
        let numbers = table.columns.compactMap({ record.reading(of: $0, for: .number) })
        #expect(numbers.map(\.text) == ["0.5", "1125", "1.125", "-1234"])
        #expect(numbers.map { $0.doubt != nil } == [false, true, false, false])
    }

    @Test(arguments: [("Notes", "v", ["v"]), ("V", "v", ["V"]), ("Notes", "w", ["Notes"])])
    func aFirstSheetWithoutTheWantedNamesIsPassedOver(first: String, second: String, columns: [String]) throws {
        var parts = parts(rows: #"<row><c t="str"><v>\#(second)</v></c></row>"#)
        parts["xl/empty.xml"] = #"<row><c t="str"><v>\#(first)</v></c></row>"#
        #expect(try read(StoredZip.make(parts), hasHeader: true).columns == columns)
    }

    @Test(arguments: [(1, "2.5", "003", "2.5"), (3, "0.125", "12.50%", "0.125"), (5, "-1234.4", "-1234", "-1234.4")])
    func aSumTakesTheValueBehindTheFormat(style: Int, value: String, asNumber: String, inSum: String) throws {
        let record = try #require(
            Records(read(rows: #"<row><c s="\#(style)"><v>\#(value)</v></c></row>"#)).all().next())
        #expect(record.reading(of: "1", for: .number)?.text == asNumber)
        #expect(record.reading(of: "1", for: .sum)?.text == inSum)
    }

    /// Each run is its font's elements, or nil for none, and its text.
    private func record(ofRuns runs: [(String?, String)], style: Int = 0) throws -> Record {
        let xml = runs.map { font, text in "<r>\(font.map { "<rPr>\($0)</rPr>" } ?? "")<t>\(text)</t></r>" }
        let table = try read(rows: #"<row><c t="inlineStr" s="\#(style)"><is>\#(xml.joined())</is></c></row>"#)
        return try #require(Records(table).all().next())
    }

    private static let raised = #"<vertAlign val="superscript"/>"#
    private static let lowered = #"<vertAlign val="subscript"/>"#

    @Test(
        arguments: [
            ([("<b/>", " Swift."), (nil, " 2"), (raised, "-10 ")], "<b>Swift.</b> 2<sup>-10</sup>", "Swift. 2⁻¹⁰"),
            ([(#"<b val="0"/><i val="1"/><u/>"#, "CO"), (lowered, "2")], "<i><u>CO</u></i><sub>2</sub>", "CO₂"),
            ([("", "2"), (raised, "nd"), ("<strike/>", " &lt;br>")], "2<sup>nd</sup><s> <br></s>", "2nd <br>"),
        ] as [([(String?, String)], String, String)])
    func runsKeepTheirLooks(runs: [(String?, String)], markup: String, plain: String) throws {
        let record = try record(ofRuns: runs)
        #expect(record.reading(of: "1", for: .markup)?.text == markup)
        #expect(record.reading(of: "1", for: .text)?.text == plain)
        #expect(record.reading(of: "1", for: .text)?.doubt == nil)
    }

    @Test func aRunWithNoFontHasThatOfItsCell() throws {
        let mixed = try record(ofRuns: [(nil, "Swift."), ("", " Run")], style: 7)
        #expect(mixed.reading(of: "1", for: .markup)?.text == "<b>Swift.</b> Run")
        #expect(try record(ofRuns: [(nil, "Swift.")], style: 7).reading(of: "1", for: .markup) == nil)
    }

    @Test func aRaisedRunWithNoPlainFormIsInDoubtAsPlainText() throws {
        let record = try record(ofRuns: [(nil, "2"), (Self.raised, "x")])
        #expect(record.reading(of: "1", for: .text)?.doubt?.isLack == true)
        #expect(record.reading(of: "1", for: .markup)?.doubt == nil)
    }

    @Test(arguments: [
        (1, 1, "pic", [false, true]), (0, 0, "pic", [false, false]), (1, 5, "pic", [false, false]),
        (1, 1, "graphicFrame", [false, false]),
    ])
    func aPictureOverAnEmptyCellIsNoted(column: Int, row: Int, object: String, areNoted: [Bool]) throws {
        var parts = parts(
            rows: #"<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row><drawing r:id="d"/>"#)
        parts["xl/_rels/cards.xml.rels"] = #"<Relationship Id="d" Target="drawing.xml"/>"#
        parts["xl/drawing.xml"] = """
            <twoCellAnchor><from><col>\(column)</col><row>\(row)</row></from><to><col>9</col><row>9</row></to>
            <\(object)/></twoCellAnchor>
            """
        let records = Records(try read(StoredZip.make(parts))).all()
        let doubts = records.map { record in ["1", "2"].compactMap { record.reading(of: $0, for: .name)?.doubt } }
        #expect(doubts.map { !$0.isEmpty } == areNoted)
    }
}
