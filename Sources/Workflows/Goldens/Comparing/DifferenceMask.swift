import CardPressGeometry

/// Which pixels of two bitmaps' overlap differ, leaving out those that a tolerance passes over.
struct DifferenceMask: Sendable {
    let width: Int
    let height: Int
    /// Of the pixels that differ.
    private(set) var count: Int = 0
    /// Around the pixels that differ.
    private(set) var bounds: PixelRect = .empty
    /// Row by row from the top.
    private var differs: [Bool]

    init(_ overlap: Overlap, tolerance: Tolerance) {
        width = overlap.width
        height = overlap.height
        differs = Array(repeating: false, count: width * height)

        let ignored = tolerance.ignoredAreas.map(IgnoredArea.init)
        for y in 0..<height where !overlap.hasSameBytes(inRow: y) {
            compare(row: y, of: overlap, tolerance: tolerance, ignoring: ignored.filter { $0.covers(row: y) })
        }
    }

    /// Whether each pixel of a row differs. The slice's indices do not start at 0.
    func row(_ y: Int) -> ArraySlice<Bool> {
        differs[y * width..<(y + 1) * width]
    }

    /// A pixel outside the overlap has nothing to match, so it differs.
    func differs(x: Int, y: Int) -> Bool {
        x >= width || y >= height || differs[y * width + x]
    }

    /// Whether some pixel of the overlap within `area` differs.
    func differs(in area: PixelRect) -> Bool {
        let part = area.clipped(to: bounds)
        return part.rows.contains { y in
            differs[y * width + part.columns.lowerBound..<y * width + part.columns.upperBound].contains(true)
        }
    }

    private mutating func compare(row y: Int, of overlap: Overlap, tolerance: Tolerance, ignoring: [IgnoredArea]) {
        var left = width
        var right = 0
        for x in 0..<width where overlap.distance(x: x, y: y) > tolerance.threshold {
            if ignoring.contains(where: { $0.covers(column: x) }) { continue }
            if tolerance.ignoresAntialiasing, overlap.isAntialiasing(x: x, y: y) { continue }

            differs[y * width + x] = true
            count += 1
            left = min(left, x)
            right = x + 1
        }
        if left < right { bounds = bounds.union(PixelRect(columns: left..<right, rows: y..<y + 1)) }
    }
}

/// One of `Tolerance.ignoredAreas`. Its numbers may be any at all, so no far edge is worked out: that could overflow.
private struct IgnoredArea {
    private let left: Int
    private let top: Int
    private let width: Int
    private let height: Int

    init(_ numbers: SIMD4<Int>) {
        left = numbers[0]
        top = numbers[1]
        width = numbers[2]
        height = numbers[3]
    }

    func covers(row y: Int) -> Bool { y >= top && y &- top < height }
    func covers(column x: Int) -> Bool { x >= left && x &- left < width }
}
