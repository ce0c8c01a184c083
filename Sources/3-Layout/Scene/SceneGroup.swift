import CardPressFormats
import CardPressGeometry
import CardPressModel

/// Nodes that are drawn as one. Each element becomes a group.
///
/// The properties from `clips` on act in the order in which they stand here, each on the result of those before it.
package struct SceneGroup: Sendable {
    /// Nil for a group that is only a part of an element.
    package var element: PlacedElement?
    /// From the children's space to the parent's.
    package var transform: Affine = Affine()
    /// From the bottom up.
    package var children: [SceneNode]
    /// Whether the upright paths, images and clips in it have their edges on whole pixels. Text never has.
    /// Nil to do as the group around it does.
    package var snaps: Bool?
    /// Only what lies inside all of these shows.
    package var clips: [Outline] = []
    package var duotone: Effects.Duotone?
    /// Takes the place of the colours, and keeps their alpha. Its bounds are in the children's space.
    package var tint: ScenePaint?
    /// This factor and the next two are those of CSS's filter functions.
    package var saturation: Double = 1
    package var brightness: Double = 1
    package var contrast: Double = 1
    /// The standard deviation of a Gaussian blur.
    package var blur: Double = 0
    /// Its alpha lets the group through. It lies in the children's space.
    package var mask: SceneNode?
    /// The first lies on top.
    package var shadows: [SceneShadow] = []
    package var opacity: Double = 1
    package var blendMode: Effects.BlendMode = .normal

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
