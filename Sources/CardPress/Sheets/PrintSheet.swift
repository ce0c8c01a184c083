import CardFormats
import CardModel
import ImageCodecs
import Raster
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
    }

    package struct Piece: Sendable {
        let digest: Digest
        let png: PNG
        /// The picture, and the trimmed card within it.
        let size: Point
        let trim: Rect
    }

    private typealias Placed = (object: Int, size: Point, trim: Rect)

    package let drawer: @Sendable (DeckEntry, Int) -> (CardSummary, [(side: Side, piece: Piece)])
    private let options: Options
    private let path: String
    private var pdf: PDFWriter
    /// Equal pictures are stored once.
    private var stored: [Digest: Int] = [:]
    private var waiting: [(front: Placed, back: Placed?)] = []

    /// The renderer's options put cards on paper.
    package init(path: String, options: Options, sides: [Side], renderer: Renderer) throws {
        (self.options, self.path, pdf) = (options, path, try PDFWriter(OutputFile(path)))
        drawer = { entry, jobs in
            var card = PreparedCard(entry, sides: sides, renderer: renderer)
            let pieces = card.draw { face in
                let metrics = face.layout.metrics
                let natural = metrics.exactSize / metrics.dpi * 72
                // The frame is turned to lie as the card does.
                let frame = options.cardSize.map { ($0.x > $0.y) == (natural.x > natural.y) ? $0 : Point($0.y, $0.x) }
                let perPixel = natural * (frame.map { ($0 / natural).min() } ?? 1) / metrics.trim.size
                let (size, trim) = (
                    metrics.canvas.rect.size * perPixel, metrics.trim.mapped(by: Affine(scale: perPixel))
                )
                if let paper = options.paper {
                    _ = try Imposition(cell: size, paper: paper, margin: options.margin, gap: options.gap)
                }
                guard size.max() <= 14400 else {
                    throw Failure(
                        "the card is larger than a PDF page can be", mend: "give it a printed size with --card-size")
                }
                return (
                    face.side,
                    Piece(
                        digest: face.layout.list.digest, png: try renderer.png(face.layout.list, jobs: jobs),
                        size: size, trim: trim)
                )
            }
            return (card.summary, pieces)
        }
    }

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
            }
        }
    }

    package mutating func finish() throws -> [String] {
        try flush()
        guard pdf.pageCount > 0 else { throw Failure.emptySheet }
        try pdf.finish(duplex: options.duplex.map { $0 == .long ? "DuplexFlipLongEdge" : "DuplexFlipShortEdge" })
        return [path]
    }

    private func imposition(for cell: Point) throws -> Imposition {
        try options.paper.map { try Imposition(cell: cell, paper: $0, margin: options.margin, gap: options.gap) }
            ?? Imposition(cell: cell, paper: cell, margin: 0, gap: 0)
    }

    /// A card of another size starts a new page, since cuts run right across.
    private mutating func queue(_ front: Placed, back: Placed?) throws {
        if let first = waiting.first?.front, first.size != front.size || first.trim != front.trim { try flush() }
        waiting.append((front, back))
        if try waiting.count == imposition(for: front.size).capacity { try flush() }
    }

    private mutating func flush() throws {
        guard let first = waiting.first?.front else { return }
        defer { waiting = [] }
        let grid = try imposition(for: first.size)
        var (fronts, backs) = (PDFWriter.Page(size: grid.page), PDFWriter.Page(size: grid.page))
        fronts.pictures = waiting.enumerated().map { ($1.front.object, grid.place(of: $0), false) }
        if options.paper == nil {
            fronts.trim = first.trim
        } else {
            fronts.hairlines = grid.cropMarks(count: waiting.count, trim: first.trim)
        }
        try pdf.add(fronts)
        guard let duplex = options.duplex else { return }
        backs.trim = fronts.trim.map { grid.behind($0, duplex) }
        for (slot, card) in waiting.enumerated() {
            guard let back = card.back else { continue }
            // It is the cuts that must meet, and an odd bleed is not the same on both sides.
            let cut = grid.behind(first.trim.mapped(by: Affine(shift: grid.place(of: slot).low)), duplex)
            let scale = (cut.size / back.trim.size).min() * (grid.tumbles(duplex) ? -1 : 1)
            let map = Affine(
                scale: Point(repeating: scale), shift: cut.centre - back.trim.centre * scale + options.backOffset)
            backs.pictures.append((back.object, Rect(high: back.size).mapped(by: map), grid.tumbles(duplex)))
        }
        try pdf.add(backs)
    }
}
