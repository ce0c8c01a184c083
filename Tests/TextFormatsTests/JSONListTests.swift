import CardPressModel
import CardPressTextFormats
import Testing

struct JSONListTests {
    /// Each value as text, or the place and cause of its failure.
    private func values(of list: JSONList) -> [String] {
        list.values().map { result in
            switch result {
            case .success(let json): json.written()
            case .failure(let error): String("\(error)".prefix { $0 != ";" })
            }
        }
    }

    private func list(_ text: String, isLines: Bool = false) throws -> JSONList {
        try JSONList(file(text), isLines: isLines)
    }

    @Test(arguments: [
        ("[1, 2,]", ["1", "2"]),
        ("// none\n[]", []),
        (#"{"a": 0, "CARDS": [1, 2], "b": [3]}"#, ["1", "2"]),
        (#"{"cards": [1], "cards": [2]}"#, ["1"]),
        (#"{"cards": 1}"#, [#"{"cards": 1}"#]),
        ("7", ["7"]),
        ("{\"a\": 1}\n{\"a\": 2}", [#"{"a": 1}"#, #"{"a": 2}"#]),
    ])
    func findsTheValuesOfAFile(text: String, expected: [String]) throws {
        #expect(try values(of: list(text)) == expected)
    }

    @Test func tellsTheShapeOfAFile() throws {
        #expect(try "\(list("[{}]").shape)" == "array")
        #expect(try "\(list(#"{"cards": []}"#).shape)" == "array")
        #expect(try "\(list("{} {}").shape)" == "lines")
        #expect(try "\(list("{}").shape)".hasPrefix("single"))
    }

    @Test func keepsOnlyWhatStandsBesideTheCards() throws {
        #expect(try list(#"{"a": 0, "cards": [], "b": 1}"#).otherMembers.map(\.key) == ["a", "b"])
        #expect(try list(#"{"a": 0}"#).otherMembers.isEmpty)
    }

    @Test(arguments: ["[1, 2]", "{} {}"]) func canBeGoneThroughTwice(text: String) throws {
        let list = try list(text)
        #expect(values(of: list).count == 2)
        #expect(values(of: list).count == 2)
    }

    @Test func anArrayStaysAtItsEnd() throws {
        let values = try list(#"{"cards": [], "a": 1}"#).values()
        #expect(values.next() == nil)
        #expect(values.next() == nil)
    }

    @Test(arguments: ["[1, oops]", #"{"cards": [1], "a": }"#, #"{"cards": []} {}"#, "[] []", "1 {}"])
    func aSyntaxErrorAnywhereIsFoundAtOnce(text: String) {
        #expect(throws: CardError.self) { try list(text) }
    }

    @Test(arguments: [
        ("1\n\n[2]\r\n", ["1", "[2]"]),
        ("1\n[oops] 5\n3", ["1", #"a.json:2:2: error: expected a value, found "oops""#, "3"]),
        ("1\n [2,\n{}", ["1", "a.json:2:2: error: the JSON on this line is not complete", "{}"]),
        ("1 /* open", ["1", "a.json:1:3: error: the comment is never closed"]),
    ])
    func aBadLineSpoilsNoOther(text: String, expected: [String]) throws {
        #expect(try values(of: list(text, isLines: true)) == expected)
    }
}
