/// A card that can only share a grid with cards of its own size.
protocol GridCard {
    func hasSameSize(as other: Self) -> Bool
}

/// The cards that have not yet filled a grid, grouped by size.
struct WaitingCards<Card: GridCard> {
    /// In the order of their first cards. None is empty.
    private(set) var groups: [[Card]] = []

    /// If the card fills its group, the group is taken out and returned.
    /// `capacity` says how many cards a group holds, going by its first.
    mutating func add(_ card: Card, capacity: (_ first: Card) throws -> Int) rethrows -> [Card]? {
        let index = groups.firstIndex { $0[0].hasSameSize(as: card) } ?? groups.count
        if index == groups.count { groups.append([]) }
        groups[index].append(card)

        guard try groups[index].count == capacity(groups[index][0]) else { return nil }
        return groups.remove(at: index)
    }
}
