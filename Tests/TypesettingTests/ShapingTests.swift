import CardPressTypesetting
import Testing

struct ShapingTests {
    private func glyphs(of string: String, font: String = "serif", letterSpacing: Double = 0) throws -> [UInt32] {
        var text = try styled(string, font: font)
        text.letterSpacing = letterSpacing
        return try text.placed().glyphs.map(\.id)
    }

    private func width(of string: String, letterSpacing: Double) throws -> Double {
        var text = try styled(string, font: "serif")
        text.letterSpacing = letterSpacing
        return try text.fitted(in: .roomy).size.x.tidied
    }

    @Test func aDecomposedAccentGivesTheComposedGlyph() throws {
        #expect(try glyphs(of: "E\u{301}lan", font: "Cabin") == glyphs(of: "\u{C9}lan", font: "Cabin"))
    }

    @Test func letterSpacingUndoesLigatures() throws {
        #expect(try glyphs(of: "fi").count == 1)
        #expect(try glyphs(of: "fi", letterSpacing: 0.1).count == 2)
    }

    @Test func arabicLettersTakeTheirJoinedForms() throws {
        let isolated = try ["س", "ل", "م"].flatMap { try glyphs(of: $0) }
        #expect(try Set(glyphs(of: "سلم")).isDisjoint(with: isolated))
    }

    @Test func lettersJoinAcrossStretches() throws {
        var text = try styled("س", font: "serif")
        text.add("لم", font: try face("serif"))
        #expect(try text.placed().glyphs.map(\.id) == glyphs(of: "سلم"))
    }

    /// Arabic, Devanagari, N'Ko, Adlam, Mongolian, Mandaic, Syriac, Hanifi Rohingya, Phags-pa and Syloti Nagri.
    @Test(arguments: ["سلم", "हिन्दी", "ߒߞߏ", "𞤀𞤣𞤤", "ᠮᠣᠩ", "ࡌࡀࡍ", "ܣܘܪ", "𐴌𐴟𐴇", "ꡖꡍꡂ", "ꠍꠟꠐ"])
    func scriptsThatJoinAreNotSpacedOut(word: String) throws {
        #expect(try width(of: word, letterSpacing: 1) == width(of: word, letterSpacing: 0))
    }

    @Test func anInvisibleCharacterGetsNoLetterSpacing() throws {
        #expect(try width(of: "l\u{AD}l", letterSpacing: 0.5) == width(of: "ll", letterSpacing: 0.5))
    }

    @Test(arguments: ["αβ", "אב", "กข", "一二"]) func otherScriptsAreSpacedOut(pair: String) throws {
        #expect(try (width(of: pair, letterSpacing: 1) - width(of: pair, letterSpacing: 0)).tidied == 10)
    }
}
