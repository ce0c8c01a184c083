import CardPressBatch
import CardPressModel

/// The cards of one size and shape that share a sheet of faces, and the two pictures that show them.
struct TabletopPage {
    struct Card: GridCard {
        let summary: CardSummary
        let front: Thumbnail
        let back: Thumbnail?

        func hasSameSize(as other: Card) -> Bool {
            TabletopShape(front) == TabletopShape(other.front)
        }
    }

    /// It shows in empty slots, and so stands for the back of a card that has none.
    private static let plainBack = Color(hex: 0x2B3140)

    let columns: Int
    let rows: Int
    let shape: TabletopShape
    /// Whether the backs differ, so that each needs a slot of its own.
    let hasUniqueBacks: Bool
    private let cards: [Card]

    /// There must be a card, and no more than the grid's capacity.
    init(_ cards: [Card], grid: TabletopGrid) {
        self.cards = cards
        shape = TabletopShape(cards[0].front)
        columns = grid.columns
        rows = grid.rows(for: cards.count)
        hasUniqueBacks = cards.contains { $0.back?.png != cards[0].back?.png }
    }

    var faces: Montage {
        var montage = blank(columns: columns, rows: rows)
        for (slot, card) in cards.enumerated() {
            montage.add(card.front, in: box(of: slot), as: mode)
        }

        // The last slot is what other players see of a card in a hand, so it must give nothing away.
        if let sharedBack { montage.add(sharedBack, in: box(of: columns * rows - 1), as: mode) }
        return montage
    }

    var backs: Montage {
        guard hasUniqueBacks else {
            var montage = blank(columns: 1, rows: 1)
            if let sharedBack { montage.add(sharedBack, in: box(of: 0), as: mode) }
            return montage
        }

        var montage = blank(columns: columns, rows: rows)
        for (slot, card) in cards.enumerated() {
            if let back = card.back { montage.add(back, in: box(of: slot), as: mode) }
        }
        return montage
    }

    /// Nil if the backs differ, or if no card has one.
    private var sharedBack: Thumbnail? { hasUniqueBacks ? nil : cards[0].back }

    /// A token is cropped to its slot. A back of other proportions than its front shows whole.
    private var mode: ImageElement.ContentMode { shape.kind == .roundedRectangle ? .fit : .fill }

    private func blank(columns: Int, rows: Int) -> Montage {
        Montage(width: columns * shape.width, height: rows * shape.height, background: Self.plainBack)
    }

    private func box(of slot: Int) -> Montage.Box {
        Montage.Box(
            x: slot % columns * shape.width, y: slot / columns * shape.height, width: shape.width, height: shape.height)
    }
}
