import Geometry
import Support

/// A picture that is decoded only if some strip needs it.
package struct Picture: Sendable {
    package let digest: Digest
    package let width: Int
    package let height: Int
    /// False when it may have transparency.
    package let isOpaque: Bool
    /// The largest power of two by which its decoder can shrink it.
    package let mostReduction: Int
    /// The pixels, shrunk by a power of two, and the map from the full picture's pixels to theirs.
    package let load: @Sendable (_ reduction: Int) throws -> (Pixmap, Affine)

    package init(
        digest: Digest, width: Int, height: Int, isOpaque: Bool, mostReduction: Int,
        load: @escaping @Sendable (Int) throws -> (Pixmap, Affine)
    ) {
        (self.digest, self.width, self.height) = (digest, width, height)
        (self.isOpaque, self.mostReduction, self.load) = (isOpaque, mostReduction, load)
    }

    package var size: Point { Point(Double(width), Double(height)) }
}
