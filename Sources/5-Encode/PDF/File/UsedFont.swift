import CardPressGeometry
import CardPressSupport
import CardPressTypesetting

/// The glyphs of one font that a file shows, and the text that each stands for.
final class UsedFont {
    private struct Glyph {
        /// In whole units, since some readers round it.
        let width: Double
        var text: [UInt16]?
    }

    /// The units of PDF's glyph space (9.2.4).
    static let unitsPerEm = 1000.0
    /// Of a font descriptor: its glyphs are not just those of the standard Latin set (9.8.2).
    private static let symbolicFlag = 4
    /// It is required, though only a reader that lacks the font would use it.
    private static let stemWidth = 80
    private static let subsetTagLength = 6
    /// A list of a CMap may be no longer.
    private static let mostMappingsInList = 100

    let object: Int
    private let font: EmbeddedFont
    /// By their numbers. Nil for one that is not used.
    private var glyphs: [Glyph?] = []

    init(_ font: EmbeddedFont, object: Int) {
        self.font = font
        self.object = object
    }

    /// Asking for it makes the glyph a part of the subset.
    func width(of glyph: UInt32) -> Double {
        glyphs[place(of: glyph)]?.width ?? 0
    }

    func width(of glyph: UInt32, ifItStandsFor unit: UInt16) -> Double? {
        let all = glyphs
        guard Int(glyph) < all.count, let known = all[Int(glyph)], known.text?.count == 1 else { return nil }
        return known.text?[0] == unit ? known.width : nil
    }

    /// Whether the glyph copies out as this text with no help. One that has no text yet is given this one.
    func glyph(_ glyph: UInt32, standsFor text: ArraySlice<UInt16>) -> Bool {
        let place = place(of: glyph)
        if glyphs[place]?.text == nil { learn(that: [glyph], standFor: text) }
        return glyphs[place]?.text?.elementsEqual(text) == true
    }

    /// Gives a text to those of a cluster's glyphs that have none yet. Each takes the character whose own glyph it is,
    /// and the first of the others takes the rest.
    func learn(that glyphs: [UInt32], standFor text: ArraySlice<UInt16>) {
        var rest = Array(String(decoding: text, as: UTF16.self).unicodeScalars)
        var others: [UInt32] = []
        for glyph in glyphs {
            if glyph == font.glyph(for: " ") {
                // Shaping also gives it to characters that show nothing.
                give(Array(" ".utf16), to: glyph)
            } else if let own = rest.firstIndex(where: { font.glyph(for: $0) == glyph }) {
                give(Array(rest.remove(at: own).utf16), to: glyph)
            } else {
                others.append(glyph)
            }
        }
        guard let glyph = others.first, !rest.isEmpty else { return }
        give(rest.flatMap(\.utf16), to: glyph)
    }

    private func give(_ text: [UInt16], to glyph: UInt32) {
        let place = place(of: glyph)
        if glyphs[place]?.text == nil { glyphs[place]?.text = text }
    }

    /// It adds a glyph that is new.
    private func place(of glyph: UInt32) -> Int {
        let place = Int(UInt16(truncatingIfNeeded: glyph))
        if place >= glyphs.count { glyphs += repeatElement(nil, count: place + 1 - glyphs.count) }
        if glyphs[place] == nil { glyphs[place] = Glyph(width: (font.advance(of: glyph) * Self.unitsPerEm).rounded()) }
        return place
    }

    /// A composite font whose codes are its glyphs' numbers (9.7.6).
    func write(to file: ObjectFile) throws {
        let glyphs = glyphs.indices.filter { self.glyphs[$0] != nil }.map(UInt32.init)
        let name = subsetName(for: glyphs)
        let outlines = try glyphs.map { try font.outline(of: $0).mapped(by: Affine(scale: [1, -1] * Self.unitsPerEm)) }
        let bounds = outlines.filter { !$0.steps.isEmpty }.reduce(Rect(high: .one)) { $0.union($1.bounds) }

        let kind: String
        let program: String
        if let trueType = font.trueTypeSubset(of: glyphs) {
            kind = "/Subtype/CIDFontType2/CIDToGIDMap/Identity"
            program = "/FontFile2 \(try file.share("/Length1 \(trueType.count)", content: trueType).reference)"
        } else {
            let traced = zip(glyphs, outlines).map { CompactFont.Glyph(code: $0, width: width(of: $0), outline: $1) }
            let bytes = CompactFont(name: name, glyphs: traced, bounds: bounds).bytes
            kind = "/Subtype/CIDFontType0"
            program = "/FontFile3 \(try file.share("/Subtype/CIDFontType0C", content: bytes).reference)"
        }

        let ascent = (font.ascent * Self.unitsPerEm).rounded().pdfNumber
        let descent = (-font.descent * Self.unitsPerEm).rounded().pdfNumber
        let descriptor = try file.write(
            "/Type/FontDescriptor/FontName/\(name)/Flags \(Self.symbolicFlag)/FontBBox\(PixelRect(around: bounds).rect.pdfArray)"
                + "/ItalicAngle 0/Ascent \(ascent)/Descent \(descent)/CapHeight \(ascent)/StemV \(Self.stemWidth)\(program)"
        )
        let widthList = glyphs.map { "\($0)[\(width(of: $0).pdfNumber)]" }.joined()
        let descendant = try file.write(
            "/Type/Font\(kind)/BaseFont/\(name)/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
                + "/FontDescriptor \(descriptor.reference)/W[\(widthList)]")
        let toUnicode = try file.share("", content: Array(characterMap.utf8))
        try file.write(
            "/Type/Font/Subtype/Type0/BaseFont/\(name)/Encoding/Identity-H/DescendantFonts[\(descendant.reference)]"
                + "/ToUnicode \(toUnicode.reference)",
            as: object)
    }

    /// Six capitals that tell this subset from others, a plus, and the font's name (9.6.4).
    private func subsetName(for glyphs: [UInt32]) -> String {
        var seed = Digest(combining: font.digest, glyphs.map { Int($0) }).low
        let tag = (0..<Self.subsetTagLength).map { _ in
            defer { seed /= 26 }
            return UInt8(ascii: "A") + UInt8(seed % 26)
        }
        let plainName = font.postScriptName.prefix(CompactFont.longestName).map { character in
            character.isASCII && (character.isLetter || character.isNumber) ? character : "-"
        }
        return "\(String(decoding: tag, as: UTF8.self))+\(String(plainName))"
    }

    /// From codes to text (9.10.3).
    private var characterMap: String {
        let mappings = glyphs.enumerated().compactMap { number, glyph in
            glyph?.text.map { "<\([UInt16(number)].hexadecimal)><\($0.hexadecimal)>" }
        }
        let lists = stride(from: 0, to: mappings.count, by: Self.mostMappingsInList).map { start in
            let list = mappings.dropFirst(start).prefix(Self.mostMappingsInList)
            return "\(list.count) beginbfchar\n\(list.joined(separator: "\n"))\nendbfchar\n"
        }
        return """
            /CIDInit/ProcSet findresource begin 12 dict begin begincmap
            /CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def
            /CMapName/Adobe-Identity-UCS def /CMapType 2 def
            1 begincodespacerange <0000><ffff> endcodespacerange
            \(lists.joined())endcmap CMapName currentdict/CMap defineresource pop end end
            """
    }
}
