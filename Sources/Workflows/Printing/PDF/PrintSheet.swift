import CardPressBatch
import CardPressDrawing
import CardPressEncoders
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressScene
import CardPressSupport

/// A PDF to print and cut. A page is written as soon as it is full, so a deck of any length takes little memory.
package struct PrintSheet: Sheet {
    /// The sides that a page may have, in points (ISO 32000-1, C.2).
    package static let pageSides: ClosedRange<Double> = 3...14_400

    package let drawer: PrintDrawer
    private let path: String
    private let options: PrintOptions
    /// On a print shop's pages, every front is followed by a back if any is.
    private let addsBlankBacks: Bool
    private var pdf: PDFWriter
    /// The PDF's object for each picture, so that equal pictures are stored once.
    private var objects: [Digest: Int] = [:]
    private var waiting = WaitingCards<PrintedCard>()

    /// It is written to `path`, unless there is a `file` to take it.
    package init(path: String, file: (any ByteSink)? = nil, options: PrintOptions, plan: Plan, engine: RenderEngine)
        throws
    {
        let press = try options.cmykProfile.map(PressProfile.init)
        self.path = path
        self.options = options
        drawer = PrintDrawer(sides: plan.selection.takenSides, printing: options, press: press, engine: engine)
        addsBlankBacks = options.isOneCardAPage && plan.pictureCount > plan.cardCount
        let title = file == nil && path != FilePath.standardStream ? FilePath.stem(of: path) : "Cards"
        let exchange = press.map { PDFWriter.Exchange(press: $0, title: title) }
        if file == nil { try Files.makeFolder(FilePath.folder(of: path)) }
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

/// Draws cards for a PDF, and measures them in points.
package struct PrintDrawer: CardDrawer {
    /// One side of a card, compressed as a PDF holds it.
    package struct Picture: Sendable {
        /// Equal for equal pictures.
        let digest: Digest
        let compressed: PDFPicture
        /// With the bleed.
        let size: Point
        /// The trimmed card within it.
        let trim: Rect
        let cutLine: Path
    }

    let sides: [Side]
    let printing: PrintOptions
    let press: PressProfile?
    let engine: RenderEngine
    /// A back that many cards share is compressed once.
    private let pictures = Cache<PDFPicture>(bytes: 16 << 20, entries: 16, size: \.byteCount)

    init(sides: [Side], printing: PrintOptions, press: PressProfile?, engine: RenderEngine) {
        self.sides = sides
        self.printing = printing
        self.press = press
        self.engine = engine
    }

    package func draw(_ entry: DeckEntry, options: RenderOptions) -> DrawnCard<Picture> {
        var card = PreparedCard(entry, sides: sides, engine: engine, options: options, adjust: keepPrintedBleed)
        if printing.pairsSides, hasBackOfOtherSize(card) {
            card.warn(
                Failure(
                    .invalidValue, "the back has another size than the front, and is scaled to fit it",
                    hint: "leave out the back's size, and turn its elements if need be"))
        }
        return DrawnCard(card) { try picture(of: $0.layout, options: options) }
    }

    /// A bleed in millimetres or inches is meant on paper, however much the card is scaled.
    private func keepPrintedBleed(in options: inout RenderOptions, of card: Card) {
        guard printing.cardSize != nil, let bleed = options.bleed ?? card.bleed, bleed.isPhysical else { return }
        // Layout reports a card that cannot be measured.
        guard let metrics = try? CardMetrics(card, bleed: options.bleed) else { return }

        // The card is printed at its printed width over its natural width, so the bleed is scaled by the inverse.
        let bleedTimesNaturalWidth = metrics.bleed * metrics.exactSize.x / metrics.dpi * Length.pointsPerInch
        options.bleed = .pixels(bleedTimesNaturalWidth / printing.printedSize(of: metrics).x)
    }

    private func hasBackOfOtherSize(_ card: PreparedCard) -> Bool {
        let sizes = card.faces.map { printing.printedSize(of: $0.layout.scene.metrics) }
        return sizes.count == 2 && !sizes[0].isAlike(sizes[1])
    }

    private func picture(of face: LaidOutFace, options: RenderOptions) throws -> Picture {
        let canvas = face.drawing.canvas
        let metrics = face.scene.metrics
        let trimSize = printing.printedSize(of: metrics).turned(by: canvas.rotation)
        let pointsPerPixel = trimSize / canvas.trim.size
        var size = canvas.pixels.rect.size * pointsPerPixel
        var corner = canvas.trim.low * pointsPerPixel
        if printing.isOneCardAPage {
            // A print shop measures the page's boxes, so they have the very bleed that was asked for, and not its whole
            // pixels. The picture fills the page, which moves it by less than one of those.
            corner = Point(repeating: metrics.bleed * trimSize.max() / metrics.exactSize.max())
            size = trimSize + 2 * corner
        }
        let toPoints = Affine(scale: pointsPerPixel, translation: corner - canvas.trim.low * pointsPerPixel)
        try requireRoom(for: size)

        let digest = face.drawing.list.digest
        let compressed = try pictures.value(for: digest) {
            try engine.pdfPicture(of: face.drawing, quality: printing.quality, press: press, options: options)
        }
        return Picture(
            digest: digest,
            compressed: compressed,
            size: size,
            trim: canvas.trim.mapped(by: toPoints),
            cutLine: face.scene.cutLine.path.mapped(by: toPoints * canvas.transform))
    }

    /// Found here, a size that is too large fails only its own card, and before that is painted.
    private func requireRoom(for size: Point) throws {
        _ = try printing.imposition(for: size)
        guard size.max() <= PrintSheet.pageSides.upperBound else {
            throw Failure(
                .limitExceeded, "the card is larger than a PDF page can be",
                hint: "give it a printed size with \(OptionName.cardSize)")
        }
    }
}
