import CardPressSupport

/// The fonts that a card can use, in search order: the user's, the bundled ones, the system's.
package final class FontSet: Sendable {
    /// What the search for a character's font found.
    struct Fallback {
        let entry: FontEntry?
        /// One of the user's fonts that would have served, if its glyphs could be drawn.
        var passedOver: FontEntry?
    }

    private let user: [FontEntry]
    private let usesSystem: Bool
    private let matches = SearchResults<String, FontMatch?>()
    private let fallbacks = SearchResults<FontNeed, Fallback>()
    /// Each is a loaded font with glyphs of its own, and every card of a deck may ask for another.
    private let instances = Cache<FontEntry>(entries: 32)

    package init(user: [FontEntry], usesSystem: Bool) {
        self.user = user
        self.usesSystem = usesSystem
    }

    /// The versions of the libraries that decide how text looks, by their names.
    package static var libraryVersions: [String: String] {
        ["freetype": FreeTypeFace.version, "harfbuzz": HarfBuzzFont.version, "icu": ICU.version]
    }

    package var all: [FontEntry] { user + BundledFonts.all + system }

    /// The font for text that names none, or one that is unknown.
    package var standard: FontEntry { match(for: "sans-serif")?.entry ?? BundledFonts.all[0] }

    /// Listing the system's fonts is slow, so this is asked for only when no other font serves.
    private var system: [FontEntry] { usesSystem ? SystemFonts.shared.entries : [] }

    /// Letter case, spaces, hyphens and underscores in the name do not matter.
    ///
    /// The very style that it names is looked for everywhere, before another member of the family is settled for.
    package func match(for name: String) -> FontMatch? {
        matches.result(for: name) {
            let folded = name.folded
            let own = user.match(for: folded)
            if own?.isExact == true { return own }
            let bundled = BundledFonts.match(for: folded)
            if bundled?.isExact == true { return bundled }
            let installed = system.match(for: folded)
            return installed?.isExact == true ? installed : own ?? bundled ?? installed
        }
    }

    /// The member of `entry`'s family that is closest to `style`, and of its width.
    func relative(of entry: FontEntry, style: FontStyle, matching: WeightMatching) -> FontEntry {
        guard style != entry.style else { return entry }
        let candidates = entry.source == .system ? system + BundledFonts.all : user + BundledFonts.all
        let family = [entry] + (entry.fileMates + candidates).members(ofFamily: entry.foldedFamily)
        return family.closest(to: style, width: entry.width, matching: matching) ?? entry
    }

    /// A variable font at other coordinates, one for each of its `axes`.
    func instance(of entry: FontEntry, axes: [FreeTypeFace.Axis], at coordinates: [Double]) -> FontEntry {
        guard coordinates != axes.map(\.value) else { return entry }
        // An instance keeps its font alive, so no other font can have that address while the key is in use.
        let key = Digest(combining: Int(bitPattern: ObjectIdentifier(entry)), coordinates)
        return instances.value(for: key) { entry.moved(along: axes, to: coordinates) }
    }

    /// The font for a grapheme cluster that the chosen font cannot draw.
    func fallback(for need: FontNeed) -> Fallback {
        fallbacks.result(for: need) {
            if let own = user.filter(need.isMet).closest(to: need.style) { return Fallback(entry: own) }
            let passedOver = user.first(where: need.isBlank)
            let mayBeInstalled = usesSystem && !need.wantsColor
            let other =
                BundledFonts.fallback(for: need) ?? (mayBeInstalled ? SystemFonts.shared.fallback(for: need) : nil)
            return Fallback(entry: other, passedOver: passedOver)
        }
    }
}

/// Remembers what searches for a font found, even if that was nothing.
private final class SearchResults<Key: Hashable & Sendable, Found: Sendable>: Sendable {
    /// A full table is emptied, which bounds the memory of a long run.
    private static var capacity: Int { 20_000 }

    private let results = Locked<[Key: Found]>([:])

    /// `search` runs outside the lock, since it may open fonts.
    func result(for key: Key, search: () -> Found) -> Found {
        if let known = results.withLock({ $0[key] }) { return known }

        let found = search()
        results.withLock { results in
            if results.count >= Self.capacity { results.removeAll() }
            results.updateValue(found, forKey: key)
        }
        return found
    }
}

/// A grapheme cluster that is to be drawn in one font, and what that font should look like.
struct FontNeed: Hashable {
    let scalars: [Unicode.Scalar]
    let style: FontStyle
    let language: String
    let wantsColor: Bool
    let isSerif: Bool

    /// Opens the font. One that cannot be opened meets no need.
    func isMet(by entry: FontEntry) -> Bool {
        guard let font = try? entry.font() else { return false }
        return font.has(all: scalars) && (font.hasColor || !wantsColor)
    }

    /// Whether the font has a glyph for one of the characters, but nothing that can be drawn for it.
    func isBlank(in entry: FontEntry) -> Bool {
        guard let font = try? entry.font() else { return false }
        return scalars.contains(where: font.lacksArt)
    }
}
