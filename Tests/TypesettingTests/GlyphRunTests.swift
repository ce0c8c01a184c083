import CardPressGeometry
import CardPressTypesetting
import Testing

struct GlyphRunTests {
    /// The first baseline starts at (-50, -42).
    private let box = TextBox(width: 100, height: 100, fixedSize: 10).aligned(.left, .top)

    @Test func aLineInOneFontIsOneRun() throws {
        let block = try styled("AA A").placed(in: box)
        let run = try #require(block.runs.first)
        #expect(block.items.count == 1)
        #expect(run.font.names.family == "Block Plain")
        #expect(run.fontSize == 10)
        #expect(run.text == "AA A")
        #expect(run.glyphs.map(\.id) == [1, 1, 0, 1])
        #expect(run.glyphs.map(\.art.count) == [1, 1, 0, 1])
        #expect(run.glyphs.map(\.position.tidied) == [[-50, -42], [-40, -42], [-30, -42], [-20, -42]])
    }

    @Test func theTransformLeadsFromEmsToTheBox() throws {
        let block = try styled("AA").placed(in: box)
        let run = try #require(block.runs.first)
        let ink = try block.firstOutlineBounds().mapped(by: run.transform(of: run.glyphs[1]))
        #expect(ink.tidied == Rect(low: [-40, -50], high: [-35, -40]))
    }

    @Test(arguments: ["office", "q\u{323}\u{307}", "👨‍👩‍👧", "हिन्दी"])
    func aRunKeepsAllTheTextOfItsClusters(string: String) throws {
        #expect(try styled(string, font: "serif").placed().runs.map(\.text) == [string])
    }

    @Test func itemsHaveTheNumberOfTheirStretchAndEmptyStretchesCount() throws {
        var text = try styled("A")
        text.add("", font: try blockFont())
        text.add("AA", font: try blockFont())
        let block = try text.placed()
        #expect(block.items.map(\.style) == [0, 2])
        #expect(block.runs.map(\.text) == ["A", "AA"])
    }

    @Test func aStretchIsScaledAndLifted() throws {
        var text = try styled("A")
        text.add("AA", font: try blockFont()) { style in
            style.scale = 0.5
            style.rise = 0.3
        }
        let run = try #require(text.placed(in: box).runs.last)
        #expect(run.fontSize == 5)
        #expect(run.glyphs.map(\.position.tidied) == [[-40, -45], [-35, -45]])
    }

    @Test func letterSpacingMovesTheGlyphsApart() throws {
        var text = try styled("AAA")
        text.letterSpacing = 0.5
        #expect(try text.placed(in: box).glyphOffsets == [-50, -35, -20])
    }

    @Test func eachClusterIsFollowedByItsUnderlineAndItsStrike() throws {
        let text = try styled("AA") { style in
            style.isUnderlined = true
            style.isStruck = true
        }
        let items = try text.placed(in: box).items
        #expect(items.map(\.run?.text) == ["A", nil, nil, "A", nil, nil])
        #expect(items[4].rule?.tidied == Rect(low: [-40, -41], high: [-30, -40.45]))
        #expect(items[5].rule?.tidied == Rect(low: [-40, -45], high: [-30, -44.45]))
    }

    @Test func aPictureIsOneEmHighWithAGapOnEitherSide() throws {
        var text = try styled("not shown", font: "Cabin") { $0.pictureAspect = 2 }
        text.add("A", font: try blockFont())
        let block = try text.placed(in: box)
        let baseline = try #require(block.glyphs.first).position.y
        let frame = Rect(low: [-49.5, baseline - 8.5], high: [-29.5, baseline + 1.5])
        #expect(block.items.first?.picture?.tidied == frame.tidied)
        #expect(block.glyphOffsets == [-29])
        #expect(block.fontNames == ["BlockPlain-Regular"])
    }

    @Test(arguments: [(nil, -2.0), ("Cabin", 0)] as [(String?, Double)])
    func italicIsImitatedOnlyInAFamilyWithoutIt(font: String?, lean: Double) throws {
        let run = try #require(styled("A", font: font) { $0.isItalic = true }.placed().runs.first)
        #expect(run.transform(of: run.glyphs[0]).yAxis == [lean, 10])
    }

    @Test func anImitatedBoldIsThickerOnEverySide() throws {
        let plain = try styled("A").placed().firstOutlineBounds()
        let bold = try styled("A") { $0.isBold = true }.placed().firstOutlineBounds()
        #expect(bold.tidied == plain.grown(by: 1.0 / 64).tidied)
    }
}
