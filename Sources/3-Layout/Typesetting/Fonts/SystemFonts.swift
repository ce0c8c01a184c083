internal import CFontconfig
import Support

/// The installed fonts. Fontconfig only lists them: its own matching would depend on the locale.
final class SystemFonts: @unchecked Sendable {
    /// Fontconfig starts when this is first used.
    static let shared: SystemFonts = SystemFonts()

    let entries: [FontEntry]
    /// Owned by a font set that lives as long as the process.
    private let characters: [OpaquePointer]

    private init() {
        var found: [(entry: FontEntry, characters: OpaquePointer)] = []
        let set = FcInitLoadConfigAndFonts().flatMap { FcConfigGetFonts($0, FcSetSystem) }?.pointee
        for pattern in UnsafeBufferPointer(start: set?.fonts, count: Int(set?.nfont ?? 0)) {
            func text(_ key: String) -> String? {
                var value: UnsafeMutablePointer<FcChar8>?
                return FcPatternGetString(pattern, key, 0, &value) == FcResultMatch
                    ? value.map { String(cString: $0) } : nil
            }
            func number(_ key: String) -> Int32? {
                var value: Int32 = 0
                return FcPatternGetInteger(pattern, key, 0, &value) == FcResultMatch ? value : nil
            }
            var characters: OpaquePointer?
            FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters)
            guard let characters, let path = text(FC_FILE), UserFonts.suffixes.contains(FilePath.suffix(of: path)),
                let family = text(FC_FAMILY), let weight = number(FC_WEIGHT)
            else { continue }
            let (style, index) = (text(FC_STYLE) ?? "Regular", Int(number(FC_INDEX) ?? 0))
            let entry = FontEntry(
                FontEntry.Names(
                    postScript: text(FC_POSTSCRIPT_NAME) ?? "\(family)-\(style)", family: family, style: style),
                style: FontStyle(weight: Int(FcWeightToOpenType(weight)), isItalic: number(FC_SLANT) ?? 0 != 0),
                isNormalWidth: number(FC_WIDTH) ?? 100 == 100, source: .system, path: path
            ) { try Font(Blob.map(path), index: index, name: path) }
            found.append((entry, characters))
        }
        found.sort { ($0.entry.foldedNames[1], $0.entry.path ?? "") < ($1.entry.foldedNames[1], $1.entry.path ?? "") }
        (entries, characters) = (found.map(\.entry), found.map(\.characters))
    }

    /// The best face that has all of `scalars`, with the letter forms of `language`.
    func face(having scalars: [Unicode.Scalar], style: FontStyle, language: String, isSerif: Bool) -> FontEntry? {
        let (region, kind) = (Self.region(of: language), isSerif ? "notoserif" : "notosans")
        func rank(_ entry: FontEntry) -> Int {
            let family = entry.foldedFamily
            let order = [
                family == kind + "cjk" + region, family.hasSuffix(region), family.hasPrefix(kind),
                family.hasPrefix("noto"),
            ]
            return (order.firstIndex(of: true) ?? order.count) * 100_000 + entry.distance(to: style)
        }
        let able = zip(entries, characters).filter { pair in
            scalars.allSatisfy { FcCharSetHasChar(pair.1, $0.value) != 0 }
        }
        return able.map { (entry: $0.0, rank: rank($0.0)) }.sorted { $0.rank < $1.rank }.first {
            (try? $0.entry.font()) != nil
        }?.entry
    }

    /// The suffix that CJK families carry for a language.
    private static func region(of language: String) -> String {
        let parts = language.lowercased().split { $0 == "-" || $0 == "_" }
        if parts.first == "ja" { return "jp" }
        if parts.first == "ko" { return "kr" }
        if parts.contains("hans") { return "sc" }
        if parts.contains("hk") || parts.contains("mo") || parts.first == "yue" { return "hk" }
        return parts.contains("tw") || parts.contains("hant") ? "tc" : "sc"
    }
}
