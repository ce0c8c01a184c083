import CardPressModel
import CardPressSupport

/// The part of a deck that a run takes.
extension Deck.Options {
    private static let tagPrefix = "tag:"

    /// Whether it leaves nothing out.
    package var isWhole: Bool { only.isEmpty && shard == nil && takenSides == Side.allCases }

    /// Each once, and the front first.
    package var takenSides: [Side] { Side.allCases.filter(sides.contains) }

    /// What the picture of one side of a card is called, without the extension.
    func pictureName(of side: Side, ofCard name: String) -> String {
        isShared(side) ? Side.back.rawValue : side.pictureName(ofCard: name)
    }

    func isShared(_ side: Side) -> Bool { sharesBack && side == .back }

    /// `place` counts the selected cards from 0.
    func isInShard(_ place: Int) -> Bool { shard.map { place % $0.count == $0.index - 1 } ?? true }

    /// `names` are those of the card and of its picture, and `number` counts from 1.
    func admits(names: [String], tags: [String], number: Int) -> Bool {
        guard !only.isEmpty else { return true }
        return only.map(\.caseFolded).contains { pattern in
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
