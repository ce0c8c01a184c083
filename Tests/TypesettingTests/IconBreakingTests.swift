import CardPressTypesetting
import Testing

/// In these texts `*` is a picture. It advances one em, as `A` and the space do.
struct IconBreakingTests {
    private func lines(of string: String, in box: TextBox) throws -> [String] {
        let font = try blockFont()
        var text = StyledText(font: font)
        for character in string {
            text.add(String(character), font: font) { $0.pictureAspect = character == "*" ? 0.9 : nil }
        }
        return try text.placed(in: box).lines.map { line in line.map { $0.run?.text ?? "*" }.joined() }
    }

    @Test(arguments: [
        ("AA ***", ["AA", "***"]), ("AAA 3*", ["AAA", "3*"]), ("AAA *.", ["AAA", "*."]), ("AAA *A", ["AAA", "*A"]),
        ("AAA (*)", ["AAA", "(*)"]), ("AAA * *", ["AAA *", "*"]), ("一二三四五*", ["一二三四五", "*"]),
    ])
    func picturesBreakAsLettersDo(string: String, expected: [String]) throws {
        #expect(try lines(of: string, in: TextBox(width: 50, height: 1000, fixedSize: 10)) == expected)
    }

    @Test(arguments: [("*******", ["*****", "**"]), ("*****.", ["****", "*."]), ("A*A*A*A*", ["A*A*", "A*A*"])])
    func aRowThatFillsALineAloneWrapsAndDoesNotShrink(string: String, expected: [String]) throws {
        var box = TextBox(width: 50, height: 1000)
        box.fontSize = 10
        box.minFontSize = 1
        #expect(try lines(of: string, in: box) == expected)
    }

    @Test(arguments: [("***", 1), ("A*", 1), (String(repeating: "*", count: 16), 4)])
    func growingSplitsOnlyALongRow(string: String, lineCount: Int) throws {
        #expect(try lines(of: string, in: TextBox(width: 200, height: 200)).count == lineCount)
    }
}
