import Support

/// The fonts that a card can use, in search order: the user's, the bundled ones, the system's.
package final class FontSet: Sendable {
    private let user: [FontEntry]
    private let usesSystem: Bool
    private let named = Monitor<[String: FontEntry?]>([:])
    private let fallbacks = Monitor<[Need: FontEntry?]>([:])

    /// A grapheme cluster that is to be drawn in one font.
    struct Need: Hashable {
        var scalars: [Unicode.Scalar]
        var style: FontStyle
        var language: String
        var wantsColor: Bool
        var isSerif: Bool
    }

    package init(user: [FontEntry], usesSystem: Bool) {
        self.user = user
        self.usesSystem = usesSystem
    }

    package static var libraryVersions: [String: String] {
        ["freetype": Face.version, "harfbuzz": Font.shaperVersion, "icu": TextAnalysis.version]
    }

    package var all: [FontEntry] { user + BundledFonts.all + system }
    package var standard: FontEntry { face(named: "sans-serif") ?? BundledFonts.all[0] }
    private var system: [FontEntry] { usesSystem ? SystemFonts.shared.entries : [] }

    package func face(named name: String) -> FontEntry? {
        remembered(name, in: named) {
            let name = name.folded
            return user.face(named: name) ?? BundledFonts.face(named: name) ?? system.face(named: name)
        }
    }

    /// The member of `entry`'s family that is closest to `style`.
    func relative(of entry: FontEntry, style: FontStyle) -> FontEntry {
        guard style != entry.style else { return entry }
        let pool = entry.source == .system ? system : user + BundledFonts.all
        return ([entry] + pool.filter { $0.foldedFamily == entry.foldedFamily }).closest(to: style) ?? entry
    }

    func fallback(for need: Need) -> FontEntry? {
        remembered(need, in: fallbacks) {
            func serves(_ entry: FontEntry) -> Bool {
                guard let font = try? entry.font() else { return false }
                return need.scalars.allSatisfy(font.has) && (font.hasColor || !need.wantsColor)
            }
            if let own = user.filter(serves).closest(to: need.style) { return own }
            var families = BundledFonts.fallbacks
            if need.wantsColor { families.reverse() } else if need.isSerif { families.swapAt(0, 1) }
            if let bundled = families.lazy.compactMap({ $0.closest(to: need.style) }).first(where: serves) {
                return bundled
            }
            guard usesSystem, !need.wantsColor else { return nil }
            return SystemFonts.shared.face(
                having: need.scalars, style: need.style, language: need.language, isSerif: need.isSerif)
        }
    }

    private func remembered<Key>(_ key: Key, in table: Monitor<[Key: FontEntry?]>, find: () -> FontEntry?) -> FontEntry?
    {
        if let known = table.with({ $0[key] }) { return known }
        let found = find()
        table.with { table in
            if table.count >= 20_000 { table.removeAll() }
            table.updateValue(found, forKey: key)
        }
        return found
    }
}
