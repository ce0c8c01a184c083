import CardPressTables
import Testing

struct HeaderTests {
    @Test(
        arguments: [
            "\u{FEFF}Name,Qty\r\nÉ,007\r\n",
            "sep=;\nName;Qty\nÉ;007",
            "Name\tQty\rÉ\t007\r",
            " Name , Qty \n\"É\",\"007\"",
            "My deck,\n,\nName,Qty\n\n,\nÉ,007\n,\n",
            "Deck; draft 2\nName|Qty\nÉ|007",
        ], [["name", "qty"], []] as [Set<String>])
    func isFoundInTablesAsPeopleSaveThem(text: String, wanted: Set<String>) throws {
        let table = try table(text, wanted: wanted)
        #expect(table.columns == ["Name", "Qty"])
        #expect(table.cells == [["É", "007"]])
    }

    @Test(arguments: [
        "Big cat,,\nbig cat,b,c\nA,1,2", "Big cat\nbig cat,b\nA,1", "\"Big\ncat\",b\nA,1", "Big\u{A0}cat,b\nA,1",
    ])
    func isToldFromATitleWithTheSameName(text: String) throws {
        #expect(try table(text, wanted: ["big cat"]).cells.map(\.first) == ["A"])
    }

    @Test func oneWantedNameBelowAFullRowIsAValue() throws {
        let table = try table("Hund,dog\nRücken,back\nEi,egg", wanted: ["front", "back"])
        #expect(table.columns == ["Hund", "dog"])
        #expect(!table.hasFullRowAboveHeader)
    }

    @Test func twoWantedNamesBelowAFullRowAreADoubtfulHeader() throws {
        let table = try table("up,down\nfront,back\nin,out", wanted: ["front", "back"])
        #expect(table.columns == ["front", "back"])
        #expect(table.hasFullRowAboveHeader)
    }

    @Test func withoutOneTheColumnsAreNumberedToTheWidestRow() throws {
        var options = TableOptions()
        options.hasHeader = false
        let table = try table("a,b\nc,d,e", options: options)
        #expect(table.columns == ["1", "2", "3"])
        #expect(table.cells == [["a", "b"], ["c", "d", "e"]])
    }

    @Test func canBeDroppedAfterwards() throws {
        var table = try table("Title\na,b\n1,2")
        table.dropHeader()
        #expect(table.columns == ["1", "2"])
        #expect(table.cells == [["Title"], ["a", "b"], ["1", "2"]])
    }

    @Test func anEmptyFileHasNoColumns() throws {
        #expect(try table("").columns == [])
    }
}
