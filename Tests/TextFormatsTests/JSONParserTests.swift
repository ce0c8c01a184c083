import CardPressModel
import CardPressTestSupport
import Testing

struct JSONParserTests {
    @Test(arguments: [
        ("[1, 2,]", "[1, 2]"),
        (#"{"a": 1,}"#, #"{"a": 1}"#),
        ("// note\n[1, // one\r2]", "[1, 2]"),
        ("/* a\n * b */ [1/**/, 2]", "[1, 2]"),
        ("[TRUE, False, NULL]", "[true, false, null]"),
        ("[+1, .5, 5., 007, -1E2]", #"["+1", ".5", "5.", "007", -1E2]"#),
        ("\u{FEFF}[]", "[]"),
        ("[\u{A0}1\u{A0}]", "[1]"),
        ("{}\r\n\u{1A}", "{}"),
        (#"["// not a comment"]"#, #"["// not a comment"]"#),
    ])
    func readsJSONAsPeopleTypeIt(typed: String, plain: String) throws {
        #expect(try parse(typed).written() == plain)
    }

    @Test(arguments: [
        (#""\"\\\/\'""#, #""\/'"#),
        (#""\b\f\n\r\t""#, "\u{8}\u{C}\n\r\t"),
        (#""a\u00e9b\u00C9""#, "aébÉ"),
        (#""\ud83c\udfb2""#, "🎲"),
        (#""\ud83cx""#, "\u{FFFD}x"),
        (#""\ud83c\u0041""#, "\u{FFFD}A"),
        (#""\udfb2""#, "\u{FFFD}"),
        ("\"a\tb\"", "a\tb"),
        (#""""#, ""),
    ])
    func undoesEscapes(literal: String, text: String) throws {
        #expect(try parse(literal).string == text)
    }

    @Test func numbersKeepTheirSpelling() throws {
        #expect(try parse("[1.50, 007, 1e999]").items?.map(\.text) == ["1.50", "007", "1e999"])
    }

    @Test func membersKeepTheirOrderAndTheirRepeats() throws {
        #expect(try parse(#"{"b": 1, "a": 2, "b": 3}"#).members?.map(\.key) == ["b", "a", "b"])
    }

    @Test(arguments: ["\n", "\r\n", "\r"])
    func positionsCountLinesAndCharacters(lineBreak: String) throws {
        let members = try #require(parse("\u{FEFF}{\"é🎲\": 1,\(lineBreak)  \"b\": /* é */ 2}").members)
        #expect(members.map(\.position.text) == ["1:2", "2:3"])
        #expect(members.map(\.value.position.text) == ["1:8", "2:16"])
    }

    @Test(arguments: [
        ("", "1:1: error: the JSON ends where a value should be; complete the file"),
        ("[1", "1:3: error: the JSON ends before a closing ]; complete the file"),
        ("[1 2]", "1:4: error: expected , or ]; add the missing comma or bracket before this"),
        ("{\"a\": 1\n \"b\": 2}", "2:2: error: expected , or }; add the missing comma or bracket before this"),
        ("[}", #"1:2: error: expected a value, found "}"; add the value, or remove this"#),
        ("[1,,]", #"1:4: error: expected a value, found ","; add the value, or remove this"#),
        ("[red]", #"1:2: error: expected a value, found "red"; put text in straight double quotes"#),
        ("-inf", #"1:1: error: expected a value, found "-inf"; put text in straight double quotes"#),
        ("0x10", #"1:1: error: expected a value, found "0x10"; put text in straight double quotes"#),
        ("{a: 1}", "1:2: error: expected a key; put keys in straight double quotes"),
        (#"{"a" 1}"#, #"1:6: error: expected : after the key "a"; add a colon"#),
        ("[] x", "1:4: error: there is more after the end of the JSON; check the brackets before this"),
        ("[ /*/ 1]", "1:3: error: the comment is never closed; end it with */"),
    ])
    func explainsMistakes(text: String, expected: String) {
        #expect(message { try parse(text) } == "a.json:" + expected)
    }

    @Test(arguments: ["[\"a\nb\"]", "[\"a"])
    func aStringMustCloseOnItsLine(text: String) {
        #expect(message { try parse(text) }.hasPrefix("a.json:1:2: error: the string is not closed on its line"))
    }

    @Test(arguments: [#""\q""#, #""\u12""#, #""\u+123""#, #""\u12g4""#, #""\"#])
    func refusesAnUnknownEscape(text: String) {
        #expect(message { try parse(text) }.hasPrefix("a.json:1:3: error: unknown escape"))
    }

    @Test func nestingHasALimit() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect(try parse(nested(128)).items?.count == 1)
        #expect(
            message { try parse(nested(129)) }.contains("1:129: error: the JSON nests deeper than the limit of 128"))
    }

    @Test func aFileCutShortAnywhereIsAnError() {
        let whole = #"{"a": [1, true, "é\n\ud83c\udfb2"], /* b */ "c": {}}"#
        for length in 0..<whole.count {
            #expect(throws: CardError.self) { try parse(String(whole.prefix(length))) }
        }
    }
}
