import CardModel
import Geometry

/// One side of a card, laid out: a tree of groups, paths, images and text.
///
/// Lengths are in card units, x runs right and y down, and the origin is the centre of the trimmed card.
package struct CardScene: Sendable {
    package let metrics: CardMetrics
    /// It covers the whole picture, bleed included.
    package let background: Paint
    /// Of the picture's own corners; 0 if they are square.
    package let cornerRadius: Double
    /// From the bottom up.
    package let nodes: [SceneNode]

    package init(metrics: CardMetrics, background: Paint, cornerRadius: Double = 0, nodes: [SceneNode]) {
        self.metrics = metrics
        self.background = background
        self.cornerRadius = cornerRadius
        self.nodes = nodes
    }
}

/// Something to draw, in the space of the group that holds it.
package enum SceneNode: Sendable {
    indirect case group(SceneGroup)
    case path(ScenePath)
    case image(SceneImage)
    case text(SceneText)
}

/// Nodes that move, are clipped, cast a shadow and fade as one, in that order. Each element becomes a group.
package struct SceneGroup: Sendable {
    /// Nil for a group that is only a part of an element.
    package var element: PlacedElement?
    /// From the children's space to the parent's.
    package var transform: Affine = Affine()
    /// From the bottom up.
    package var children: [SceneNode]
    /// Only what lies inside all of these shows.
    package var clips: [Outline] = []
    package var shadow: SceneShadow?
    package var opacity: Double = 1

    package init(children: [SceneNode]) {
        self.children = children
    }
}

/// A group's silhouette, blurred and drawn under it.
package struct SceneShadow: Sendable {
    package let color: Color
    /// As in CSS: twice the standard deviation.
    package let radius: Double
    /// On the card's axes, however the group is turned.
    package let offset: Point

    package init(color: Color, radius: Double, offset: Point) {
        self.color = color
        self.radius = radius
        self.offset = offset
    }
}
