import CardPressGeometry
import CardPressPixels

/// Samples a pixmap, which may repeat or keep its pixels sharp.
struct PixmapShader {
    /// If it repeats, its first column and row follow its last, so that samples mix across the seam.
    private let pixmap: Pixmap
    private let canvasToPixels: Affine
    private let isSharp: Bool
    /// The size of one tile, as a `SamplePosition`. Nil if it does not repeat.
    private let period: SIMD2<Int>?

    /// The source's map leads from the canvas to the pixels.
    init(_ source: MappedPixmap, sampling: Sampling = Sampling()) throws {
        let size = SIMD2(source.pixmap.width, source.pixmap.height)
        pixmap = sampling.repeats ? try source.pixmap.withWrappedEdge() : source.pixmap
        canvasToPixels = source.map
        isSharp = sampling.isSharp
        period = sampling.repeats ? size &* SamplePosition.onePixel : nil
    }

    /// `rowStart` is the centre of the row's pixel in column 0.
    func shade(_ out: PixelPointer, columns: Range<Int>, rowStart: Point) {
        let step = SamplePosition.step(canvasToPixels.xAxis)
        var position = SamplePosition.start(canvasToPixels(rowStart)) &+ step &* columns.lowerBound
        guard let period else { return sample(out, count: columns.count, from: position, step: step) }

        // Each run stays within one tile.
        var done = 0
        while done < columns.count {
            position = (position % period &+ period) % period
            let across = Self.samplesInTile(from: position.x, step: step.x, period: period.x)
            let down = Self.samplesInTile(from: position.y, step: step.y, period: period.y)
            let count = min(columns.count - done, across, down)
            sample(out + done, count: count, from: position, step: step)
            position &+= step &* count
            done += count
        }
    }

    private static func samplesInTile(from position: Int, step: Int, period: Int) -> Int {
        guard step != 0 else { return .max }
        let room = step > 0 ? period - 1 - position : position
        return room / abs(step) + 1
    }

    private func sample(_ out: PixelPointer, count: Int, from start: SIMD2<Int>, step: SIMD2<Int>) {
        if isSharp {
            Kernels.best.sampleNearest(out, count: count, image: pixmap, from: start, step: step)
        } else {
            Kernels.best.sample(out, count: count, image: pixmap, from: start, step: step)
        }
    }
}

extension Pixmap {
    /// A copy that is one pixel wider and higher, where it starts again.
    fileprivate func withWrappedEdge() throws -> Pixmap {
        let wrapped = try Pixmap(width: width + 1, height: height + 1)
        for y in 0...height {
            let source = row(y % height)
            wrapped.row(y).update(from: source, count: width)
            wrapped.row(y)[width] = source[0]
        }
        return wrapped
    }
}
