import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Painter {
    /// What a picture's decoded pixels are wanted for.
    private enum DecodedUse {
        /// Strips are painted from them.
        case sampling
        /// They are done with once they are shrunk or found sound.
        case passing
    }

    /// The bytes of decoded pixels that all jobs may hold at once while they shrink them.
    private static let decodingBudget = 512 << 20

    /// Throws if the picture cannot be decoded.
    package func verify(_ picture: Picture) throws {
        try verified.value(for: picture.digest) {
            try withDecoded(picture, reduction: picture.mostReduction, for: .passing) { _ in }
        }
    }

    /// `map` places the whole picture on the canvas.
    func shader(for picture: Picture, placedBy map: Affine) throws -> Shader {
        let sampling = picture.sampling
        let windowMap = sampling.window.map { map * Affine(translation: $0.rect.low) } ?? map
        return .pixels(try PixmapShader(pixels(of: picture, placedBy: windowMap), sampling: sampling))
    }

    /// The pixels to sample for a picture's window that `map` places on the canvas, and the map from the canvas to them.
    /// Enlarging samples the picture itself. Shrinking samples a filtered copy at the size shown.
    private func pixels(of picture: Picture, placedBy map: Affine) throws -> MappedPixmap {
        let sampling = picture.sampling
        let size = sampling.window?.rect.size ?? picture.size
        guard !sampling.isSharp, let grid = ShrinkGrid(pictureSize: size, placedBy: map, repeats: sampling.repeats)
        else {
            let decoded = try withWindow(of: picture, reduction: 1, for: .sampling) { $0 }
            return MappedPixmap(pixmap: decoded.pixmap, map: decoded.map * map.inverse)
        }

        let key = Digest(combining: picture.digest, sampling, grid.toPicture)
        let copy = try pixmaps.value(for: key) {
            // One copy serves many places, so the map that is kept with it is not used.
            MappedPixmap(pixmap: try shrink(picture, onto: grid), map: Affine())
        }
        return MappedPixmap(pixmap: copy.pixmap, map: (map * grid.toPicture).inverse)
    }

    private func shrink(_ picture: Picture, onto grid: ShrinkGrid) throws -> Pixmap {
        // The decoder does as much of the shrinking as it can without going below the size wanted.
        let mostReduction = picture.sampling.window == nil ? picture.mostReduction : 1
        var reduction = 1
        while reduction < mostReduction, Double(reduction * 2) <= grid.step.min() {
            reduction *= 2
        }

        return try withWindow(of: picture, reduction: reduction, for: .passing) { decoded in
            let toDecoded = decoded.map * grid.toPicture
            return try decoded.pixmap.shrunk(
                width: grid.width,
                height: grid.height,
                origin: toDecoded.translation,
                step: toDecoded.scale)
        }
    }

    /// As `withDecoded`, for only the picture's window. With a window, `reduction` must be 1.
    private func withWindow<Result>(
        of picture: Picture,
        reduction: Int,
        for use: DecodedUse,
        _ body: (MappedPixmap) throws -> Result
    ) throws -> Result {
        try withDecoded(picture, reduction: reduction, for: use) { decoded in
            guard let window = picture.sampling.window else { return try body(decoded) }
            return try body(MappedPixmap(pixmap: decoded.pixmap.cropped(to: window), map: Affine()))
        }
    }

    /// Runs `body` on the picture's pixels, with the map to them from the picture at full size.
    /// Jobs wait while others hold too many decoded pixels; one alone may always go on.
    private func withDecoded<Result>(
        _ picture: Picture,
        reduction: Int,
        for use: DecodedUse,
        _ body: (MappedPixmap) throws -> Result
    ) throws -> Result {
        // If it held a share of the budget, the pictures on it might wait for that share for ever.
        if case .card = picture.origin { return try body(picture.load(reduction)) }

        let bytes = picture.decodedBytes / (reduction * reduction)
        bytesBeingDecoded.with(when: { $0 == 0 || $0 + bytes <= Self.decodingBudget }) { $0 += bytes }
        defer { bytesBeingDecoded.with { $0 -= bytes } }

        let key = Digest(combining: picture.digest, reduction)
        let isLarge = bytes > Self.cacheBytes
        let isKept = pictureUses.isShownAgain(picture) || (use == .sampling && !isLarge)
        let cache = isLarge ? largePictures : pixmaps
        let decode = { try picture.load(reduction) }
        return try body(isKept ? cache.value(for: key, make: decode) : cache.find(key) ?? decode())
    }
}

/// Where the pixels of a shrunk copy lie on the picture that it is made from.
private struct ShrinkGrid {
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

/// How many elements have shown each picture, on one card or on several.
///
/// A picture that is shrunk or very large stays decoded only once it is shown again. A deck in which each card has a
/// photo of its own then holds none longer than it takes to shrink it.
final class PictureUses: Sendable {
    private static let mostRemembered = 4096

    /// By the pictures' digests.
    private let counts = Locked<[Digest: Int]>([:])

    /// Call for each element that shows a picture, before the first of them is painted.
    func count(_ picture: Picture) {
        counts.withLock { counts in
            if counts.count >= Self.mostRemembered { counts.removeAll() }
            counts[picture.digest, default: 0] += 1
        }
    }

    func isShownAgain(_ picture: Picture) -> Bool {
        counts.withLock { $0[picture.digest, default: 0] > 1 }
    }
}
