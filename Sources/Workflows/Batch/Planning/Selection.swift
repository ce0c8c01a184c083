import CardPressModel
import CardPressSupport

/// The part of a deck that a run takes.
package struct Selection: Sendable {
    /// One of several runs that share a deck, each taking every `count`th card.
    package struct Shard: Sendable {
        /// From 1 to `count`.
        package let index: Int
        package let count: Int

        package init(index: Int, count: Int) {
            self.index = index
            self.count = count
        }

        /// `place` counts the selected cards from 0.
        func takes(_ place: Int) -> Bool { place % count == index - 1 }
    }

    private static let tagPrefix = "tag:"

    /// A card is taken if it meets any: a name with `*` and `?`, a number or a range such as `3-7`, or `tag:NAME`.
    package var patterns: [String] = []
    package var sides: [Side] = Side.allCases
    package var shard: Shard?
    /// Whether all backs are one picture.
    package var sharesBack: Bool = false

    package init() {}

    /// Whether it leaves nothing out.
    package var isWhole: Bool { patterns.isEmpty && shard == nil && sides.count == Side.allCases.count }

    /// What the picture of one side of a card is called, without the extension.
    func pictureName(of side: Side, ofCard name: String) -> String {
        isShared(side) ? Side.back.rawValue : side.pictureName(ofCard: name)
    }

    func isShared(_ side: Side) -> Bool { sharesBack && side == .back }

    /// `names` are those of the card and of its picture, and `number` counts from 1.
    func admits(names: [String], tags: [String], number: Int) -> Bool {
        guard !patterns.isEmpty else { return true }
        return patterns.map(\.caseFolded).contains { pattern in
            if pattern.hasPrefix(Self.tagPrefix) {
                let wanted = pattern.dropFirst(Self.tagPrefix.count).trimmed
                return tags.contains { $0.caseFolded == wanted }
            }
            if Self.range(of: pattern)?.contains(number) == true { return true }
            return names.map(\.caseFolded).contains { $0 == pattern || fnmatch(pattern, $0, 0) == 0 }
        }
    }

    /// From `3` or `3-7`.
    private static func range(of pattern: String) -> ClosedRange<Int>? {
        let ends = pattern.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
        guard ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1], first <= last else { return nil }
        return first...last
    }
}
