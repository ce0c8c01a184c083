import CardPressSupport
import CardPressTextFormats
import Testing

struct JSONWritingTests {
    @Test(arguments: [(2.0, "2"), (0.25, "0.25"), (-1e20, "-1e+20"), (.infinity, #""inf""#), (.nan, #""nan""#)])
    func writesNumbersPlainly(number: Double, expected: String) {
        #expect(JSON(number).written() == expected)
    }

    @Test func escapesOnlyWhatItMust() {
        #expect(JSON("\"\\\n\t\u{1F}/é").written() == #""\"\\\n\u0009\u001f/é""#)
    }

    @Test func everyASCIICharacterReadsBack() throws {
        let text = String(decoding: UInt8(0)...127, as: UTF8.self)
        #expect(try parse(JSON(text).written()).string == text)
    }

    @Test func anObjectLeavesOutWhatIsNil() {
        let json = JSON(object: ["a": JSON(1), "b": nil], and: [JSON.Member("c", JSON(true))])
        #expect(json.written() == #"{"a": 1, "c": true}"#)
    }

    @Test func indentsWhatIsNested() throws {
        let expected = """
            {
              "a": [1, 2],
              "b": [
                {}
              ]
            }
            """
        #expect(try parse(#"{"a":[1,2],"b":[{}]}"#).written() == expected)
    }

    @Test(arguments: [(97, 1), (98, 3)]) func aLongListTakesALineAnItem(length: Int, lineCount: Int) {
        let list = JSON([JSON(String(repeating: "a", count: length))])
        #expect(list.written().split(separator: "\n").count == lineCount)
    }

    @Test func theDigestIgnoresLayout() throws {
        #expect(try parse(#"{"a":[1,2]}"#).digest == parse("{ \"a\": [1, // one\n 2,] }").digest)
    }

    @Test func theDigestTellsContentApart() throws {
        let texts = ["null", "[]", "{}", "1", "[1]", "[[1], 2]", "[[1, 2]]", #"{"a": 1}"#, #"{"b": 1}"#, #"["a", 1]"#]
        #expect(try Set(texts.map { try parse($0).digest }).count == texts.count)
    }

    @Test(arguments: [
        ("null", "null"), ("true", #""true""#), ("1.0", #""1.0""#), ("[1, 2]", "a list of 2"), ("{}", "an object"),
    ])
    func aMismatchSaysWhatWasFound(text: String, found: String) throws {
        let expected = Failure(.invalidValue, "expected a size, found " + found, hint: "mend it")
        #expect(try parse(text).mismatch("a size", "mend it") == expected)
    }
}
