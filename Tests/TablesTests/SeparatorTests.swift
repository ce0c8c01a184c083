import CardPressSupport
import CardPressTables
import Testing

struct SeparatorTests {
    @Test(
        arguments: [
            ("a,b\n1,2", .comma),
            ("a;b\n1,5;x", .semicolon),
            ("a|b\n1|2", .bar),
            ("a,b,c\tx\n1,2,3\ty", .tab),
            ("a\n1", nil),
            ("", nil),
            ("sep=:\na,b:c\n1,2:3", .colon),
            ("\"SEP=;\"\na,b\n1,2", .semicolon),
            ("#separator:Pipe\na,b|c", .bar),
            ("#separator: ;\na,b;c", .semicolon),
            ("#separator: \na,b c", .space),
        ] as [(String, UInt8?)])
    func isFoundInTheText(text: String, separator: UInt8?) throws {
        #expect(try table(text).separator == separator)
    }

    @Test func wantedNamesSettleIt() throws {
        let text = "a,b;c\n1,2;3"
        #expect(try table(text).separator == .comma)
        #expect(try table(text, wanted: ["c"]).separator == .semicolon)
    }

    @Test(arguments: [("a.csv", UInt8.comma), ("a.txt", .tab)])
    func theExtensionSettlesATie(path: String, separator: UInt8) throws {
        #expect(try table("a,b\tc\n1", path: path).separator == separator)
    }

    @Test func theUsersChoiceWinsOverTheFiles() throws {
        var options = TableOptions()
        options.separator = .colon
        #expect(try table("sep=;\na;b:c", options: options).columns == ["a;b", "c"])
    }

    @Test(
        arguments: [
            (";", .semicolon), (" ", .space), (" TAB ", .tab), (#"\t"#, .tab), ("pipe", .bar), ("é", nil), ("", nil),
        ] as [(String, UInt8?)])
    func hasNames(name: String, separator: UInt8?) {
        #expect(Table.separator(named: name) == separator)
    }
}
