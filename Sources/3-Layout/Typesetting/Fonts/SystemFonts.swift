/// The installed fonts. Fontconfig only lists them: its own matching would depend on the locale.
final class SystemFonts: Sendable {
    /// Fontconfig starts when this is first used.
    static let shared = SystemFonts()

    /// Greater than any distance between styles, so that the family counts before the style does.
    private static let familyRankStep = 100_000

    let entries: [FontEntry]
    private let faces: [InstalledFace]

    private init() {
        // Fontconfig's own order depends on the disk.
        faces = InstalledFace.list().sorted { first, second in
            let firstName = first.entry.foldedFullName
            let secondName = second.entry.foldedFullName
            guard firstName == secondName else { return firstName < secondName }
            return first.entry.path ?? "" < second.entry.path ?? ""
        }
        entries = faces.map(\.entry)
    }

    /// The best face that has all the characters and can be drawn, with the letter forms of the language.
    func fallback(for need: FontNeed) -> FontEntry? {
        let region = Self.region(of: need.language)
        var candidates = faces.filter { $0.has(all: need.scalars) }.map { face in
            let familyRank = Self.rank(ofFamily: face.entry.foldedFamily, region: region, isSerif: need.isSerif)
            return (entry: face.entry, rank: familyRank * Self.familyRankStep + face.entry.distance(to: need.style))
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
