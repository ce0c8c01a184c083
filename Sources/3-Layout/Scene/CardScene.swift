import CardPressGeometry
import CardPressModel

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
