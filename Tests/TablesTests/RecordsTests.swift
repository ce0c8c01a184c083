import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTestSupport
import Testing

struct RecordsTests {
    @Test(arguments: [
        ("a.csv", "Name,Qty\nRex,1\n\nFido,2"),
        ("a.json", "[\n{\"Name\": \"Rex\", \"Qty\": 1},\n\n{\"name\": \"Fido\"}]"),
        ("a.jsonl", "\n{\"Name\": \"Rex\"}\n\n{\"NAME\": \"Fido\", \"Qty\": 2}"),
    ])
    func tablesAndJSONGiveTheSameRecords(path: String, text: String) throws {
        let records = try records(text, path: path)
        #expect(records.fieldNames == ["Name", "Qty"])
        #expect(records.count == 2)
        #expect(records.all().map(\.number) == [1, 2])
        #expect(records.all().map(\.location.line) == [2, 4])
        #expect(records.all().flatMap { $0.values(of: "name") }.map(\.text) == ["Rex", "Fido"])
    }

    @Test func nestedFieldsAreNamedWithDots() throws {
        let text = #"[{"a": {"b": 1}}, {" c ": [{"d": 1}, {"e": 2}]}]"#
        #expect(try records(text, path: "a.json").fieldNames == ["a", "a.b", "c", "c.d", "c.e"])
    }

    @Test func aColumnWithoutANameIsNoField() throws {
        #expect(try records("a,,b\n1,2,3").fieldNames == ["a", "b"])
    }

    @Test(arguments: [
        ("breed.name", ["Pug"]), ("parks.name", ["A", "B"]), ("tags", ["x", "y"]), ("no.", ["7"]), ("été", ["hot"]),
        ("breed.size", []), ("none", []),
    ])
    func valuesAreFoundByName(name: String, expected: [String]) throws {
        let text = """
            {"Breed": {"name": "Pug"}, "parks": [{"name": "A"}, {"name": "B"}], "tags": ["x", "y"],
             "No.": 7, " ÉTÉ ": "hot"}
            """
        let record = try #require(records(text, path: "a.json").all().next())
        #expect(record.values(of: name).compactMap(\.text) == expected)
    }

    @Test(arguments: [
        ("a.csv", "a,b\n1,2\n3,4\n5,6,7", ["a.csv:4: the row has 3 cells and the header 2"]),
        ("a.csv", "a,b\n1,2, ,\n3", []),
        ("a.json", "[{},\n5]", [#"a.json:2: expected a record, found "5""#]),
        ("a.jsonl", "{}\n{a}\n{}", ["a.jsonl:2:2: expected a key"]),
    ])
    func aBadRecordSaysWhy(path: String, text: String, problems: [String]) throws {
        #expect(try records(text, path: path).problems == problems)
    }

    @Test(arguments: [("a.csv", "a\n", ""), ("a.json", #"[{"a": ""#, #""}]"#)])
    func encodingsApplyToEveryFormat(path: String, before: String, after: String) throws {
        let blob = Blob(before.utf8 + [0xE9] + after.utf8)
        var options = TableOptions()
        let said = message { try Records(blob, path: path, sheet: nil, options: options, wanted: []) }
        #expect(said.contains("`Deck.Options.encoding` set to windows-1252"))

        options.encoding = "windows-1251"
        let named = try Records(blob, path: path, sheet: nil, options: options, wanted: [])
        #expect(named.all().next()?.values(of: "a").first?.text == "й")
    }

    @Test(arguments: [
        ("a.JSON", "a,b", true), ("a.rwcard", "", true), ("a.csv", "{}", false), ("a.txt", "\u{FEFF}[\n {", true),
        ("-", "// note", true), ("-", "[\0{\0", true), ("a.txt", "[noun]\tword", false), ("-", "a,b", false),
    ])
    func jsonIsToldByExtensionAndThenContent(path: String, text: String, isJSON: Bool) {
        #expect(Records.isJSON(Blob(Array(text.utf8)), path: path) == isJSON)
    }

    @Test(
        arguments: [
            ("a.xlsx#Cards", "a.xlsx", "Cards"), ("#1/a.XLSM#No. #2", "#1/a.XLSM", "No. #2"), ("a.xlsx", "a.xlsx", nil),
            ("a.csv#1", "a.csv#1", nil),
        ] as [(String, String, String?)])
    func aSheetIsNamedAfterAWorkbook(name: String, path: String, sheet: String?) {
        #expect(DataFileName(name).path == path)
        #expect(DataFileName(name).sheet == sheet)
    }
}
