import CardPressBatch
import CardPressDrawing
import CardPressEncoders
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressScene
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
    private var pdf: PDFWriter
    /// The PDF's object for each picture, so that equal pictures are stored once.
    private var objects: [Digest: Int] = [:]
    private var waiting = WaitingCards<Leaf.Cell> { $0.hasSameSize(as: $1) }

    /// It is written to `path`, unless there is a `file` to take it.
    init(path: String, file: (any ByteSink)?, options: PrintOptions, plan: Plan) throws {
        try options.requireAgreement()
        try options.validate()
        let press = try options.cmykProfile.map(PressProfile.init)
        self.path = path
        self.options = options
        draw = PrintDrawer(printing: options, press: press).draw
        addsBlankBacks = options.isOneCardAPage && plan.pictureCount > plan.cardCount
        let title = file == nil && path != FilePath.standardStream ? FilePath.stem(of: path) : "Cards"
        let exchange = press.map { PDFWriter.Exchange(press: $0, title: title) }
        if file == nil { try Files.makeFolder(FilePath.folder(of: path)) }
        pdf = try PDFWriter(file ?? OutputFile(path), exchange: exchange)
    }

    mutating func add(_ card: CardResult<PrintDrawer.Picture>) throws {
        let faces = try card.sides.map { try store($0.picture) }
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
        guard pdf.pageCount > 0 else { throw Failure.emptySheet }

        try pdf.finish(duplex: options.duplex.map { $0 == .long ? .longEdge : .shortEdge })
        return [path]
    }

    private mutating func store(_ picture: PrintDrawer.Picture) throws -> Leaf.Picture {
        var stored = picture.measures
        stored.object = try objects[stored.digest] ?? pdf.add(picture.compressed)
        objects[stored.digest] = stored.object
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

    private mutating func writePages(of cards: [Leaf.Cell]) throws {
        let leaf = try Leaf(cards, options: options)
        var pages = [options.folds ? leaf.foldedPage : leaf.frontPage]
        if let duplex = options.duplex { pages.append(leaf.backPage(turnedOn: duplex)) }
        for page in options.putsBacksFirst ? pages.reversed() : pages {
            try pdf.add(page)
        }
    }
}

/// Draws cards for a PDF, and measures them in points.
struct PrintDrawer: Sendable {
    /// One side of a card, with its pixels compressed as a PDF holds them.
    typealias Picture = (measures: Leaf.Picture, compressed: PDFPicture)

    let printing: PrintOptions
    let press: PressProfile?
    /// A back that many cards share is compressed once.
    private let pictures = Cache<PDFPicture>(bytes: 16 << 20, entries: 16, size: \.byteCount)

    func draw(_ card: inout DeckCard) -> [Side: Picture] {
        card.layOut(adjust: keepPrintedBleed)
        if printing.pairsSides, hasBackOfOtherSize(card) {
            let warning = Diagnostic(
                .warning, .invalidValue, "the back has another size than the front, and is scaled to fit it",
                hint: "leave out the back's size, and turn its elements if need be", at: card.result.location)
            card.report([warning])
        }
        return card.paint { card, _, face in try picture(of: face, engine: card.engine, options: card.options) }
    }

    /// A bleed in millimetres or inches is meant on paper, however much the card is scaled.
    private func keepPrintedBleed(in options: inout RenderOptions, of card: Card) {
        let bleed = options.bleed ?? card.bleed
        guard printing.cardSize != nil, bleed.isPhysical else { return }
        // Layout reports a card that cannot be measured.
        guard let metrics = try? CardMetrics(card, bleed: options.bleed) else { return }

        // The card is printed at its printed width over its natural width, so the bleed is scaled by the inverse.
        let bleedTimesNaturalWidth = metrics.bleed * metrics.exactSize.x / metrics.dpi * Length.pointsPerInch
        options.bleed = .pixels(bleedTimesNaturalWidth / printing.printedSize(of: metrics).x)
    }

    private func hasBackOfOtherSize(_ card: DeckCard) -> Bool {
        let sizes = card.faces.map { printing.printedSize(of: $0.layout.scene.metrics) }
        return sizes.count == 2 && !sizes[0].isAlike(sizes[1])
    }

    private func picture(of face: LaidOutFace, engine: RenderEngine, options: RenderOptions) throws -> Picture {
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
        let cutLine = face.scene.cutLine.path.mapped(by: toPoints * canvas.transform)
        return (
            Leaf.Picture(digest: digest, size: size, trim: canvas.trim.mapped(by: toPoints), cutLine: cutLine),
            compressed
        )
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
