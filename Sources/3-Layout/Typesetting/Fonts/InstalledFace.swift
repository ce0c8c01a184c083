internal import CardPressCFontconfig
import CardPressSupport

/// A face that Fontconfig lists. Which characters it has is known without opening its file.
struct InstalledFace: @unchecked Sendable {
    let entry: FontEntry
    /// Never changed, and owned by a font set that lives as long as the process.
    private let characters: OpaquePointer

    /// Starts Fontconfig.
    static func list() -> [InstalledFace] {
        guard let configuration = FcInitLoadConfigAndFonts() else { return [] }
        guard let set = FcConfigGetFonts(configuration, FcSetSystem)?.pointee else { return [] }
        let patterns = UnsafeBufferPointer(start: set.fonts, count: Int(set.nfont))
        return patterns.compactMap { InstalledFace(Pattern(handle: $0)) }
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
        let width = FontWidth(percent: Int(pattern.number(FC_WIDTH) ?? FC_WIDTH_NORMAL))
        let index = FaceIndex(packed: Int(pattern.number(FC_INDEX) ?? 0))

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

/// Fontconfig's record of one face.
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
