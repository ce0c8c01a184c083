import CardPressBatch
import CardPressModel
import CardPressPDF
import CardPressRendering
import CardPressSupport

/// A PDF to print and cut. A page is written as soon as it is full, so a deck of any length takes little memory.
struct PrintSheet: Sheet {
    /// The sides that a page may have, in points (ISO 32000-1, C.2).
    static let pageSides: ClosedRange<Double> = 3...14_400

    let draw: @Sendable (inout DeckCard) -> [Side: PrintDrawer.Picture]
    private let path: String
    private let options: PrintOptions
    /// On a print shop's pages, every front is followed by a back if any is.
    private let addsBlankBacks: Bool
    /// Of the paper, if it is printed on both.
    private let printedSides: [Side]
    private let pdf: PDFWriter
    private var hasPicture = false
    private var waiting = WaitingCards<Leaf.Cell> { $0.hasSameSize(as: $1) }

    /// It is written to `path`, unless there is a `file` to take it. `sides` are those that were asked for.
    init(
        path: String, file: (any ByteSink)?, options: PrintOptions, sides: [Side], plan: Plan, engine: RenderEngine,
        rendering: RenderOptions
    ) throws {
        try options.requireAgreement()
        try options.validate()
        let press = try options.cmykProfile.map(PressProfile.init)
        self.path = path
        self.options = options
        printedSides = options.duplex == nil ? Side.allCases : sides
        draw = PrintDrawer(options, sides: printedSides, press: press, engine: engine, rendering: rendering).draw
        addsBlankBacks = options.isOneCardAPage && plan.pictureCount > plan.cardCount
        let title = file == nil && path != FilePath.standardStream ? FilePath.stem(of: path) : "Cards"
        let exchange = press.map { PDFWriter.Exchange(press: $0, title: title) }
        if file == nil { try Files.makeFolder(FilePath.folder(of: path)) }
        pdf = try PDFWriter(file ?? OutputFile(path), exchange: exchange)
    }

    mutating func add(_ card: CardResult<PrintDrawer.Picture>) throws {
        let faces = try card.sides.map { try store($0.picture) }
        if card.copies > 0, card.sides.contains(where: { $0.picture.card != nil }) { hasPicture = true }
        for _ in 0..<card.copies {
            if !options.pairsSides {
                try queueOneAfterAnother(faces)
            } else {
                try queue(Leaf.Cell(front: faces[0], back: faces.dropFirst().first))
            }
        }
    }

    mutating func finish() throws -> [String] {
        for cards in waiting.groups {
            try writePages(of: cards)
        }
        guard hasPicture else { throw Failure.emptySheet }

        let duplex = printedSides.count > 1 ? options.duplex : nil
        try pdf.finish(duplex: duplex.map { $0 == .long ? .longEdge : .shortEdge })
        return [path]
    }

    private func store(_ picture: PrintDrawer.Picture) throws -> Leaf.Picture {
        var stored = picture.measures
        if let card = picture.card { stored.object = try pdf.add(card, scaledBy: picture.toPoints) }
        return stored
    }

    /// Gives each side of a card a cell of its own.
    private mutating func queueOneAfterAnother(_ faces: [Leaf.Picture]) throws {
        var sides: [Leaf.Picture?] = faces
        if addsBlankBacks, faces.count == 1 { sides.append(nil) }
        if options.putsBacksFirst { sides.reverse() }

        for side in sides {
            if let side {
                try queue(Leaf.Cell(front: side, back: nil))
            } else {
                var blank = PDFWriter.Page(size: faces[0].size)
                blank.trim = faces[0].trim
                try pdf.add(blank)
            }
        }
    }

    private mutating func queue(_ card: Leaf.Cell) throws {
        let full = try waiting.add(card) { [options] first in
            try options.imposition(for: first.front.size).capacity
        }
        if let full { try writePages(of: full) }
    }

    private func writePages(of cards: [Leaf.Cell]) throws {
        let leaf = try Leaf(cards, options: options)
        var pages = printedSides.contains(.front) ? [options.folds ? leaf.foldedPage : leaf.frontPage] : []
        if let duplex = options.duplex, printedSides.contains(.back) { pages.append(leaf.backPage(turnedOn: duplex)) }
        for page in options.putsBacksFirst ? pages.reversed() : pages {
            try pdf.add(page)
        }
    }
}
