import CardPressGeometry

/// How a deck's cards lie on its sheets, within Tabletop Simulator's limits. Slots count from 0 along each row.
struct TabletopGrid {
    /// The game takes sheets of 2 × 2 to 10 × 7 slots.
    private static let fewestInLine = 2
    private static let mostColumns = 10
    private static let mostRows = 7
    /// The last slot of a sheet is what other players see of a card in a hand.
    private static let hiddenSlots = 1
    /// In pixels.
    private static let widestSheet = 4096
    /// In pixels. It keeps a full sheet within the limits of a canvas.
    private static let tallestCard = 1500

    /// The same on every sheet of faces.
    let columns: Int

    /// A small deck gets fewer columns, and so larger cards.
    init(cardCount: Int) {
        let slots = min(Self.mostColumns * Self.mostRows, cardCount + Self.hiddenSlots)
        let needed = (slots + Self.mostRows - 1) / Self.mostRows
        let ofSquare = Int(Double(slots).squareRoot().rounded(.up))
        columns = max(Self.fewestInLine, needed, min(Self.mostColumns, ofSquare))
    }

    /// How many cards fill a sheet.
    var capacity: Int { columns * Self.mostRows - Self.hiddenSlots }

    /// In pixels.
    var largestCard: Point { Point(Double(Self.widestSheet / columns), Double(Self.tallestCard)) }

    /// Enough for that many cards and the hidden slot.
    func rows(for cardCount: Int) -> Int {
        max(Self.fewestInLine, cardCount / columns + 1)
    }
}
