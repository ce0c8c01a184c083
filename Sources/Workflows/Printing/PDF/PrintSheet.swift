import CardPressBatch
import CardPressImageCodecs
import CardPressRendering
import CardPressSupport

/// A PDF to print and cut. A page is written as soon as it is full, so a deck of any length takes little memory.
package struct PrintSheet: Sheet {
    /// The sides that a page may have, in points (ISO 32000-1, C.2).
    package static let pageSides: ClosedRange<Double> = 3...14_400

    package let drawer: PrintDrawer
    private let path: String
    private let options: Options
    /// On a print shop's pages, every front is followed by a back if any is.
    private let addsBlankBacks: Bool
    private var pdf: PDFWriter
    /// The PDF's object for each picture, so that equal pictures are stored once.
    private var objects: [Digest: Int] = [:]
    private var waiting = WaitingCards<PrintedCard>()

    /// It is written to `path`, unless there is a `file` to take it.
    package init(path: String, file: (any ByteSink)? = nil, options: Options, plan: Plan, engine: RenderEngine) throws {
        self.path = path
        self.options = options
        drawer = PrintDrawer(sides: plan.selection.sides, printing: options, engine: engine)
        addsBlankBacks = options.isOneCardAPage && plan.pictureCount > plan.cardCount
        let title = file == nil && path != FilePath.standardStream ? FilePath.stem(of: path) : "Cards"
        let exchange = options.press.map { PDFWriter.Exchange(press: $0, title: title) }
        pdf = try PDFWriter(file ?? OutputFile(path), exchange: exchange)
    }

    package mutating func add(_ card: DrawnCard<PrintDrawer.Picture>) throws {
        let faces = try card.faces.map { try store($0.picture) }
        for _ in 0..<card.summary.copies {
            if !options.pairsSides {
                try queueOneAfterAnother(faces)
            } else {
                try queue(PrintedCard(front: faces[0], back: faces.dropFirst().first))
            }
        }
    }

    package mutating func finish() throws -> [String] {
        for cards in waiting.groups {
            try writePages(of: cards)
        }
        guard pdf.pageCount > 0 else { throw Failure.emptySheet }

        try pdf.finish(duplex: options.duplex.map(PDFWriter.Duplex.init))
        return [path]
    }

    private mutating func store(_ picture: PrintDrawer.Picture) throws -> PrintedCard.Face {
        let object = try objects[picture.digest] ?? pdf.add(picture.compressed)
        objects[picture.digest] = object
        return PrintedCard.Face(object: object, size: picture.size, trim: picture.trim, cutLine: picture.cutLine)
    }

    /// Gives each side of a card a cell of its own.
    private mutating func queueOneAfterAnother(_ faces: [PrintedCard.Face]) throws {
        var sides: [PrintedCard.Face?] = faces
        if addsBlankBacks, faces.count == 1 { sides.append(nil) }
        if options.putsBacksFirst { sides.reverse() }

        for side in sides {
            if let side {
                try queue(PrintedCard(front: side, back: nil))
            } else {
                var blank = PDFWriter.Page(size: faces[0].size)
                blank.trim = faces[0].trim
                try pdf.add(blank)
            }
        }
    }

    private mutating func queue(_ card: PrintedCard) throws {
        let full = try waiting.add(card) { [options] first in
            try options.imposition(for: first.front.size).capacity
        }
        if let full { try writePages(of: full) }
    }

    private mutating func writePages(of cards: [PrintedCard]) throws {
        let leaf = try Leaf(cards, options: options)
        var pages = [options.folds ? leaf.foldedPage : leaf.frontPage]
        if let duplex = options.duplex { pages.append(leaf.backPage(turnedOn: duplex)) }
        for page in options.putsBacksFirst ? pages.reversed() : pages {
            try pdf.add(page)
        }
    }
}

extension PDFWriter.Duplex {
    fileprivate init(_ edge: Imposition.Duplex) {
        switch edge {
        case .long: self = .longEdge
        case .short: self = .shortEdge
        }
    }
}
