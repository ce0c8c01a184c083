import CardPressGeometry
import CardPressPDF

/// One piece of paper with cards of one size: the page of their fronts, and the page of their backs.
/// Lengths are in points.
struct Leaf {
    /// How far a back may pass its share of the paper, so that no white shows between neighbours.
    private static let backOverlap = 0.25

    private let cards: [Cell]
    private let options: PrintOptions
    private let imposition: Imposition
    /// The trimmed card within each cell.
    private let trim: Rect

    /// There must be a card, and no more than the paper holds. The first one sets the size of the cells.
    init(_ cards: [Cell], options: PrintOptions) throws {
        self.cards = cards
        self.options = options
        imposition = try options.imposition(for: cards[0].front.size)
        trim = cards[0].front.trim
    }

    /// A print shop is told where to cut by the page's trim box, and anyone else by crop marks.
    var frontPage: PDFWriter.Page {
        var page = fronts
        if options.isOneCardAPage {
            page.trim = trim
        } else {
            page.hairlines = imposition.cropMarks(count: cards.count, trim: trim)
        }
        return page
    }

    func backPage(turnedOn duplex: PrintOptions.Duplex) -> PDFWriter.Page {
        var page = PDFWriter.Page(size: imposition.page)
        page.cards = backs(areUpsideDown: imposition.tumbles(duplex), reach: options.printedGap / 2) { rect, _ in
            imposition.behind(rect, turnedOn: duplex).mapped(by: Affine(translation: options.printedBackOffset))
        }
        if options.isOneCardAPage { page.trim = imposition.behind(trim, turnedOn: duplex) }
        return page
    }

    /// Each back lies to the right of its front. Folded down the middle of the cell, it turns over like a book's page.
    var foldedPage: PDFWriter.Page {
        let fold = cards[0].front.size.x
        var page = fronts
        let backs = backs(areUpsideDown: false, reach: 0) { rect, cell in
            rect.mapped(by: Affine(scale: [-1, 1], translation: [2 * cell.high.x, 0]))
        }
        page.cards = backs + page.cards

        // With no bleed, the fold is the card's edge, and is not to be cut.
        let frontCuts = [trim.low.x, trim.high.x].filter { fold - $0 > Self.backOverlap }
        let cuts = frontCuts + frontCuts.map { 2 * fold - $0 }
        page.hairlines = imposition.marks(count: cards.count, down: cuts, across: [trim.low.y, trim.high.y])
        page.hairlines += imposition.marks(count: cards.count, down: [fold], across: [], isDashed: true)
        return page
    }

    /// The fronts in their cells, with their cut lines if those are wanted.
    private var fronts: PDFWriter.Page {
        var page = PDFWriter.Page(size: imposition.page)
        for (slot, card) in cards.enumerated() {
            let cell = frontCell(slot)
            let map = Affine(scale: cell.size / card.front.size, translation: cell.low)
            page.cards.append(PDFWriter.PlacedCard(object: card.front.object, map: map))
            guard options.drawsCutLines else { continue }
            page.cutLines.append(card.front.cutLine.mapped(by: Affine(translation: cell.low)))
        }
        return page
    }

    private func frontCell(_ slot: Int) -> Rect {
        let corner = imposition.place(of: slot).low
        return Rect(low: corner, high: corner + cards[0].front.size)
    }

    /// `behind` says where on the page the other side of a part of a front's cell is printed.
    /// A back may pass its cell by `reach`.
    private func backs(
        areUpsideDown: Bool,
        reach: Double,
        behind: (_ part: Rect, _ cell: Rect) -> Rect
    ) -> [PDFWriter.PlacedCard] {
        cards.enumerated().compactMap { slot, card in
            guard let back = card.back else { return nil }

            // The trim boxes are aligned, not the pictures. A spare pixel of bleed lies right and below on both sides
            // of the card, so mirroring the whole picture would shift the cut.
            let cell = frontCell(slot)
            let cut = behind(trim.mapped(by: Affine(translation: cell.low)), cell)

            // A negative scale on both axes is a half turn.
            let fit = (cut.size / back.trim.size).min()
            let scale = areUpsideDown ? -fit : fit
            let map = Affine(scale: Point(repeating: scale), translation: cut.centre - back.trim.centre * scale)

            // A wider bleed than the front's must not reach the neighbours.
            let clip = behind(cell, cell).grown(by: reach + Self.backOverlap)
            return PDFWriter.PlacedCard(object: back.object, map: map, clip: clip)
        }
    }
}

extension Leaf {
    /// One side of a card on paper.
    struct Picture: Sendable {
        /// With the bleed.
        let size: Point
        /// The trimmed card within it.
        let trim: Rect
        /// Where it is cut, within it.
        let cutLine: Path
        /// The number that pages know it by, once the PDF holds it.
        var object = 0
    }

    /// What goes into one cell of the paper, and behind it.
    struct Cell {
        /// When only one side of the paper is printed, this may be a card's back.
        let front: Picture
        let back: Picture?

        /// Cuts run right across the paper, so both the cells and the trimmed cards must agree.
        func hasSameSize(as other: Cell) -> Bool {
            front.size.isAlike(other.front.size) && front.trim.size.isAlike(other.front.trim.size)
        }
    }
}
