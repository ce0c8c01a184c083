import Geometry

/// A picture, seen through an outline.
package struct SceneImage: Sendable {
    package let content: OpenedImage
    /// Places the upright picture, taken about its centre.
    package let placement: Affine
    package let outline: Outline

    package init(_ image: OpenedImage, placement: Affine, outline: Outline) {
        content = image
        self.placement = placement
        self.outline = outline
    }

    /// The whole picture, stretched over `rect`.
    package init(_ image: OpenedImage, filling rect: Rect) {
        let placement = Affine(scale: rect.size / image.size, translation: rect.centre)
        self.init(image, placement: placement, outline: Outline(rect))
    }
}
