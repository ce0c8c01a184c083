import Geometry
import Pixels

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
