/// The font that a name leads to.
package struct FontMatch: Sendable {
    package let entry: FontEntry
    /// False when the name asks for a weight or a slant that the family lacks, and this is the closest that it has.
    package let isExact: Bool
}

/// A weight and a slant.
struct FontStyle: Hashable {
    /// From 100 to 900, as in CSS and in OpenType's `usWeightClass`.
    var weight = FontStyle.regular
    var isItalic = false

    static let regular = 400
    static let medium = 500
    static let semiBold = 600
    static let bold = 700
    static let black = 900
    /// Widths are in per cent of this one, as on the `wdth` axis and in Fontconfig.
    static let normalWidth = 100
}

extension FontStyle {
    /// A weight and what it is called.
    typealias NamedWeight = (name: String, weight: Int)

    /// The nine weights that OpenType's `usWeightClass` names, from light to heavy.
    static let namedWeights: [NamedWeight] = [
        ("Thin", 100),
        ("ExtraLight", 200),
        ("Light", 300),
        ("Regular", regular),
        ("Medium", medium),
        ("SemiBold", semiBold),
        ("Bold", bold),
        ("ExtraBold", 800),
        ("Black", black),
    ]

    /// What else foundries call those weights, folded.
    private static let weightSynonyms: [String: Int] = [
        "hairline": 100,
        "ultralight": 200,
        "": regular,
        "book": regular,
        "roman": regular,
        "normal": regular,
        "demibold": semiBold,
        "ultrabold": 800,
        "heavy": 800,
    ]

    /// From a folded name such as `bolditalic`.
    init?(name: String) {
        let slant = Self.slantSuffix(of: name)
        let weightName = String(name.dropLast(slant?.count ?? 0))
        let named = Self.namedWeights.first { $0.name.lowercased() == weightName }
        guard let weight = named?.weight ?? Self.weightSynonyms[weightName] else { return nil }
        self.init(weight: weight, isItalic: slant != nil)
    }

    /// The word at the end of a folded name that says that the font is slanted.
    static func slantSuffix(of name: String) -> String? {
        ["italic", "oblique"].first(where: name.hasSuffix)
    }
}

/// What is counted against a font that differs from the style that is wanted, besides the gap in weight.
/// Each outweighs all that follow it, which is the order of CSS Fonts 4, section 5.2.
private enum Penalty {
    static let otherWidth = 10_000
    static let otherSlant = 5000
    /// The font is lighter when a bold one is wanted, or heavier when a regular one is.
    static let wrongSideOfWeight = 1000
}

/// How the weight that is wanted was given, which settles the font to take when the family lacks it.
enum WeightMatching {
    /// By a font's name or by a tag. A slightly heavier font is as good as a slightly lighter one.
    case byName
    /// As a number, which is matched just as CSS does it.
    case byNumber
}

extension FontStyle {
    /// Whether CSS tries a font of that weight among the first. For a weight from regular to medium, those are the
    /// heavier ones up to medium; for a lighter one the lighter ones, and for a heavier one the heavier.
    fileprivate func triesFirst(_ other: Int) -> Bool {
        if weight < Self.regular { return other <= weight }
        if weight > Self.medium { return other >= weight }
        return weight <= other && other <= Self.medium
    }

    fileprivate func penalty(forWeight other: Int) -> Int {
        guard !triesFirst(other) else { return 0 }
        let isTriedLast = (Self.regular...Self.medium).contains(weight) && other > Self.medium
        return isTriedLast ? 2 * Penalty.wrongSideOfWeight : Penalty.wrongSideOfWeight
    }
}

extension FontEntry {
    /// A font may be this much heavier than a light or regular weight without penalty, as Medium is than Regular.
    private static let toleratedExtraWeight = 100

    /// Lower is better. As in CSS, bold looks heavier first, and regular lighter.
    func distance(
        to wanted: FontStyle, width wantedWidth: Int = FontStyle.normalWidth, matching: WeightMatching = .byName
    )
        -> Int
    {
        let extraWeight = style.weight - wanted.weight
        let wantsHeavy = wanted.weight > FontStyle.medium
        let isOnWrongSide = wantsHeavy ? extraWeight < 0 : extraWeight > Self.toleratedExtraWeight

        var distance = abs(extraWeight)
        if width != wantedWidth { distance += Penalty.otherWidth }
        if style.isItalic != wanted.isItalic { distance += Penalty.otherSlant }
        switch matching {
        case .byName: distance += isOnWrongSide ? Penalty.wrongSideOfWeight : 0
        case .byNumber: distance += wanted.penalty(forWeight: style.weight)
        }
        return distance
    }
}

extension [FontEntry] {
    /// Of fonts that are equally close, it is the first.
    func closest(to style: FontStyle, width: Int = FontStyle.normalWidth, matching: WeightMatching = .byName)
        -> FontEntry?
    {
        self.min { first, second in
            first.distance(to: style, width: width, matching: matching)
                < second.distance(to: style, width: width, matching: matching)
        }
    }

    func members(ofFamily foldedFamily: String) -> [FontEntry] {
        filter { $0.foldedFamily == foldedFamily }
    }

    /// The font that a folded name means: a family, a PostScript or full name, or a family and a style.
    func match(for name: String) -> FontMatch? {
        let named =
            members(ofFamily: name).closest(to: FontStyle())
            ?? first { $0.foldedPostScriptName == name || $0.foldedFullName == name }
        if let named { return FontMatch(entry: named, isExact: true) }

        for entry in self where name.hasPrefix(entry.foldedFamily) {
            let styleName = String(name.dropFirst(entry.foldedFamily.count))
            guard let style = FontStyle(name: styleName) else { continue }
            let closest = members(ofFamily: entry.foldedFamily).closest(to: style)
            return closest.map { FontMatch(entry: $0, isExact: $0.style == style) }
        }
        return nil
    }
}
