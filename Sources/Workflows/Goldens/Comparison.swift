import CardModel
import Geometry
import Rendering
import Support
import TextFormats

/// Where two bitmaps differ. Alpha counts; the colour under zero alpha does not.
package struct Comparison: Sendable {
    package let expected: Bitmap
    package let actual: Bitmap
    package private(set) var count: Int = 0
    package private(set) var bounds: PixelRect = .empty
    package private(set) var isMatch: Bool = false
    /// What lies under the changed pixels, the most changed first.
    package private(set) var culprits: [String] = []
    /// For each pixel that both have.
    private(set) var differs: [Bool]
    let width: Int
    let height: Int

    package var hasSameSize: Bool { expected.width == actual.width && expected.height == actual.height }
    package var percent: Double { 100 * Double(count) / Double(width * height) }

    /// `layout` is that of the actual picture, if it is a card's.
    package init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance, layout: LaidOutFace? = nil) {
        (self.expected, self.actual) = (expected, actual)
        let isSame = expected.width == actual.width && expected.height == actual.height
        (width, height) =
            isSame
            ? (actual.width, actual.height) : (min(expected.width, actual.width), min(expected.height, actual.height))
        differs = Array(repeating: false, count: width * height)
        for y in 0..<height {
            let isSameRow = expected.rgba.withUnsafeBytes { a in
                actual.rgba.withUnsafeBytes { b in
                    a.baseAddress.flatMap { a in
                        b.baseAddress.map { memcmp(a + y * expected.width * 4, $0 + y * actual.width * 4, width * 4) }
                    } == 0
                }
            }
            guard !isSameRow else { continue }
            let ignored = tolerance.ignoredAreas.filter { y >= $0.y && y &- $0.y < $0.w }
            var (first, last) = (width, -1)
            for x in 0..<width where Self.distance(expected.visible(x, y), actual.visible(x, y)) > tolerance.threshold {
                if ignored.contains(where: { x >= $0.x && x &- $0.x < $0.z })
                    || (tolerance.ignoresAntialiasing && isAntialiasing(x, y))
                {
                    continue
                }
                differs[y * width + x] = true
                (first, last, count) = (min(first, x), x, count + 1)
            }
            if last >= 0 { bounds = bounds.union(PixelRect(columns: first..<last + 1, rows: y..<y + 1)) }
        }
        isMatch = isSame && (count <= max(0, tolerance.maxPixels) || percent <= tolerance.maxPercent)
        if let layout, isSame, !isMatch { culprits = culprits(in: layout) }
    }

    private static func distance(_ a: SIMD4<UInt8>, _ b: SIMD4<UInt8>) -> UInt8 {
        (pointwiseMax(a, b) &- pointwiseMin(a, b)).max()
    }

    /// Each picture's value lies within the range of the other's neighbours, and one of them is a blend of its own.
    /// So a hard edge that moved, or a flat area that changed, still counts.
    private func isAntialiasing(_ x: Int, _ y: Int) -> Bool {
        func range(_ bitmap: Bitmap) -> (low: SIMD4<UInt8>, high: SIMD4<UInt8>, own: SIMD4<UInt8>) {
            var (low, high) = (SIMD4<UInt8>(repeating: 255), SIMD4<UInt8>.zero)
            for row in max(0, y - 1)...min(height - 1, y + 1) {
                for column in max(0, x - 1)...min(width - 1, x + 1) {
                    (low, high) = (
                        pointwiseMin(low, bitmap.visible(column, row)), pointwiseMax(high, bitmap.visible(column, row))
                    )
                }
            }
            return (low, high, bitmap.visible(x, y))
        }
        let (a, b) = (range(expected), range(actual))
        return all(a.own .>= b.low .& a.own .<= b.high .& b.own .>= a.low .& b.own .<= a.high)
            && [a, b].contains { any($0.own .> $0.low .& $0.own .< $0.high) }
    }

    /// As in `1,204 pixels differ (0.05%) in 310×42 at 495,1320, under text "cost"`.
    package var description: String {
        guard hasSameSize else {
            return
                "the size differs: expected \(expected.width)×\(expected.height), got \(actual.width)×\(actual.height)"
        }
        guard count > 0 else { return "no pixel differs" }
        let place =
            "\(bounds.columns.count)×\(bounds.rows.count) at \(bounds.columns.lowerBound),\(bounds.rows.lowerBound)"
        let names =
            culprits.prefix(6).joined(separator: ", ") + (culprits.count > 6 ? " and \(culprits.count - 6) more" : "")
        return
            "\(count.counted("pixel")) differ\(count == 1 ? "s" : "") (\(percent < 0.005 ? "<0.01" : percent.fixed(2))%) in \(place)"
            + (names.isEmpty ? "" : ", under \(names)")
    }

    package var members: [JSON.Member] {
        let box = [bounds.columns.lowerBound, bounds.rows.lowerBound, bounds.columns.count, bounds.rows.count]
        return JSON(object: [
            "differingPixels": JSON(count), "percent": JSON(percent),
            "bounds": count > 0 ? JSON(box.map(JSON.init)) : JSON(.null),
            "expectedSize": JSON([JSON(expected.width), JSON(expected.height)]),
            "actualSize": JSON([JSON(actual.width), JSON(actual.height)]),
            "elements": culprits.json,
        ]).members ?? []
    }

    /// The actual picture as a pale grey PNG, with what differs in red.
    package func picture() throws -> [[UInt8]] {
        var rgba = [UInt8](repeating: 255, count: actual.rgba.count)
        for y in 0..<actual.height {
            for x in 0..<actual.width {
                let (pixel, start) = (SIMD4<Int>(truncatingIfNeeded: actual[x, y]), (y * actual.width + x) * 4)
                let grey = UInt8(255 - (255 - (pixel.x + 2 * pixel.y + pixel.z) / 4) * pixel.w / 1020)
                let isRed = x >= width || y >= height || differs[y * width + x]
                (rgba[start], rgba[start + 1], rgba[start + 2]) = isRed ? (255, 0, 0) : (grey, grey, grey)
            }
        }
        return try Bitmap(width: actual.width, height: actual.height, rgba: rgba).opaquePNG()
    }
}

extension Bitmap {
    fileprivate func visible(_ x: Int, _ y: Int) -> SIMD4<UInt8> { self[x, y].w == 0 ? .zero : self[x, y] }
}
