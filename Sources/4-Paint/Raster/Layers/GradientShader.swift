import Geometry
import Pixels

/// A gradient as a table of colours, and the way from a canvas pixel to its place in the table.
struct GradientShader {
    /// Four entries for each level of a channel, when a gradient runs from black to white.
    private static let tableSize = 1024

    private let table: [Pixel]
    private let kind: Gradient.Kind
    private let canvasToGradient: Affine

    /// `map` leads from the gradient's own space to the canvas.
    init(_ gradient: Gradient, placedBy map: Affine) {
        table = gradient.table(count: Self.tableSize)
        kind = gradient.kind
        canvasToGradient = map.inverse
    }

    /// `rowStart` is the centre of the row's pixel in column 0.
    func shade(_ out: PixelPointer, columns: Range<Int>, rowStart: Point) {
        let start = canvasToGradient(rowStart)
        let step = canvasToGradient.xAxis

        switch kind {
        case .linear where step.x == 0:
            // A vertical gradient has one colour in a row.
            out.update(repeating: color(at: start.x), count: columns.count)
        case .linear:
            for x in columns {
                out[x &- columns.lowerBound] = color(at: start.x + step.x * Double(x))
            }
        case .radial:
            for x in columns {
                let across = start.x + step.x * Double(x)
                let down = start.y + step.y * Double(x)
                out[x &- columns.lowerBound] = color(at: (across * across + down * down).squareRoot())
            }
        }
    }

    /// The nearest entry. A position that is not a number gives the first.
    @inline(__always)
    private func color(at position: Double) -> Pixel {
        let lastIndex = Double(Self.tableSize - 1)
        let index = position * lastIndex + 0.5
        return table[Int(index >= 0 ? min(index, lastIndex) : 0)]
    }
}
