import Geometry
import Pixels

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

/// An image whose header has been read. Its pixels are decoded only if a strip needs them.
package struct OpenedImage: Sendable {
    package let picture: Picture
    /// Upright, in its own pixels.
    package let size: Point
    /// From the pixels as they are stored to upright ones, about the picture's centre.
    package let orientation: Affine

    package init(_ picture: Picture, size: Point, orientation: Affine) {
        self.picture = picture
        self.size = size
        self.orientation = orientation
    }
}
