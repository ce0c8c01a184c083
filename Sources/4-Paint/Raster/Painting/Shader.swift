internal import CardPressCKernels
import CardPressGeometry
import CardPressPixels

/// A brush made ready to give rows of pixels.
enum Shader {
    case color(Pixel)
    case gradient(GradientShader)
    case pixels(PixmapShader)

    /// Writes the pixels of `columns` in canvas row `y`, the first of them at `out`.
    /// A pixel's value depends on its place alone, never on where the run starts.
    func shade(_ out: PixelPointer, columns: Range<Int>, y: Int) {
        // Pixels are sampled at their centres.
        let rowStart = Point(0.5, Double(y) + 0.5)
        switch self {
        case .color(let color): out.update(repeating: color, count: columns.count)
        case .gradient(let gradient): gradient.shade(out, columns: columns, rowStart: rowStart)
        case .pixels(let pixels): pixels.shade(out, columns: columns, rowStart: rowStart)
        }
    }
}

/// Samples a pixmap, which may repeat or keep its pixels sharp.
struct PixmapShader {
    /// If it repeats, its first column and row follow its last, so that samples mix across the seam.
    private let pixmap: Pixmap
    private let canvasToPixels: Affine
    /// From one column's sample to the next.
    private let step: SIMD2<Int>
    private let isSharp: Bool
    /// The size of one tile, as a `SamplePosition`. Nil if it does not repeat.
    private let period: SIMD2<Int>?

    /// The source's map leads from the canvas to the pixels.
    init(_ source: MappedPixmap, sampling: Sampling = Sampling()) throws {
        let size = SIMD2(source.pixmap.width, source.pixmap.height)
        pixmap = sampling.repeats ? try source.pixmap.withWrappedEdge() : source.pixmap
        canvasToPixels = source.map
        step = SamplePosition.step(source.map.xAxis)
        isSharp = sampling.isSharp
        period = sampling.repeats ? size &* SamplePosition.onePixel : nil
    }

    /// `rowStart` is the centre of the row's pixel in column 0.
    func shade(_ out: PixelPointer, columns: Range<Int>, rowStart: Point) {
        var position = SamplePosition.start(canvasToPixels(rowStart)) &+ step &* columns.lowerBound
        guard let period else { return sample(out, count: columns.count, from: position) }

        // Each run stays within one tile.
        var done = 0
        while done < columns.count {
            position = (position % period &+ period) % period
            let across = Self.samplesInTile(from: position.x, step: step.x, period: period.x)
            let down = Self.samplesInTile(from: position.y, step: step.y, period: period.y)
            let count = min(columns.count - done, across, down)
            sample(out + done, count: count, from: position)
            position &+= step &* count
            done += count
        }
    }

    private static func samplesInTile(from position: Int, step: Int, period: Int) -> Int {
        guard step != 0 else { return .max }
        let room = step > 0 ? period - 1 - position : position
        return room / abs(step) + 1
    }

    private func sample(_ out: PixelPointer, count: Int, from start: SIMD2<Int>) {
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

/// A gradient as a table of colours, and the way from a canvas pixel to its place in the table.
package struct GradientShader {
    /// Four entries for each level of a channel, when a gradient runs from black to white.
    private static let tableSize = 1024

    /// Bayer's matrix of 8 × 8, as the biases that stand for a half in rounding.
    private static let ditherSide = 8
    private static let ditherBiases: [UInt8] = (0..<ditherSide * ditherSide).map { place in
        let x = place % ditherSide
        let y = place / ditherSide
        // The lowest bits of the place give the highest of the rank, which keeps near ranks far apart.
        let rank = (0..<3).reduce(0) { rank, bit in rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1 }
        return UInt8(4 * rank + 2)
    }

    /// It has spare entries at its end, since the AVX2 twin reads a vector at a time.
    private let table: [Pixel]
    /// The same before rounding. It is empty unless the gradient is dithered.
    private let exactTable: [WidePixel]
    private let kind: Gradient.Kind
    private let canvasToGradient: Affine

    /// `map` leads from the gradient's own space to the canvas.
    package init(_ gradient: Gradient, placedBy map: Affine) {
        let colors = gradient.table(count: Self.tableSize)
        table = colors.map(\.roundedPixel) + repeatElement(0, count: Kernels.vectorPixels)
        exactTable = gradient.isDithered ? colors : []
        kind = gradient.kind
        canvasToGradient = map.inverse
    }

    /// `rowStart` is the centre of the row's pixel in column 0.
    package func shade(_ out: PixelPointer, columns: Range<Int>, rowStart: Point, kernels: Kernels = .best) {
        let start = canvasToGradient(rowStart)
        if !exactTable.isEmpty {
            let biasRow = Int(rowStart.y.rounded(.down)) & (Self.ditherSide - 1)
            let biases = Array(Self.ditherBiases[(biasRow * Self.ditherSide)...].prefix(Self.ditherSide))
            fill(out, columns: columns, start: start) { entry, x in
                exactTable[entry].pixel(adding: biases[x & (Self.ditherSide - 1)])
            }
        } else if kind == .linear, canvasToGradient.xAxis.x == 0 {
            // A vertical gradient has one colour in a row.
            out.update(repeating: table[entry(at: start.x)], count: columns.count)
        } else {
            let done =
                kernels.usesAVX2 ? cp_gradient(out, columns.lowerBound, columns.count, table, row(from: start)) : 0
            fill(out + done, columns: columns.dropFirst(done), start: start) { entry, _ in table[entry] }
        }
    }

    private func row(from start: Point) -> cp_gradient_row {
        let step = canvasToGradient.xAxis
        return cp_gradient_row(
            start_x: start.x, start_y: start.y, step_x: step.x, step_y: step.y,
            last_entry: Double(Self.tableSize - 1), is_radial: kind == .radial)
    }

    /// `start` is where column 0 lies in the gradient's own space.
    @inline(__always)
    private func fill(_ out: PixelPointer, columns: Range<Int>, start: Point, color: (_ entry: Int, _ x: Int) -> Pixel)
    {
        let step = canvasToGradient.xAxis
        switch kind {
        case .linear:
            for x in columns {
                out[x &- columns.lowerBound] = color(entry(at: start.x + step.x * Double(x)), x)
            }
        case .radial:
            for x in columns {
                let across = start.x + step.x * Double(x)
                let down = start.y + step.y * Double(x)
                out[x &- columns.lowerBound] = color(entry(at: (across * across + down * down).squareRoot()), x)
            }
        }
    }

    /// The nearest one. A position that is not a number gives the first.
    @inline(__always)
    private func entry(at position: Double) -> Int {
        let lastIndex = Double(Self.tableSize - 1)
        let index = position * lastIndex + 0.5
        return Int(index >= 0 ? min(index, lastIndex) : 0)
    }
}
