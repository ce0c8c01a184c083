import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// One side of a card, laid out, with the problems that showed on the way.
package struct CardLayout: Sendable {
    package let scene: CardScene
    /// An element with an error keeps its box and draws nothing.
    package let diagnostics: [Diagnostic]
    package let continuingText: ContinuingText?

    /// Obstacles that still move after so many layouts are taken where they then are.
    private static let mostPasses = 4

    /// `bleedBox` is what art of no size covers. `language` is for texts whose card names none.
    package init(
        _ face: ResolvedFace,
        metrics: CardMetrics,
        bleedBox: Rect,
        assets: any LayoutAssets,
        language: String? = nil,
        textPart: TextPart? = nil
    ) {
        let units = Units(dpi: metrics.dpi, whole: metrics.size)
        let context = LayoutContext(face, units: units, assets: assets, language: language, textPart: textPart)
        self.init(context, metrics: metrics, bleedBox: bleedBox)

        for pass in 1...Self.mostPasses where face.hasAvoidingText {
            let found = Obstacles(in: scene, of: face, units: units)
            guard found != context.obstacles.placed else { break }
            context.obstacles.placed = found
            if pass < Self.mostPasses { context.obstacles.measured = found }
            self = CardLayout(context, metrics: metrics, bleedBox: bleedBox)
        }
    }

    private init(_ context: LayoutContext, metrics: CardMetrics, bleedBox: Rect) {
        let face = context.face
        let units = context.units
        let children = Children(
            face.elements, of: .card(bleedBox: bleedBox), keys: face.card, direction: face.card.direction,
            context: context)

        var diagnostics: [Diagnostic] = []
        var content = children.place(in: Allocation(size: metrics.size), diagnostics: &diagnostics) { overflow in
            face.card.diagnostic(.warning, overflow, key: Arrangement.keys.stack)
        }

        var edge = CardEdge.rectangle(.zero)
        do {
            edge = try Self.edge(of: face, units: units)
        } catch {
            diagnostics.append(face.card.diagnostic(.error, Failure(error), key: Panel.keys.frame))
        }
        let scene = CardScene(metrics: metrics, background: face.card.background, edge: edge, nodes: content.nodes)
        let cutLine = scene.cutLine
        content.spills.reportLosses(outside: cutLine, "off the card", of: face, to: &diagnostics)
        let isToken = if case .token = edge { true } else { false }
        if children.hasText, isToken || cutLine.cutsCorners, !diagnostics.contains(where: { $0.code == .textCut }) {
            var spills = [children.spillOfUnplaced(in: content.nodes)]
            spills.reportLosses(outside: cutLine, "off the card", of: face, to: &diagnostics)
        }
        self.scene = scene
        self.diagnostics = diagnostics
        continuingText = context.continuingText
    }

    private static func edge(of face: ResolvedFace, units: Units) throws -> CardEdge {
        let radii = face.card.cornerRadius.map(units.radii) ?? .zero
        switch face.card.frame ?? .rectangle {
        case .rectangle:
            return .rectangle(radii)
        case .roundedRectangle:
            return .rectangle(radii == .zero ? Edge.standardCornerRadii : radii)
        case let frame:
            let outline = try Edge(frame, radii: nil).outline(size: units.whole)
            guard face.mirrorsFrame else { return .token(outline) }
            return .token(Outline(outline.path.mapped(by: Affine(scale: [-1, 1])), isEvenOdd: outline.isEvenOdd))
        }
    }
}

extension CardMetrics {
    /// `bleed` takes the place of the card's own.
    package init(_ card: Card, bleed: Length? = nil) throws {
        try self.init(size: card.size, dpi: card.dpi, ownBleed: card.bleed, bleed: bleed)
    }
}

/// The images and fonts of one side of a card, loaded before layout starts. Layout opens no file that a card names.
package protocol LayoutAssets: Sendable {
    /// Those that the card's texts may ask for by name.
    var fonts: FontSet { get }

    /// Throws what went wrong in loading it.
    func image(_ reference: ImageReference) throws -> OpenedImage

    /// The picture of a colour glyph, which is a PNG file inside its font.
    func glyphImage(_ bytes: [UInt8], digest: Digest) throws -> OpenedImage

    /// The font that a font file stands for. It throws what went wrong in loading that.
    func font(atPath path: String) throws -> FontEntry
}

/// What is the same for every element of a card.
final class LayoutContext {
    let face: ResolvedFace
    let units: Units
    let assets: any LayoutAssets
    /// For texts whose card names none.
    let language: String?
    /// What the letters on both sides of the card suggest, or else empty.
    let likelyLanguage: String
    let textPart: TextPart?
    /// Those that give texts their heights, and so fix every box, and those that their lines are set among.
    var obstacles = (measured: Obstacles(), placed: Obstacles())
    /// It is noted when it is placed.
    var continuingText: ContinuingText?

    init(_ face: ResolvedFace, units: Units, assets: any LayoutAssets, language: String?, textPart: TextPart?) {
        self.textPart = textPart
        self.face = face
        self.units = units
        self.assets = assets
        self.language = language
        likelyLanguage = StyledText.language(suggestedBy: face.wordsOfCard.flatMap(\.utf16)) ?? ""
    }
}
