import CardPressGeometry
import CardPressModel
import CardPressSupport

/// One side of a card, laid out: a tree of groups, paths, images and text.
///
/// Lengths are in card units, x runs right and y down, and the origin is the centre of the trimmed card.
package struct CardScene: Sendable {
    package let metrics: CardMetrics
    /// It covers the whole picture, bleed included.
    package let background: Paint
    package let edge: CardEdge
    /// From the bottom up.
    package let nodes: [SceneNode]

    package init(metrics: CardMetrics, background: Paint, edge: CardEdge = .rectangle(.zero), nodes: [SceneNode]) {
        self.metrics = metrics
        self.background = background
        self.edge = edge
        self.nodes = nodes
    }

    /// Where the card is cut.
    package var cutLine: Outline {
        switch edge {
        case .rectangle(let radii): .rectangle(Rect(centred: metrics.size), cornerRadii: radii)
        case .token(let outline): outline
        }
    }
}

/// The shape of a card once it is cut.
package enum CardEdge: Sendable {
    /// The whole trimmed card, with these radii at its corners.
    case rectangle(Radii)
    case token(Outline)
}

/// Something to draw, in the space of the group that holds it.
package enum SceneNode: Sendable {
    indirect case group(SceneGroup)
    case path(ScenePath)
    case image(SceneImage)
    case text(SceneText)
}

/// A card's measures, in card units: the pixels of its picture at scale 1.
package struct CardMetrics: Sendable {
    package let dpi: Double
    /// The trimmed card, in whole units.
    package let size: Point
    /// The same before rounding, for printing at the true size.
    package let exactSize: Point
    /// On each side.
    package let bleed: Double
    /// The bleed that the background and the art cover. A picture with less than the card's own is cut from a larger one.
    package let artBleed: Double

    /// `bleed` takes the place of the card's own.
    package init(size named: CardSize, dpi: Double, ownBleed: Length, bleed: Length? = nil) throws {
        guard named.width.unit != .percent, named.height.unit != .percent else {
            throw Failure(.invalidValue, "a card's size cannot be a percentage", hint: "use pixels, mm, in or a preset")
        }
        self.dpi = dpi
        exactSize = Point(named.width.inPixels(dpi: dpi, whole: 0), named.height.inPixels(dpi: dpi, whole: 0))
        size = exactSize.rounded(.toNearestOrAwayFromZero)
        self.bleed = (bleed ?? ownBleed).inPixels(dpi: dpi, whole: size.min())
        artBleed = max(self.bleed, min(ownBleed.inPixels(dpi: dpi, whole: size.min()), Double(Limit.canvasSide)))

        guard dpi > 0, all(size .>= 1), self.bleed >= 0 else {
            throw Failure(
                .invalidValue,
                "the card is \(exactSize.x.short(2)) × \(exactSize.y.short(2)) px with a bleed of \(self.bleed.short(2))",
                hint: "make each side at least 1 px")
        }
    }
}
