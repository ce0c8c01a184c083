import CardPressGeometry
import CardPressSupport

/// Pixels, and the map that leads to them from some other space, such as the canvas or a picture at full size.
package typealias MappedPixmap = (pixmap: Pixmap, map: Affine)

/// A picture that is decoded only if some strip needs it.
package struct Picture: Sendable {
    /// What loading it does.
    package enum Origin: Sendable {
        case bitmap
        /// It decodes a JPEG file. The function gives nil if that cannot be passed on as it is coded.
        case jpeg(@Sendable () throws -> BareJPEG?)
        /// It draws vector art.
        case drawing
        /// It paints a whole card, which decodes pictures of its own. It is shown once, so it is not kept.
        case card
    }

    /// Pictures with equal digests have equal pixels.
    package let digest: Digest
    package let width: Int
    package let height: Int
    /// False when it may have transparency.
    package let isOpaque: Bool
    /// The largest power of two by which its decoder can shrink it.
    package let mostReduction: Int
    /// Gives the pixels, shrunk by a power of two, and the map from the full picture's pixels to theirs.
    package let load: @Sendable (_ reduction: Int) throws -> MappedPixmap
    /// It takes no part in `digest`, so every way of showing a picture shares its decoded pixels.
    package var sampling: Sampling = Sampling()
    package let origin: Origin

    package init(
        digest: Digest,
        width: Int,
        height: Int,
        isOpaque: Bool,
        mostReduction: Int,
        origin: Origin = .bitmap,
        load: @escaping @Sendable (Int) throws -> MappedPixmap
    ) {
        self.digest = digest
        self.width = width
        self.height = height
        self.isOpaque = isOpaque
        self.mostReduction = mostReduction
        self.origin = origin
        self.load = load
    }

    package var size: Point { Point(Double(width), Double(height)) }

    /// The memory that it takes when it is decoded at full size.
    package var decodedBytes: Int { width * height * Pixmap.bytesPerPixel }
}

/// A JPEG file with no metadata, which any reader decodes.
package struct BareJPEG: Sendable {
    package let bytes: [UInt8]
    package let isGrey: Bool
    /// The ICC profile that it had, unless that changes nothing.
    package let profile: [UInt8]?

    package init(bytes: [UInt8], isGrey: Bool, profile: [UInt8]?) {
        self.bytes = bytes
        self.isGrey = isGrey
        self.profile = profile
    }
}

/// A picture, and the map from its pixels to where it is shown.
package struct PlacedPicture: Sendable {
    package let picture: Picture
    package let map: Affine

    package init(_ picture: Picture, map: Affine) {
        self.picture = picture
        self.map = map
    }
}

/// Which of a picture's pixels give the colour at a point.
package struct Sampling: Sendable, Equatable, Digestible {
    /// The part that is used, as if there were no more of the picture. It lies within the picture and is not empty.
    package var window: PixelRect?
    /// Whether the picture repeats beyond its edges. Otherwise its edge pixels go on.
    package var repeats: Bool = false
    /// Whether the nearest pixel is taken alone, and not mixed with its neighbours.
    package var isSharp: Bool = false

    package init() {}

    package func add(to digest: inout Digest.Builder) {
        digest.add(window ?? .empty)
        digest.add(repeats)
        digest.add(isSharp)
    }
}
