internal import CardPressCKernels
import CardPressGeometry
import CardPressPixels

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
