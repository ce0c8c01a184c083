import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A side's `styles`, with their placeholders parsed.
struct StyleSheet: Sendable {
    struct Style: Sendable {
        let name: String
        let position: JSON.Position
        let members: [TemplateMember]
    }

    /// Whether a placeholder chooses the style of some style.
    let hasVaryingNames: Bool
    private let byName: [String: Style]
    private let byFoldedName: [String: Style]

    /// Of two with one name, the later counts.
    init(_ styles: [Style] = []) {
        hasVaryingNames = styles.contains { $0.members[directive: .style]?.node.isConstant == false }
        byFoldedName = Dictionary(styles.map { ($0.name.caseFolded, $0) }) { _, later in later }
        byName = Dictionary(styles.map { ($0.name, $0) }) { _, later in later }
    }

    /// Letter case aside, unless that tells two styles apart.
    func style(named name: String) throws -> Style {
        if let style = byName[name] ?? byFoldedName[name.caseFolded] { return style }

        let names = byName.keys.sorted()
        let words = name.split { $0 == " " || $0 == "," }.map(String.init)
        let isList = words.allSatisfy { byFoldedName[$0.caseFolded] != nil }
        let guess =
            isList ? "write several as a list, [\(words.map(\.quoted).joinedAsList)]; " : name.guess(among: names)
        let known = names.isEmpty ? #"the card has no "styles""# : "the styles are: " + names.listedBriefly
        throw Failure(.invalidTemplate, "unknown style \(name.quoted)", hint: guess + known)
    }
}
