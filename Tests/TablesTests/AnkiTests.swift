import CardPressTables
import Testing

struct AnkiTests {
    @Test func theSettingsNameTheColumnsThatAreNotFields() throws {
        let text = "#guid column:1\n#notetype column: 2\n#Deck Column:3\n#tags column:6\ng\tn\td\tuno\tone\tt"
        let anki = try #require(table(text).anki)
        #expect(AnkiSettings.Metadata.allCases.map(anki.column) == [1, 2, 3, 6])
        #expect(anki.metadataColumns == [1, 2, 3, 6])
    }

    @Test(arguments: ["#tags column:0", "#tags column:last", "#tags:1"])
    func onlyANumberFromOneNamesAColumn(line: String) throws {
        let anki = try #require(table(line + "\na\tb").anki)
        #expect(anki.column(of: .tags) == nil)
    }

    @Test(arguments: [("#html:true", true), ("#HTML: True", true), ("#html:false", false), ("#deck:A", false)])
    func theSettingsSayWhetherFieldsAreHTML(line: String, isHTML: Bool) throws {
        #expect(try table(line + "\na\tb").anki?.isHTML == isHTML)
    }

    @Test func everyRowOfAnExportIsData() throws {
        let table = try table("#separator:tab\nfront\tback\nuno\tone", wanted: ["front", "back"])
        #expect(table.columns == ["1", "2"])
        #expect(table.rows().map(\.line) == [2, 3])
    }

    @Test func theSettingsMayNameTheColumns() throws {
        #expect(try table("#separator:;\n#columns:Front; ;Back\na;b;c").columns == ["Front", "2", "Back"])
    }

    @Test func theNamesOfColumnsMayBeQuoted() throws {
        #expect(try table("#separator:,\n#columns:\"a, b\",\"c\"\n1,2").columns == ["a, b", "c"])
    }

    @Test(arguments: [
        "# note\n#separator:;\n#html:true\na;b\n\"#c\";d",
        "#separator:;\n# note; more\n\n#later:x\n#html:true\n#\na;b\n#off;off\n\"#c\";d\n# end",
        "#separator:Semicolon;\n#html:true;\na;b\n\"#c\";d",
    ])
    func commentsArePassedOver(text: String) throws {
        #expect(try table(text).anki?.isHTML == true)
        #expect(try table(text).cells == [["a", "b"], ["#c", "d"]])
    }

    @Test func aGUIDMayStartWithAHash() throws {
        #expect(try table("#separator:tab\n#guid column:1\n#x9!\ta\n# note\tb\n#note").cells == [["#x9!", "a"]])
    }

    @Test func withoutSettingsALineWithAHashIsARow() throws {
        let table = try table("#id:x,name\n1,Rex")
        #expect(table.anki == nil)
        #expect(table.columns == ["#id:x", "name"])
    }
}
