import Support

/// A weight from 100 to 900, and a slant.
package struct FontStyle: Hashable, Sendable {
    package var weight: Int = 400
    package var isItalic: Bool = false

    package init(weight: Int = 400, isItalic: Bool = false) {
        self.weight = weight
        self.isItalic = isItalic
    }

    static let weightNames: [String] = [
        "Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black",
    ]
    private static let otherWeights = [
        "": 400, "book": 400, "roman": 400, "normal": 400, "hairline": 100, "ultralight": 200, "demibold": 600,
        "ultrabold": 800, "heavy": 800,
    ]

    /// From a folded name such as `bolditalic`.
    init?(name: String) {
        let slant = ["italic", "oblique"].first(where: name.hasSuffix)
        let rest = String(name.dropLast(slant?.count ?? 0))
        let named = Self.weightNames.firstIndex { $0.lowercased() == rest }.map { $0 * 100 + 100 }
        guard let weight = named ?? Self.otherWeights[rest] else { return nil }
        self.init(weight: weight, isItalic: slant != nil)
    }
}

/// One face that could be used. Its file is opened only when it is.
package final class FontEntry: Sendable {
    package enum Source: String, Sendable {
        case user, bundled, system
    }

    package struct Names: Sendable {
        package var postScript: String
        package var family: String
        package var style: String
    }

    package let names: Names
    package let source: Source
    /// Nil for a bundled font.
    package let path: String?
    let style: FontStyle
    /// Condensed and expanded faces lose to those of normal width.
    let isNormalWidth: Bool
    let foldedFamily: String
    let foldedNames: [String]
    private let loaded: Lazy<Result<Font, any Error>>

    init(
        _ names: Names, style: FontStyle, isNormalWidth: Bool = true, source: Source, path: String?,
        load: @escaping @Sendable () throws -> Font
    ) {
        (self.names, self.style, self.isNormalWidth, self.source, self.path) = (
            names, style, isNormalWidth, source, path
        )
        foldedFamily = names.family.folded
        foldedNames = [names.postScript.folded, foldedFamily + names.style.folded]
        loaded = Lazy { Result(catching: load) }
    }

    func font() throws -> Font { try loaded().get() }

    /// Lower is better. As in CSS, bold looks heavier first, and regular lighter.
    func distance(to wanted: FontStyle) -> Int {
        let gap = style.weight - wanted.weight
        let isWrongWay = wanted.weight > 500 ? gap < 0 : gap > 100
        return (isNormalWidth ? 0 : 10_000) + (style.isItalic == wanted.isItalic ? 0 : 5000) + abs(gap)
            + (isWrongWay ? 1000 : 0)
    }
}

extension [FontEntry] {
    func closest(to style: FontStyle) -> FontEntry? { self.min { $0.distance(to: style) < $1.distance(to: style) } }

    /// The face that a folded name means: a family, a PostScript or full name, or a family and a style.
    func face(named name: String) -> FontEntry? {
        if let regular = filter({ $0.foldedFamily == name }).closest(to: FontStyle()) { return regular }
        if let exact = first(where: { $0.foldedNames.contains(name) }) { return exact }
        for entry in self where name.hasPrefix(entry.foldedFamily) {
            guard let style = FontStyle(name: String(name.dropFirst(entry.foldedFamily.count))) else { continue }
            return filter { $0.foldedFamily == entry.foldedFamily }.closest(to: style)
        }
        return nil
    }
}
