import CardPressGeometry

/// A picture, seen through an outline.
package struct SceneImage: Sendable {
    /// How the picture covers the outline.
    package enum Spread: Sendable {
        case once
        /// It repeats in all directions from where it is placed.
        case tiles
        /// It is cut up, and each piece is stretched on its own. They come row by row from the top left.
        case slices([Slice])
    }

    package struct Slice: Sendable {
        /// A part of the upright picture, taken about its centre.
        package let source: Rect
        /// What it is stretched over, before `placement`.
        package let target: Rect

        package init(source: Rect, target: Rect) {
            self.source = source
            self.target = target
        }
    }

    package let content: OpenedImage
    /// Places the upright picture, taken about its centre.
    package let placement: Affine
    package let outline: Outline
    package var spread: Spread = .once
    /// Whether a bitmap's pixels stay blocks.
    package var isSharp: Bool = false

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
