import Geometry
import Pixels
import Support

extension Painter {
    private static let decodingBudget = 512 << 20

    /// Throws if the picture cannot be decoded.
    package func verify(_ picture: Picture) throws {
        try withinBudget(picture, reduction: picture.mostReduction) { _ in }
    }

    /// Enlarging samples the picture itself. Shrinking samples a filtered copy at the size shown.
    func shader(for picture: Picture, placedBy map: Affine) throws -> Shader {
        let scale = map.scale
        guard scale.min() < 0.995 else {
            let decoded = try withinBudget(picture, reduction: 1) { $0 }
            return .pixels(decoded.pixmap, decoded.map * map.inverse)
        }
        // An upright copy is laid on the canvas's own grid, so that drawing it blurs nothing further.
        var (origin, step, count) = (Point.zero, Point.one, picture.size)
        let corner = map.inverse(map.translation.rounded(.down))
        for axis in 0..<2 where scale[axis] < 0.995 {
            let shown = max(1, picture.size[axis] * scale[axis])
            count[axis] = shown.rounded()
            step[axis] = picture.size[axis] / count[axis]
            guard map.keepsAxes, shown > 2, corner[axis].isFinite else { continue }
            step[axis] = 1 / scale[axis]
            let phase = (corner[axis] * scale[axis] * 64).rounded() / 64
            origin[axis] = (phase - phase.rounded(.up)) * step[axis]
            count[axis] = (shown - origin[axis] * scale[axis] - 1e-6).rounded(.up)
        }
        let grid = Affine(scale: step, translation: origin)
        let key = Digest {
            $0.add(picture.digest)
            $0.add(grid)
        }
        let copy = try pixmaps.value(for: key) {
            var reduction = 1
            while reduction < picture.mostReduction, Double(reduction * 2) <= step.min() { reduction *= 2 }
            return try withinBudget(picture, reduction: reduction) { decoded in
                let grid = decoded.map * grid
                let (width, height) = (Int(count.x, within: 1...1 << 30), Int(count.y, within: 1...1 << 30))
                return (
                    try decoded.pixmap.shrunk(width: width, height: height, origin: grid.translation, step: grid.scale),
                    Affine()
                )
            }
        }
        return .pixels(copy.pixmap, (map * grid).inverse)
    }

    /// Jobs wait while others hold too many decoded pixels; one alone may always go on.
    private func withinBudget<Result>(
        _ picture: Picture, reduction: Int, _ body: ((pixmap: Pixmap, map: Affine)) throws -> Result
    ) throws -> Result {
        let bytes = picture.width * picture.height * 4 / (reduction * reduction)
        decoding.with(when: { $0 == 0 || $0 + bytes <= Self.decodingBudget }) { $0 += bytes }
        defer { decoding.with { $0 -= bytes } }
        let key = Digest {
            $0.add(picture.digest)
            $0.add(reduction)
        }
        return try body(pixmaps.value(for: key) { try picture.load(reduction) })
    }
}
