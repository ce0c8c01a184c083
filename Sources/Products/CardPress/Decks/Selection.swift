import CardModel
import Support

/// Which side of a card.
public enum Side: String, Sendable, CaseIterable {
    /// The card itself.
    case front
    /// Its `back`.
    case back

    var suffix: String { self == .back ? "-back" : "" }
}

/// The part of a deck that a run takes.
package struct Selection: Sendable {
    /// A card is taken if it meets any: a name with `*` and `?`, a number or a range such as `3-7`, or `tag:NAME`.
    package var patterns: [String] = []
    package var sides: [Side] = Side.allCases
    /// `index` counts from 1.
    package var shard: (index: Int, count: Int)?

    package init() {}

    func admits(_ card: Card?, name: String, number: Int) -> Bool {
        patterns.isEmpty
            || patterns.contains { pattern in
                let lower = pattern.lowercased()
                if lower.hasPrefix("tag:") {
                    return card?.tags.contains { $0.lowercased() == lower.dropFirst(4).trimmed } == true
                }
                let ends = lower.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
                if ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1], first <= number,
                    number <= last
                {
                    return true
                }
                return [name, card?.name ?? name].contains {
                    $0.lowercased() == lower || fnmatch(lower, $0.lowercased(), 0) == 0
                }
            }
    }
}
