import CardPressTestSupport
import CardPressTextFormats
import Testing

struct JSONEditingTests {
    @Test(arguments: [
        // A value changes, and nothing else does.
        (
            #"{ "a" :1.0, /* x */ "b": "\u00e9" } // end"#, #"{"b": "é", "a": 2}"#,
            #"{ "a" :2, /* x */ "b": "\u00e9" } // end"#
        ),
        ("\u{FEFF}// top\n[1 , 2,]", "[1, 3]", "\u{FEFF}// top\n[1 , 3,]"),
        // New entries stand as their neighbours do.
        (#"{ "a": 1 }"#, #"{"b": 2, "a": 1}"#, #"{ "a": 1, "b": 2 }"#),
        ("[1]", "[0, 1, 2]", "[0, 1, 2]"),
        (
            "{\r\n\t\"a\": 1 // one\r\n}", #"{"a": 1, "b": [[]]}"#,
            "{\r\n\t\"a\": 1, // one\r\n\t\"b\": [\r\n\t  []\r\n\t]\r\n}"
        ),
        ("[ // none yet\n]", "[1]", "[ // none yet\n  1\n]"),
        ("[]", "[1, 2]", "[1, 2]"),
        // Comments go with their entry.
        ("[\n  // one\n  1,\n  2, // two\n  3\n]", "[3, 2, 1]", "[\n  3,\n  2, // two\n  // one\n  1\n]"),
        ("[\n  1, // one\n  2 // two\n]", "[1]", "[\n  1 // one\n]"),
        ("{\n  \"a\": 1,\n  \"b\": 2, \"c\": 3\n}", #"{"a": 1, "c": 3}"#, "{\n  \"a\": 1,\n  \"c\": 3\n}"),
        ("[\n  // heading\n\n  // one\n  1,\n  2\n]", "[2]", "[\n  // heading\n\n  2\n]"),
        (#"[{"id": 1}, /* b */ {"id": 2}]"#, #"[{"id": 2, "a": 1}]"#, #"[ /* b */ {"id": 2, "a": 1}]"#),
        // A comment swallows nothing.
        ("[1, // one\n 2]", "[1]", "[1 // one\n]"),
    ])
    func onlyWhatDiffersIsWritten(text: String, value: String, expected: String) throws {
        let new = try parse(value).withPositions { $0 = JSON.Position() }
        #expect(try new.written(over: text) == expected)
    }

    @Test func anItemThatIsMovedAndChangedKeepsItsComment() throws {
        let text = "[\n  [1], // one\n  [2] // two\n]"
        var items = try #require(parse(text).items)
        items[0].value = .array([JSON(5)])
        #expect(try JSON(items.reversed()).written(over: text) == "[\n  [2], // two\n  [5] // one\n]")
    }

    @Test(arguments: 1...300) func anyValueOverAnyTextReadsBack(seed: UInt64) throws {
        var maker = RandomJSON(random: Seeded(state: seed))
        let text = maker.text(depth: 3)
        let other = try parse(maker.text(depth: 3))

        #expect(try parse(text).written(over: text) == text)
        #expect(try parse(other.written(over: text)) == other)
    }
}

/// Few keys and values, so that two texts have much in common, with every kind of space between them.
private struct RandomJSON {
    var random: Seeded

    mutating func text(depth: Int) -> String {
        guard depth == 3 || (depth > 0 && pick([true, true, false])) else {
            return pick(["1", "2", "null", #""a/b""#])
        }
        let isObject = depth.isMultiple(of: 2)
        let entries = ["a", "b", "c", "d"].shuffled(using: &random).prefix(pick([0, 1, 2, 4])).map { key in
            space() + (isObject ? "\"\(key)\"\(space()):" : "") + text(depth: depth - 1) + space()
        }
        let inside = entries.joined(separator: ",") + (entries.isEmpty ? "" : pick(["", ","])) + space()
        return isObject ? "{\(inside)}" : "[\(inside)]"
    }

    private mutating func space() -> String {
        pick([
            "", "", " ", "\n  ", "\r\n", " // a, ]\n", "/* b */", " /* c\n// */ ", "\n// d\n", "\n// e\n\n",
            "/* f\n\n*/",
        ])
    }

    private mutating func pick<Value>(_ values: [Value]) -> Value {
        values[Int.random(in: values.indices, using: &random)]
    }
}
