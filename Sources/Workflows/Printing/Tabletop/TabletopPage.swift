import Batch
import CardModel

/// The cards of one size that share a sheet of faces, and the two pictures that show them.
struct TabletopPage {
    struct Card: GridCard {
        let summary: CardSummary
        let front: Thumbnail
        let back: Thumbnail?

        func hasSameSize(as other: Card) -> Bool {
            front.width == other.front.width && front.height == other.front.height
        }
    }

    /// It shows in empty slots, and so stands for the back of a card that has none.
    private static let plainBack = Color(hex: 0x2B3140)

    let columns: Int
    let rows: Int
    /// Whether the backs differ, so that each needs a slot of its own.
    let hasUniqueBacks: Bool
    private let cards: [Card]

    /// There must be a card, and no more than the grid's capacity.
    init(_ cards: [Card], grid: TabletopGrid) {
        self.cards = cards
        columns = grid.columns
        rows = grid.rows(for: cards.count)
        hasUniqueBacks = cards.contains { $0.back?.png != cards[0].back?.png }
    }

    var faces: Montage {
        var montage = blank(columns: columns, rows: rows)
        for (slot, card) in cards.enumerated() {
            montage.add(card.front, in: box(of: slot))
        }

        // The last slot is what other players see of a card in a hand, so it must give nothing away.
        if let sharedBack { montage.add(sharedBack, in: box(of: columns * rows - 1)) }
        return montage
    }

    var backs: Montage {
        guard hasUniqueBacks else {
            var montage = blank(columns: 1, rows: 1)
            if let sharedBack { montage.add(sharedBack, in: box(of: 0)) }
            return montage
        }

        var montage = blank(columns: columns, rows: rows)
        for (slot, card) in cards.enumerated() {
            if let back = card.back { montage.add(back, in: box(of: slot)) }
        }
        return montage
    }

    /// Nil if the backs differ, or if no card has one.
    private var sharedBack: Thumbnail? { hasUniqueBacks ? nil : cards[0].back }

    private var slotWidth: Int { cards[0].front.width }
    private var slotHeight: Int { cards[0].front.height }

    private func blank(columns: Int, rows: Int) -> Montage {
        Montage(width: columns * slotWidth, height: rows * slotHeight, background: Self.plainBack)
    }

    private func box(of slot: Int) -> Montage.Box {
        Montage.Box(x: slot % columns * slotWidth, y: slot / columns * slotHeight, width: slotWidth, height: slotHeight)
    }
}
