import CardPressGeometry
import CardPressSupport

/// Where the pixels of a shrunk copy lie on the picture that it is made from.
struct ShrinkGrid {
    /// From this scale up, sampling the picture itself does not alias visibly.
    private static let leastUnfilteredScale = 0.995
    /// A copy is laid on the canvas's grid only if it is shown larger than this many pixels.
    private static let largestUnalignedSize = 2.0
    /// The offset from the canvas's grid is rounded to this many parts of a pixel, so that copies can be shared.
    private static let phasesPerPixel = 64.0
    /// The pixels along one side of a copy.
    private static let sideLimits = 1...1 << 30

    /// Where the copy's top left corner lies, in the picture's pixels.
    private var origin = Point.zero
    /// How many of the picture's pixels one of the copy's covers.
    private(set) var step = Point.one
    /// In the copy's pixels.
    private var size: Point

    /// Nil if `map`, which leads from the picture to the canvas, shrinks neither axis.
    /// The copy of a picture that `repeats` covers it exactly, in whole pixels.
    init?(pictureSize: Point, placedBy map: Affine, repeats: Bool) {
        let scale = map.scale
        guard scale.min() < Self.leastUnfilteredScale else { return nil }
        size = pictureSize

        // This point of the picture falls on the corner of a canvas pixel.
        let pixelCorner = map.inverse(map.translation.rounded(.down))
        for axis in scale.indices where scale[axis] < Self.leastUnfilteredScale {
            let shownSize = max(1, pictureSize[axis] * scale[axis])
            if !repeats, map.keepsAxes, shownSize > Self.largestUnalignedSize, pixelCorner[axis].isFinite {
                align(axis, to: pixelCorner[axis], scale: scale[axis], shownSize: shownSize)
            } else {
                size[axis] = shownSize.rounded()
                step[axis] = pictureSize[axis] / size[axis]
            }
        }
    }

    /// An upright copy is laid on the canvas's own grid, so that drawing it blurs nothing further.
    private mutating func align(_ axis: Int, to pixelCorner: Double, scale: Double, shownSize: Double) {
        let phase = (pixelCorner * scale * Self.phasesPerPixel).rounded() / Self.phasesPerPixel
        step[axis] = 1 / scale
        origin[axis] = (phase - phase.rounded(.up)) * step[axis]
        size[axis] = (shownSize - origin[axis] * scale - PixelRect.tolerance).rounded(.up)
    }

    var width: Int { Int(size.x, within: Self.sideLimits) }
    var height: Int { Int(size.y, within: Self.sideLimits) }

    /// The map from the copy's pixels to the picture's.
    var toPicture: Affine { Affine(scale: step, translation: origin) }
}
