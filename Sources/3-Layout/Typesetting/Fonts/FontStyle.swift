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

    /// The word at the end of a folded name that says that the face is slanted.
    static func slantSuffix(of name: String) -> String? {
        ["italic", "oblique"].first(where: name.hasSuffix)
    }
}
