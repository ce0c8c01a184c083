import CardPressEncoders
import CardPressGeometry
import CardPressModel
import CardPressScene

extension PrintSheet {
    /// The paper, and how cards lie on it. Lengths are in points.
    package struct Options: Sendable {
        private static let a4 = Point(210, 297) / Length.millimetersPerInch * Length.pointsPerInch
        private static let quarterInch = Length.pointsPerInch / 4

        /// Nil for one card a page, as print shops want.
        package var paper: Point? = a4
        /// The least space around the cards.
        package var margin: Double = quarterInch
        /// The space between cards.
        package var gap: Double = 0
        /// Nil to print on one side of the paper.
        package var duplex: Imposition.Duplex?
        /// Shifts the backs right and down, for a printer whose two sides do not meet.
        package var backOffset: Point = .zero
        /// The trimmed size that each card is fitted into.
        package var cardSize: Point?
        /// Whether each back lies to the right of its front, in one cell with it.
        package var folds: Bool = false
        package var putsBacksFirst: Bool = false
        package var drawsCutLines: Bool = false
        /// Nil for lossless pictures.
        package var quality: Int?
        /// Nil for RGB.
        package var press: PressProfile?

        package init() {}

        var isOneCardAPage: Bool { paper == nil }
        var pairsSides: Bool { duplex != nil || folds }

        /// Of the trimmed card.
        func printedSize(of metrics: CardMetrics) -> Point {
            let natural = metrics.exactSize / metrics.dpi * Length.pointsPerInch
            guard let cardSize else { return natural }

            // The frame is turned to lie as the card does.
            let frame = cardSize.isLandscape == natural.isLandscape ? cardSize : cardSize.turned
            return natural * (frame / natural).min()
        }

        /// `card` is the size of a card with its bleed. It throws if the paper is too small for one.
        func imposition(for card: Point) throws -> Imposition {
            let cell = folds ? card * [2, 1] : card
            guard let paper else { return try Imposition(cell: cell, paper: cell, margin: 0, gap: 0) }
            return try Imposition(cell: cell, paper: paper, margin: margin, gap: gap)
        }
    }
}
