internal import CardPressCFontconfig
import CardPressSupport

/// The installed fonts. Fontconfig only lists them: its own matching would depend on the locale.
final class SystemFonts: Sendable {
    /// Fontconfig starts when this is first used.
    static let shared = SystemFonts()

    /// Greater than any distance between styles, so that the family counts before the style does.
    private static let familyRankStep = 100_000

    let entries: [FontEntry]
    private let installed: [InstalledFont]

    private init() {
        // Fontconfig's own order depends on the disk.
        installed = InstalledFont.list().sorted { first, second in
            (first.entry.foldedFullName, first.entry.path ?? "") < (
                second.entry.foldedFullName, second.entry.path ?? ""
            )
        }
        entries = installed.map(\.entry)
    }

    /// The best font that has all the characters and can be drawn, with the letter forms of the language.
    func fallback(for need: FontNeed) -> FontEntry? {
        let region = Self.region(of: need.language)
        var candidates = installed.filter { $0.has(all: need.scalars) }.map { font in
            let familyRank = Self.rank(ofFamily: font.entry.foldedFamily, region: region, isSerif: need.isSerif)
            return (entry: font.entry, rank: familyRank * Self.familyRankStep + font.entry.distance(to: need.style))
        }
        candidates.sort { $0.rank < $1.rank }
        return candidates.first { (try? $0.entry.font()) != nil && !need.isBlank(in: $0.entry) }?.entry
    }

    /// Lower is better: the region's letter forms count most, and then likeness to the bundled Noto fonts.
    private static func rank(ofFamily family: String, region: String, isSerif: Bool) -> Int {
        let noto = isSerif ? "notoserif" : "notosans"
        let merits = [
            family == noto + "cjk" + region,
            family.hasSuffix(region),
            family.hasPrefix(noto),
            family.hasPrefix("noto"),
        ]
        return merits.firstIndex(of: true) ?? merits.count
    }

    /// The suffix that CJK families carry for a language.
    private static func region(of language: String) -> String {
        let subtags = language.lowercased().split { $0 == "-" || $0 == "_" }
        if subtags.first == "ja" { return "jp" }
        if subtags.first == "ko" { return "kr" }
        if subtags.contains("hans") { return "sc" }
        if subtags.contains("hk") || subtags.contains("mo") || subtags.first == "yue" { return "hk" }
        if subtags.contains("tw") || subtags.contains("hant") { return "tc" }
        return "sc"
    }
}

/// A font that Fontconfig lists. Which characters it has is known without opening its file.
private struct InstalledFont: @unchecked Sendable {
    let entry: FontEntry
    /// Never changed, and owned by a font set that lives as long as the process.
    private let characters: OpaquePointer

    /// Starts Fontconfig.
    static func list() -> [InstalledFont] {
        guard let configuration = FcInitLoadConfigAndFonts() else { return [] }
        guard let set = FcConfigGetFonts(configuration, FcSetSystem)?.pointee else { return [] }
        let patterns = UnsafeBufferPointer(start: set.fonts, count: Int(set.nfont))
        return patterns.compactMap { InstalledFont(Pattern(handle: $0)) }
    }

    /// Nil for a format that cannot be used, and for a variable font as a whole, which has no one weight.
    private init?(_ pattern: Pattern) {
        guard let characters = pattern.characters,
            let path = pattern.text(FC_FILE),
            FontFile.isNamed(by: path),
            let family = pattern.text(FC_FAMILY),
            let weight = pattern.number(FC_WEIGHT)
        else { return nil }

        let styleName = pattern.text(FC_STYLE) ?? "Regular"
        let postScriptName = pattern.text(FC_POSTSCRIPT_NAME) ?? "\(family)-\(styleName)"
        let names = FontEntry.Names(postScript: postScriptName, family: family, style: styleName)
        let slant = pattern.number(FC_SLANT) ?? FC_SLANT_ROMAN
        let style = FontStyle(weight: Int(FcWeightToOpenType(weight)), isItalic: slant != FC_SLANT_ROMAN)
        let width = Int(pattern.number(FC_WIDTH) ?? FC_WIDTH_NORMAL)
        let index = FontIndex(packed: Int(pattern.number(FC_INDEX) ?? 0))

        self.characters = characters
        entry = FontEntry(names, style: style, width: width, source: .system, path: path) {
            // No root binds an installed font, and `watch` does not follow it.
            try Font(FileSource().openInput(path).mapped(), index: index, name: path)
        }
    }

    func has(all scalars: [Unicode.Scalar]) -> Bool {
        scalars.allSatisfy { FcCharSetHasChar(characters, $0.value) != 0 }
    }
}

/// Fontconfig's record of one font.
private struct Pattern {
    let handle: OpaquePointer?

    var characters: OpaquePointer? {
        var characters: OpaquePointer?
        FcPatternGetCharSet(handle, FC_CHARSET, 0, &characters)
        return characters
    }

    func text(_ key: String) -> String? {
        var value: UnsafeMutablePointer<FcChar8>?
        guard FcPatternGetString(handle, key, 0, &value) == FcResultMatch, let value else { return nil }
        return String(cString: value)
    }

    func number(_ key: String) -> Int32? {
        var value: Int32 = 0
        guard FcPatternGetInteger(handle, key, 0, &value) == FcResultMatch else { return nil }
        return value
    }
}
