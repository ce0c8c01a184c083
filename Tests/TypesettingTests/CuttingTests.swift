import CardPressTypesetting
import Testing

/// The ellipsis comes from Inter, where it is a little less than one em wide.
struct CuttingTests {
    @Test(arguments: [
        ("AAAA AAAA AAAA", ["AAAA", "AAAA…"]),
        ("AAAA AA AAAA", ["AAAA", "AA A…"]),
        ("AAAA AAA AAAA", ["AAAA", "AAA…"]),
        ("AAAAAAAAAAAA", ["AAAAA", "AAAA…"]),
        ("A\nA\nA", ["A", "A…"]),
        ("A\n\nA", ["A", "…"]),
    ])
    func theLastLineIsFilledUpToAnEllipsis(string: String, lines: [String]) throws {
        let tooLow = TextBox(width: 50, height: 25, fixedSize: 10)
        let limited = TextBox(width: 50, height: 1000, fixedSize: 10, lineLimit: 2)
        for box in [tooLow, limited] {
            let block = try styled(string).placed(in: box)
            #expect(block.lineTexts == lines)
            #expect(block.isCut)
            #expect(!block.overflows)
        }
    }

    @Test func paragraphsBeyondTheLimitDoNotShrinkTheRest() throws {
        let fitted = try styled("A\nAAA\nAAAAAAAAAA").fitted(in: TextBox(width: 100, height: 100, lineLimit: 2))
        // The second line is three ems, and one is kept for the ellipsis.
        #expect(fitted.fontSize.tidied == 25)
        #expect(fitted.isCut)
    }

    @Test func leavingOutBlankParagraphsIsNoCut() throws {
        #expect(try !styled("A\nA\n \n\n").fitted(in: TextBox(width: 100, height: 100, lineLimit: 2)).isCut)
    }

    @Test func aSingleLineIsCutAndNeverWrapped() throws {
        let shaped = try styled("AA AAAAAA").shaped(isSingleLine: true)
        #expect(try shaped.placed(in: TextBox(width: 50, height: 100, fixedSize: 10)).lineTexts == ["AA A…"])
    }

    @Test func theEllipsisHasTheStyleOfTheTextBeforeIt() throws {
        var text = try styled("A\n")
        text.add("A", font: try blockFont()) { $0.scale = 2 }
        text.add("\nA", font: try blockFont())
        let ellipsis = try #require(text.placed(in: TextBox(width: 99, height: 30, fixedSize: 10)).items.last)
        #expect(ellipsis.run?.text == "…")
        #expect(ellipsis.run?.fontSize == 20)
        #expect(ellipsis.style == 1)
    }

    @Test func theEllipsisAfterAPictureIsText() throws {
        var text = try styled("") { $0.pictureAspect = 1 }
        text.add("\nA", font: try blockFont())
        let block = try text.placed(in: TextBox(width: 99, height: 10, fixedSize: 10))
        #expect(block.items.map(\.run?.text) == [nil, "…"])
    }
}
