import CardPressGeometry
import CardPressSupport
import CardPressTestSupport
import Testing

@testable import CardPressTypesetting

struct FontOptionTests {
    func text(_ string: String, in font: FontEntry, isBold: Bool = false, _ edit: (inout FontOptions) throws -> Void)
        rethrows
        -> StyledText
    {
        var text = StyledText(font: font)
        try edit(&text.fontOptions)
        text.add(string, font: font) { $0.isBold = isBold }
        return text
    }

    /// In ems.
    func width(of text: StyledText) throws -> Double {
        try text.shaped().greatestWidth(lineLimit: 1).tidied
    }

    func barWidth(of text: StyledText) throws -> Double {
        try text.placed().firstOutlineBounds().size.x.tidied
    }

    @Test func eachCharacterIsInTheFirstListedFontThatHasIt() throws {
        let text = try text("AbΩ♠", in: blockFont()) { $0.fallbacks = try [face("Comic Neue"), face("Noto Serif")] }
        let runs = try text.placed().runs
        #expect(runs.map(\.text) == ["A", "b", "Ω", "♠"])
        #expect(runs.prefix(3).map(\.font.names.family) == ["Block Plain", "Comic Neue", "Noto Serif"])
    }

    @Test func boldReachesTheListedFonts() throws {
        let text = try text("b", in: blockFont(), isBold: true) { $0.fallbacks = try [face("Noto Serif")] }
        #expect(try text.placed().fontNames == ["NotoSerif-Bold"])
    }

    @Test func theWeightReachesListedAndOtherFallbacks() throws {
        let text = try text("bא", in: blockFont()) { options in
            options.fallbacks = try [face("Noto Serif")]
            options.weight = 700
        }
        #expect(try text.placed().fontNames == ["NotoSerif-Bold", "NotoSansHebrew-Bold"])
    }

    @Test(arguments: [
        ([100, 400], 300, 100), ([400, 500], 300, 400), ([300, 500], 400, 500), ([300, 600], 400, 300),
        ([100, 600], 500, 100), ([400, 500], 450, 500), ([500, 900], 600, 900), ([400, 700], 900, 700),
    ])
    func aStaticFamilyIsMatchedAsInCSS(weights: [Int], wanted: Int, found: Int) throws {
        let block = try blockFont()
        let family = weights.map { weight in
            FontEntry(block.names, style: FontStyle(weight: weight), source: .user, path: nil) { try block.font() }
        }
        #expect(family.closest(to: FontStyle(weight: wanted), matching: .byNumber)?.style.weight == found)
    }

    @Test func theWeightTakesThePlaceOfThatInTheName() throws {
        let text = try text("a", in: face("Cabin Bold Italic")) { $0.weight = 400 }
        #expect(try text.placed().fontNames == ["Cabin-Italic"])
    }

    /// Imitation adds 1/32 em.
    @Test(arguments: [(500, 0.5), (600, 0.531)])
    func aHeavyWeightIsImitatedInAFamilyThatHasNone(weight: Int, bar: Double) throws {
        #expect(try barWidth(of: text("A", in: blockFont()) { $0.weight = weight }) == bar)
    }

    @Test(arguments: [(100, false, 0.2), (450, false, 0.55), (900, false, 1), (300, true, 0.8), (650, true, 1)])
    func aVariableFontTakesAnyWeight(weight: Int, isBold: Bool, bar: Double) throws {
        #expect(try barWidth(of: text("A", in: axesFont(), isBold: isBold) { $0.weight = weight }) == bar)
    }

    @Test(arguments: [(false, 0.35), (true, 0.8)])
    func theWeightAxisOverrulesTheWeightAndIsStillMadeBolder(isBold: Bool, bar: Double) throws {
        let text = try text("A", in: axesFont(), isBold: isBold) { options in
            options.weight = 900
            options.variations = [FontOptions.Variation(axis: "wght", value: 250)]
        }
        #expect(try barWidth(of: text) == bar)
    }

    @Test(arguments: [
        (80, 0.8, "BlockAxes-Regular@wdth=80"), (10, 0.5, "BlockAxes-Regular@wdth=50"),
        (.nan, 0.5, "BlockAxes-Regular@wdth=50"), (Double.infinity, 1, "BlockAxes-Regular"),
    ])
    func aValueIsClampedToItsAxisAndNamesTheInstance(value: Double, advance: Double, name: String) throws {
        let text = try text("A", in: axesFont()) { $0.variations = [FontOptions.Variation(axis: "WDTH", value: value)] }
        #expect(try width(of: text) == advance)
        // Only older versions of FreeType keep the space in this font's name.
        let names = try text.placed().fontNames.map { String($0.filter { $0 != " " }) }
        #expect(names == [name])
    }

    @Test func instancesAreSharedAndOldOnesAreLetGo() throws {
        let fonts = FontSet(user: [], usesSystem: false)
        let font = try axesFont()
        let axes = try font.font().axes
        weak let first = fonts.instance(of: font, axes: axes, at: [401, 100])
        #expect(first != nil)

        for weight in 402...500 {
            _ = fonts.instance(of: font, axes: axes, at: [Double(weight), 100])
        }
        #expect(first == nil)
        let again = fonts.instance(of: font, axes: axes, at: [500, 100])
        #expect(again === fonts.instance(of: font, axes: axes, at: [500, 100]))
    }

    @Test(arguments: [
        ("A", "smcp", 1, 0.6), ("A", "SMCP", 1, 0.6), ("A", "salt", 1, 0.7), ("A", "salt", 2, 0.8),
        ("AB", "liga", 0, 2), ("AB", "zero", 1, 1.5),
    ])
    func featuresPickGlyphs(string: String, tag: String, value: Int, advance: Double) throws {
        let text = try text(string, in: axesFont()) {
            $0.features = [FontOptions.Feature(tag: tag, value: UInt32(value))]
        }
        #expect(try width(of: text) == advance)
    }

    @Test func ligaturesCanBeKeptInSpacedText() throws {
        var text = try text("AB", in: axesFont()) { $0.features = [FontOptions.Feature(tag: "liga", value: 1)] }
        text.letterSpacing = 0.1
        #expect(try width(of: text) == 1.5)
    }
}
