import CardModel
import Geometry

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
