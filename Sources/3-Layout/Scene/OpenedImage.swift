import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// An image whose size is known. Its pixels are decoded or drawn only if a strip needs them.
package struct OpenedImage: Sendable {
    package enum Content: Sendable {
        /// `orientation` leads from the pixels as they are stored to upright ones, about the picture's centre.
        case bitmap(Picture, orientation: Affine)
        case vector(VectorPicture)
    }

    /// About the most on which a vector image is drawn to be cut up.
    private static let mostSlicedPixels = 16e6

    package let content: Content
    /// Upright, in its own pixels.
    package let size: Point
    /// Set if it only stands for a file that is missing.
    package var placeholder: PlaceholderLabel?

    package init(_ picture: Picture, size: Point, orientation: Affine) {
        content = .bitmap(picture, orientation: orientation)
        self.size = size
    }

    package init(_ vector: VectorPicture) {
        content = .vector(vector)
        size = vector.size
    }

    /// Images with equal digests look the same.
    package var digest: Digest {
        switch content {
        case .bitmap(let picture, _): picture.digest
        case .vector(let vector): vector.digest
        }
    }

    /// The pixels that show it where `placement` puts it, and the map from them to the canvas.
    ///
    /// `placement` leads from the upright image, about its centre, to the canvas. A vector image is drawn for just that
    /// place, and if it is large then only for the part of the canvas that is `visible`. Nil if none of it is.
    package func picture(placedBy placement: Affine, visible: Rect) -> PlacedPicture? {
        switch content {
        case .bitmap(let picture, let orientation): PlacedPicture(picture, map: placement * orientation)
        case .vector(let vector): vector.picture(placedBy: placement * Affine(translation: -size / 2), visible: visible)
        }
    }

    /// As `picture(placedBy:visible:)`, where only `part` of the upright image is wanted. A vector image with filters
    /// is drawn whole, with about `density` pixels for each of its own, and is cut up as a bitmap is.
    package func part(_ part: Rect, placedBy placement: Affine, density: Double, visible: Rect) -> PlacedPicture? {
        if case .vector(let vector) = content, !vector.hasFilters {
            return vector.picture(placedBy: placement * Affine(translation: -size / 2), croppedTo: visible)
        }
        let density = min(density, (Self.mostSlicedPixels / (size.x * size.y)).squareRoot())
        // A whole number keeps the cuts between pixels.
        let whole = wholePicture(sides: size * (density < 1 ? density : density.rounded(.up)))
        var picture = whole.picture
        let window = PixelRect(around: part.mapped(by: whole.map.inverse))
            .clipped(to: PixelRect(width: picture.width, height: picture.height))
        picture.sampling.window = window
        return window.isEmpty ? nil : PlacedPicture(picture, map: placement * whole.map)
    }

    /// A picture that repeats, of which `placement` puts one on the canvas. It may cover only what is `visible`.
    package func tile(placedBy placement: Affine, visible: Rect) -> PlacedPicture {
        if case .vector(let vector) = content,
            let tiles = vector.largeTiles(placedBy: placement * Affine(translation: -size / 2), visible: visible)
        {
            return tiles
        }
        let whole = wholePicture(sides: size * placement.scale)
        var picture = whole.picture
        picture.sampling.repeats = true
        return PlacedPicture(picture, map: placement * whole.map)
    }

    private func wholePicture(sides: Point) -> PlacedPicture {
        let whole = sides.rounded(.toNearestOrEven)
        let range = 1...Limit.canvasSide
        return wholePicture(width: Int(whole.x, within: range), height: Int(whole.y, within: range))
    }

    /// The whole image for showing at about `width` × `height` pixels, as a tile is, and the map from those pixels to
    /// the upright image about its centre. A vector image is drawn upright at that size, or at the largest that a canvas
    /// may have. A bitmap is given as it is stored, since the painter scales it.
    package func wholePicture(width: Int, height: Int) -> PlacedPicture {
        switch content {
        case .bitmap(let picture, let orientation):
            return PlacedPicture(picture, map: orientation)
        case .vector(let vector):
            let picture = vector.picture(width: width, height: height)
            return PlacedPicture(picture, map: Affine(scale: size / picture.size, translation: -size / 2))
        }
    }
}

/// The name of a missing image, to be written in the box that stands for it.
package struct PlaceholderLabel: Sendable {
    /// At its largest.
    package let text: SceneText
    /// Of the text, about whose centre it is shrunk to fit.
    package let bounds: Rect

    package init(text: SceneText, bounds: Rect) {
        self.text = text
        self.bounds = bounds
    }
}
