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
        func decode() throws -> MappedPixmap {
            let (pixmap, map) = try picture.load(reduction)
            return MappedPixmap(pixmap: pixmap, map: map)
        }
        // If it held a share of the budget, the pictures on it might wait for that share for ever.
        guard !picture.isPainted else { return try body(decode()) }

        let bytes = picture.decodedBytes / (reduction * reduction)
        bytesBeingDecoded.with(when: { $0 == 0 || $0 + bytes <= Self.decodingBudget }) { $0 += bytes }
        defer { bytesBeingDecoded.with { $0 -= bytes } }

        let key = Digest(combining: picture.digest, reduction)
        let isLarge = bytes > Self.cacheBytes
        let isKept = showings.isShownAgain(picture) || (use == .sampling && !isLarge)
        let cache = isLarge ? largePictures : pixmaps
        return try body(isKept ? cache.value(for: key, make: decode) : cache.find(key) ?? decode())
    }
}
