import Batch
import CardModel
import Geometry
import ImageCodecs
import Rendering
import Scene
import Support

/// A PDF to print and cut. Lengths are in points.
package struct PrintSheet: Sheet {
    package struct Options: Sendable {
        /// Nil for one card a page, as print shops want.
        package var paper: Point? = Point(210, 297) / 25.4 * 72
        package var margin: Double = 18
        package var gap: Double = 0
        package var duplex: Imposition.Duplex?
        package var backOffset: Point = .zero
        /// The trimmed size that each card is fitted into.
        package var cardSize: Point?

        package init() {}

        /// Of the trimmed card.
        fileprivate func printedSize(of metrics: CardMetrics) -> Point {
            let natural = metrics.exactSize / metrics.dpi * 72
            // The frame is turned to lie as the card does.
            let frame = cardSize.map { ($0.x > $0.y) == (natural.x > natural.y) ? $0 : Point($0.y, $0.x) }
            return natural * (frame.map { ($0 / natural).min() } ?? 1)
        }

        fileprivate func imposition(for cell: Point) throws -> Imposition {
            try paper.map { try Imposition(cell: cell, paper: $0, margin: margin, gap: gap) }
                ?? Imposition(cell: cell, paper: cell, margin: 0, gap: 0)
        }
    }

    package struct Piece: Sendable {
        let digest: Digest
        let png: PNG
        /// The picture, and the trimmed card within it.
        let size: Point
        let trim: Rect
    }

    private typealias Placed = (object: Int, size: Point, trim: Rect)

    package let drawer: @Sendable (DeckEntry, RenderOptions) -> (CardSummary, [(side: Side, piece: Piece)])
    private let options: Options
    private let path: String
    private var pdf: PDFWriter
    /// Equal pictures are stored once.
    private var stored: [Digest: Int] = [:]
    /// The cards of each size that have not yet filled a page. Cuts run right across, so sizes cannot share one.
    private var waiting: [[(front: Placed, back: Placed?)]] = []
    /// On a print shop's pages, every front is followed by a back if any is.
    private let addsBlankBacks: Bool

    package init(path: String, options: Options, plan: Plan, engine: RenderEngine) throws {
        (self.options, self.path, pdf) = (options, path, try PDFWriter(OutputFile(path)))
        addsBlankBacks = options.paper == nil && plan.pictureCount > plan.cardCount
        drawer = { [sides = plan.selection.sides] entry, rendering in
            var card = PreparedCard(entry, sides: sides, engine: engine, options: rendering) { own, card in
                // A bleed in millimetres or inches is meant on paper, however much the card is scaled.
                guard options.cardSize != nil, let bleed = own.bleed ?? card.bleed, bleed.unit != .pixels,
                    bleed.unit != .percent,
                    let metrics = try? CardMetrics(card, bleed: own.bleed)
                else { return }
                own.bleed = .pixels(
                    metrics.bleed * metrics.exactSize.x / metrics.dpi * 72 / options.printedSize(of: metrics).x)
            }
            let sizes = card.faces.map { options.printedSize(of: $0.layout.scene.metrics) }
            if options.duplex != nil, sizes.count == 2, !Self.areAlike(sizes[0], sizes[1]) {
                card.warn(
                    Failure(
                        "the back has another size than the front, and is scaled to fit it",
                        hint: "leave out the back's size, and turn its elements if need be"))
            }
            let pieces = card.draw { face in
                let metrics = face.layout.scene.metrics
                let canvas = face.layout.drawing.canvas
                let perPixel = options.printedSize(of: metrics) / canvas.trim.size
                let (size, trim) = (
                    canvas.pixels.rect.size * perPixel, canvas.trim.mapped(by: Affine(scale: perPixel))
                )
                _ = try options.imposition(for: size)
                guard size.max() <= 14400 else {
                    throw Failure(
                        "the card is larger than a PDF page can be", hint: "give it a printed size with --card-size")
                }
                return (
                    face.side,
                    Piece(
                        digest: face.layout.drawing.list.digest,
                        png: try engine.png(of: face.layout.drawing, options: rendering),
                        size: size, trim: trim)
                )
            }
            return (card.summary, pieces)
        }
    }

    private static func areAlike(_ a: Point, _ b: Point) -> Bool { abs(a.x - b.x) < 0.05 && abs(a.y - b.y) < 0.05 }

    package mutating func add(_ card: CardSummary, pieces: [(side: Side, piece: Piece)]) throws {
        let placed = try pieces.map { _, piece -> Placed in
            let object = try stored[piece.digest] ?? pdf.add(piece.png)
            stored[piece.digest] = object
            return (object, piece.size, piece.trim)
        }
        for _ in 0..<card.copies {
            if options.duplex != nil {
                try queue(placed[0], back: placed.dropFirst().first)
            } else {
                for side in placed { try queue(side, back: nil) }
                if addsBlankBacks, placed.count == 1 { try pdf.add(PDFWriter.Page(size: placed[0].size)) }
            }
        }
    }

    package mutating func finish() throws -> [String] {
        for cards in waiting { try print(cards) }
        guard pdf.pageCount > 0 else { throw Failure.emptySheet }
        try pdf.finish(duplex: options.duplex.map { $0 == .long ? .longEdge : .shortEdge })
        return [path]
    }

    private mutating func queue(_ front: Placed, back: Placed?) throws {
        let index =
            waiting.firstIndex {
                Self.areAlike($0[0].front.size, front.size) && Self.areAlike($0[0].front.trim.size, front.trim.size)
            } ?? waiting.count
        if index == waiting.count { waiting.append([]) }
        waiting[index].append((front, back))
        if try waiting[index].count == options.imposition(for: waiting[index][0].front.size).capacity {
            try print(waiting.remove(at: index))
        }
    }

    private mutating func print(_ cards: [(front: Placed, back: Placed?)]) throws {
        let first = cards[0].front
        let grid = try options.imposition(for: first.size)
        var (fronts, backs) = (PDFWriter.Page(size: grid.page), PDFWriter.Page(size: grid.page))
        fronts.pictures = cards.enumerated().map { slot, card in
            PDFWriter.PlacedPicture(object: card.front.object, place: grid.place(of: slot))
        }
        if options.paper == nil {
            fronts.trim = first.trim
        } else {
            fronts.hairlines = grid.cropMarks(count: cards.count, trim: first.trim).map { mark in
                PDFWriter.Hairline(from: mark.from, to: mark.to)
            }
        }
        try pdf.add(fronts)
        guard let duplex = options.duplex else { return }
        backs.trim = fronts.trim.map { grid.behind($0, duplex) }
        for (slot, card) in cards.enumerated() {
            guard let back = card.back else { continue }
            // It is the cuts that must meet, and an odd bleed is not the same on both sides.
            let cut = grid.behind(first.trim.mapped(by: Affine(translation: grid.place(of: slot).low)), duplex)
            let scale = (cut.size / back.trim.size).min() * (grid.tumbles(duplex) ? -1 : 1)
            let map = Affine(
                scale: Point(repeating: scale), translation: cut.centre - back.trim.centre * scale + options.backOffset)
            // A wider bleed than the front's must not reach the neighbours.
            let room = grid.behind(grid.place(of: slot), duplex).grown(by: options.gap / 2 + 0.25).mapped(
                by: Affine(translation: options.backOffset))
            backs.pictures.append(
                PDFWriter.PlacedPicture(
                    object: back.object, place: Rect(high: back.size).mapped(by: map), clip: room,
                    isUpsideDown: grid.tumbles(duplex)))
        }
        try pdf.add(backs)
    }
}
