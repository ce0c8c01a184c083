import Geometry
import ImageCodecs

/// One piece of paper with cards of one size: the page of their fronts, and the page of their backs.
/// Lengths are in points.
struct Leaf {
    /// How far a back may pass its share of the paper, so that no white shows between neighbours.
    private static let backOverlap = 0.25

    private let cards: [PrintedCard]
    private let options: PrintSheet.Options
    private let imposition: Imposition
    /// The trimmed card within each cell.
    private let trim: Rect

    /// There must be a card, and no more than the paper holds. The first one sets the size of the cells.
    init(_ cards: [PrintedCard], options: PrintSheet.Options) throws {
        self.cards = cards
        self.options = options
        imposition = try options.imposition(for: cards[0].front.size)
        trim = cards[0].front.trim
    }

    /// A print shop is told where to cut by the page's trim box, and anyone else by crop marks.
    var frontPage: PDFWriter.Page {
        var page = PDFWriter.Page(size: imposition.page)
        page.pictures = cards.enumerated().map { slot, card in
            PDFWriter.PlacedPicture(object: card.front.object, place: imposition.place(of: slot))
        }

        if options.isOneCardAPage {
            page.trim = trim
        } else {
            let marks = imposition.cropMarks(count: cards.count, trim: trim)
            page.hairlines = marks.map { PDFWriter.Hairline(from: $0.start, to: $0.end) }
        }
        return page
    }

    func backPage(turnedOn duplex: Imposition.Duplex) -> PDFWriter.Page {
        var page = PDFWriter.Page(size: imposition.page)
        page.pictures = cards.enumerated().compactMap { slot, card in
            card.back.map { picture(of: $0, behind: imposition.place(of: slot), turnedOn: duplex) }
        }
        if options.isOneCardAPage { page.trim = imposition.behind(trim, turnedOn: duplex) }
        return page
    }

    private func picture(
        of back: PrintedCard.Face,
        behind cell: Rect,
        turnedOn duplex: Imposition.Duplex
    ) -> PDFWriter.PlacedPicture {
        // The trim boxes are aligned, not the pictures. A spare pixel of bleed lies right and below on both sides of
        // the card, so mirroring the whole picture would shift the cut.
        let frontCut = trim.mapped(by: Affine(translation: cell.low))
        let cut = imposition.behind(frontCut, turnedOn: duplex)

        // A negative scale on both axes is a half turn.
        let isUpsideDown = imposition.tumbles(duplex)
        let fit = (cut.size / back.trim.size).min()
        let scale = isUpsideDown ? -fit : fit
        let translation = cut.centre - back.trim.centre * scale + options.backOffset
        let place = Rect(high: back.size).mapped(by: Affine(scale: Point(repeating: scale), translation: translation))

        // A wider bleed than the front's must not reach the neighbours.
        let cellWithHalfGap = imposition.behind(cell, turnedOn: duplex).grown(by: options.gap / 2 + Self.backOverlap)
        let clip = cellWithHalfGap.mapped(by: Affine(translation: options.backOffset))

        return PDFWriter.PlacedPicture(object: back.object, place: place, clip: clip, isUpsideDown: isUpsideDown)
    }
}
