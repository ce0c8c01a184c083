import CardPressGeometry

/// What goes into one cell of the paper, and behind it.
struct PrintedCard: GridCard {
    /// A picture that the PDF holds. Lengths are in points.
    struct Face {
        /// The number that pages know it by.
        let object: Int
        /// With the bleed.
        let size: Point
        /// The trimmed card within it.
        let trim: Rect
        /// Where it is cut, within it.
        let cutLine: Path
    }

    /// When only one side of the paper is printed, this may be a card's back.
    let front: Face
    let back: Face?

    /// Cuts run right across the paper, so both the cells and the trimmed cards must agree.
    func hasSameSize(as other: PrintedCard) -> Bool {
        front.size.isAlike(other.front.size) && front.trim.size.isAlike(other.front.trim.size)
    }
}
