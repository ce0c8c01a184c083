import CardPressGeometry
import CardPressSupport

/// What FreeType's time for a path follows: the length of its edges, times how many of them lie in a row.
package enum EdgeDensity {
    /// This takes FreeType up to two seconds. Its covers differ slightly from `AreaAccumulator`'s, so a lower value would
    /// change the pixels of everyday paths, such as a QR code.
    package static let mostForFreeType: Double = 5e7

    package static func of(edgeLength: Double, in size: Point) -> Double {
        edgeLength * min(edgeLength / max(1, size.sum()), max(1, size.x))
    }
}

/// Finds the covers of a path that has too many edges in a row for FreeType.
///
/// FreeType keeps a row's edges in a short list, which it searches for each pixel of each edge. With hundreds of them it
/// takes seconds, and with more it gives up. Here every pixel has a sum of its own. Each edge adds, where it passes, how
/// much more of the pixel it winds round than of the pixel to the left, and a running total along the row gives the
/// covers. The time then follows the length of the edges and the area of the box.
struct AreaAccumulator {
    private static let rowsInBand = 64

    private let box: PixelRect
    private let isEvenOdd: Bool
    /// Those that are not level, measured from the box's top left corner.
    private var edges: [(start: Point, end: Point)] = []

    init(_ path: Path, isEvenOdd: Bool, within box: PixelRect) {
        self.box = box
        self.isEvenOdd = isEvenOdd

        var polygons = Path()
        for line in path.polylines(tolerance: Path.pixelTolerance, isClosed: false) {
            polygons.add(polygon: line.points)
        }
        for line in polygons.confined(to: box.rect).polylines(tolerance: Path.pixelTolerance, isClosed: true) {
            let points = line.points.map { $0 - box.rect.low }
            edges += zip(points, points.dropFirst()).filter { $0.y != $1.y }.map { (start: $0, end: $1) }
        }
    }

    /// Gives each row of the box in turn, with a cover for each of its columns.
    func forEachRow(_ body: (_ y: Int, _ covers: [UInt8]) -> Void) throws {
        let width = box.columns.count
        // An edge on the right side of the box adds to two more columns.
        let rowSize = width + 2
        let sums = UnsafeMutableBufferPointer<Double>.allocate(capacity: rowSize * Self.rowsInBand)
        defer { sums.deallocate() }
        var covers = [UInt8](repeating: 0, count: width)

        for top in stride(from: 0, to: box.rows.count, by: Self.rowsInBand) {
            try Cancellation.check()
            let band = top..<min(top + Self.rowsInBand, box.rows.count)
            func row(_ y: Int) -> UnsafeMutableBufferPointer<Double> {
                UnsafeMutableBufferPointer(rebasing: sums[(y - top) * rowSize..<(y - top + 1) * rowSize])
            }

            sums.initialize(repeating: 0)
            for edge in edges {
                add(from: edge.start, to: edge.end, in: band, to: row)
            }
            for y in band {
                let sums = row(y)
                var winding = 0.0
                for x in 0..<width {
                    winding += sums[x]
                    covers[x] = cover(of: winding)
                }
                body(box.rows.lowerBound + y, covers)
            }
        }
    }

    private func add(
        from start: Point,
        to end: Point,
        in band: Range<Int>,
        to row: (Int) -> UnsafeMutableBufferPointer<Double>
    ) {
        let top = max(min(start.y, end.y), Double(band.lowerBound))
        let bottom = min(max(start.y, end.y), Double(band.upperBound))
        guard top < bottom else { return }

        let width = Double(box.columns.count)
        func x(at y: Double) -> Double {
            min(max(0, start.x + (end.x - start.x) * ((y - start.y) / (end.y - start.y))), width)
        }
        for y in Int(top)..<Int(bottom.rounded(.up)) {
            let upper = max(top, Double(y))
            let lower = min(bottom, Double(y + 1))
            let height = start.y < end.y ? lower - upper : upper - lower
            let (first, second) = (x(at: upper), x(at: lower))
            Self.add(height: height, from: min(first, second), to: max(first, second), into: row(y))
        }
    }

    /// Shares an edge's signed height in one row among the pixels that it crosses there.
    private static func add(
        height: Double,
        from left: Double,
        to right: Double,
        into row: UnsafeMutableBufferPointer<Double>
    ) {
        for x in Int(left)...Int(right) {
            let entry = max(left, Double(x))
            let exit = min(right, Double(x + 1))
            let share = left < right ? height * ((exit - entry) / (right - left)) : height
            let shareToLeft = share * ((entry + exit) / 2 - Double(x))
            row[x] += share - shareToLeft
            row[x + 1] += shareToLeft
        }
    }

    private func cover(of winding: Double) -> UInt8 {
        let inside = isEvenOdd ? winding - 2 * (winding / 2).rounded() : winding
        return UInt8(min(1, abs(inside)) * Double(Span.fullCover) + 0.5)
    }
}
