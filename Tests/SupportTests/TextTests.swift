import CardPressSupport
import Testing

struct TextTests {
    @Test(arguments: ["YWJjZA==", "YWJjZA", "YWJj\r\n ZA="] as [Substring])
    func base64IsReadAsBrowsersReadIt(text: Substring) {
        #expect(Base64.decode(text) == Array("abcd".utf8))
    }

    @Test func base64IsPaddedAndRefusesOtherCharacters() {
        #expect(Base64.encode([0xFF, 0xFE]) == "//4=")
        #expect(Base64.decode("YW*j") == nil)
    }

    @Test(arguments: [(1.5, 2, "1.50", "1.5"), (-0.001, 2, "0.00", "0"), (1234.56, 0, "1235", "1235")])
    func decimals(value: Double, places: Int, fixed: String, short: String) {
        #expect(value.fixed(places) == fixed)
        #expect(value.short(places) == short)
    }

    @Test(arguments: [(1, "1 card"), (0, "0 cards"), (1_002_003, "1,002,003 cards")])
    func counting(number: Int, text: String) {
        #expect(number.counted("card") == text)
    }

    @Test(arguments: [(Double.nan, 0), (.infinity, 9), (4.5, 5), (-1e300, 0)])
    func noNumberTrapsOnItsWayToAnInteger(value: Double, integer: Int) {
        #expect(Int(value, within: 0...9) == integer)
    }

    @Test(arguments: [("hreat", "heart"), ("HEAR", "heart"), ("cone", "cone"), ("square", nil)])
    func slipsAreRecognised(typed: String, meant: String?) {
        #expect(typed.nearest(in: ["cone", "heart"]) == meant)
    }

    @Test func trimmingAndFolding() {
        #expect("\u{A0} é\n".trimmed == "é")
        #expect("Text_Font -".folded == "textfont")
    }

    @Test func aQuotationIsShortAndHoldsNoControlCode() {
        #expect("a\u{1B}b".quoted == #""a\u001bb""#)
        #expect(String(repeating: "x", count: 61).quoted.hasSuffix("x…\""))
    }

    @Test(arguments: [
        ("\u{1B}[2J", #"\u001b[2J"#), ("a\u{9B}b\u{7F}", #"a\u009bb\u007f"#), ("a\u{202E}gnp", #"a\u202egnp"#),
        ("a\nb\tc", "a b c"), ("é 猫 👩‍🚀", "é 猫 👩‍🚀"),
    ])
    func controlCodesAreShownEscaped(text: String, shown: String) {
        #expect(text.printable == shown)
    }

    @Test(arguments: [("1-2", "1"), ("-2.5.5", "-2.5"), (".5e+2px", ".5e+2"), ("1em", "1"), ("-x", "-"), ("x", "")])
    func aLeadingNumberEndsWhereTheNextThingStarts(text: String, number: String) {
        #expect(Array(text.utf8)[...].leadingNumber.elementsEqual(number.utf8))
    }

    @Test(arguments: [(0, 0), (1, 1), (2, 1), (3, 3), (5, 4)])
    func aBinarySearchFindsTheFirstThatPasses(bound: Int, index: Int) {
        #expect([1, 3, 3, 5].partitioningIndex { $0 > bound } == index)
    }
}
