import CardPressBatch
import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressPDF
import CardPressRendering
import CardPressScene
import CardPressSupport

/// Draws cards for a PDF, and measures them in points.
struct PrintDrawer: Sendable {
    /// One side of a card.
    struct Picture: Sendable {
        let measures: Leaf.Picture
        /// Nil for a side that is not printed, and is only measured.
        let card: PDFCard?
        /// From the card's pixels to the points of `measures`.
        let toPoints: Affine
    }

    private static let leastDPI = 150.0
    /// No card is painted with more pixels than this just to keep its resolution.
    private static let mostEnlargedPixels = 25e6

    private let printing: PrintOptions
    private let sides: [Side]
    private let maker: PDFCardMaker

    /// `sides` are those that are printed.
    init(_ printing: PrintOptions, sides: [Side], press: PressProfile?, engine: RenderEngine, rendering: RenderOptions)
    {
        var options = PDFCardMaker.Options()
        options.flattens = printing.flattens
        options.press = press
        options.quality = printing.quality
        options.showsGuides = rendering.showsGuides
        options.extendsBleed = rendering.extendsBleed

        // Each card has a thread already.
        var coding = rendering
        coding.jobs = 1
        maker = PDFCardMaker(options, painter: engine.painter) { [coding] in try engine.png(of: $0, options: coding) }
        self.printing = printing
        self.sides = sides
    }

    func draw(_ card: inout DeckCard) -> [Side: Picture] {
        card.layOut { options, face in
            keepPrintedBleed(in: &options, of: face)
            keepPrintedResolution(in: &options, of: face)
        }
        if printing.pairsSides, hasBackOfOtherSize(card) {
            let warning = Diagnostic(
                .warning, .invalidValue, "the back has another size than the front, and is scaled to fit it",
                hint: "leave out the back's size, and turn its elements if need be", at: card.result.location)
            card.report([warning])
        }

        let pictures = card.paint { _, side, face in try picture(of: face, isPrinted: sides.contains(side)) }
        for side in Side.allCases {
            guard let coverage = pictures[side]?.card?.inkCoverage else { continue }
            card.noteInk(coverage)
            guard let limit = printing.maxInk, coverage > limit else { continue }
            let error = Diagnostic(
                .error, .tooMuchInk, "the \(side) has \(coverage)% of ink, and \(OptionName.maxInk) allows \(limit)%",
                hint: "use the print service's own profile, or lighten the darkest colours", at: card.result.location)
            card.report([error])
        }
        return card.result.hasFailed ? [:] : pictures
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

    /// Photos are shrunk to the canvas, and flat cards painted on it. So it grows with a card that is enlarged or coarse.
    private func keepPrintedResolution(in options: inout RenderOptions, of card: Card) {
        guard options.size == .scale(1), let metrics = try? CardMetrics(card, bleed: options.bleed) else { return }
        let printedInches = printing.printedSize(of: metrics).x / Length.pointsPerInch
        let wanted = max(metrics.dpi, Self.leastDPI) * printedInches / metrics.exactSize.x

        let size = metrics.size + 2 * metrics.bleed
        let most = min(
            (Self.mostEnlargedPixels / (size.x * size.y)).squareRoot(), Double(Limit.canvasSide / 2) / size.max())
        // A hundredth more is only rounding.
        if min(wanted, most) > 1.01 { options.size = .scale(min(wanted, most)) }
    }

    private func hasBackOfOtherSize(_ card: DeckCard) -> Bool {
        let sizes = card.faces.map { printing.printedSize(of: $0.layout.scene.metrics) }
        return sizes.count == 2 && !sizes[0].isAlike(sizes[1])
    }

    private func picture(of face: LaidOutFace, isPrinted: Bool) throws -> Picture {
        let canvas = face.uprightCanvas.turned(by: face.rotation)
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

        let cutLine = face.scene.cutLine.path.mapped(by: toPoints * canvas.transform)
        let measures = Leaf.Picture(size: size, trim: canvas.trim.mapped(by: toPoints), cutLine: cutLine)

        return Picture(
            measures: measures,
            card: isPrinted
                ? try maker.card(of: face.scene, on: face.uprightCanvas, pointsPerPixel: pointsPerPixel.max()) : nil,
            toPoints: Affine(scale: size / canvas.pixels.rect.size) * canvas.turn)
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
