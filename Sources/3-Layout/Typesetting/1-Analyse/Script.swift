/// A writing system, known by its ISO 15924 tag.
struct Script: Hashable {
    let tag: Tag

    static let latin = Script(tag: Tag("Latn"))
    static let arabic = Script(tag: Tag("Arab"))
    static let syriac = Script(tag: Tag("Syrc"))
    static let devanagari = Script(tag: Tag("Deva"))
    static let bengali = Script(tag: Tag("Beng"))
    static let gurmukhi = Script(tag: Tag("Guru"))

    private static let joining: Set<Script> = [.arabic, .syriac, .devanagari, .bengali, .gurmukhi]

    /// Whether its letters join, so that spacing them out would tear them apart.
    var joinsLetters: Bool { Self.joining.contains(self) }
}
