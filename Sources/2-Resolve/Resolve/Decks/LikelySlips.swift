import CardPressModel
import CardPressSupport
import CardPressTables

/// A JSON record or a joined row may lack any field, so a misspelt one would only leave a gap, or the wrong language.
/// These are the fields that no placeholder asks for, though one asks for a name that is nearly theirs.
struct LikelySlips: Sendable {
    /// Shorter names are all near one another.
    private static let shortestName = 4

    private let pairs: [(found: String, wanted: String)]

    init(among fieldNames: [String], wanted: Set<String>) {
        // Names that differ in a number are a series, such as "ability 1" and "ability 2".
        func letters(_ name: String) -> String { name.filter { !$0.isNumber }.folded }
        // One that no record has is an error already.
        let candidates = wanted.filter { fieldNames.contains(where: $0.equalsIgnoringCase) }.sorted()
        pairs = fieldNames.compactMap { name in
            guard name.count >= Self.shortestName, !candidates.contains(where: name.equalsIgnoringCase),
                let meant = name.nearest(in: candidates), letters(meant) != letters(name), !meant.contains(".")
            else { return nil }
            return (name, meant)
        }
    }

    /// For each that the row has in the place of the wanted one.
    func warnings(for row: Record) -> [Diagnostic] {
        pairs.filter { row.fields.field(named: $0.found) != nil && row.fields.field(named: $0.wanted) == nil }.map {
            Diagnostic(
                .warning, .unknownField,
                "nothing uses the field \($0.found.quoted), and there is no \($0.wanted.quoted)",
                hint: "did you mean \($0.wanted.quoted)? rename it", at: row.location)
        }
    }
}
