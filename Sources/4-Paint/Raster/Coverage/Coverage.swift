import Geometry
import Support

/// How much of each pixel a figure covers, as spans filed by row.
struct Coverage {
    struct Row {
        /// Every pixel with any coverage.
        var extent: Range<Int> = 0..<0
        /// The longest run that one span covers fully.
        var solid: Range<Int> = 0..<0
        fileprivate var spans: Range<Int> = 0..<0
    }

    private var spans: [Span] = []
    private var rows: [Row]
    private let top: Int

    init(_ figure: Figure, within clip: PixelRect) throws {
        var found: [Span] = []
        for piece in figure.pieces
        where piece.outline.path.bounds.mapped(by: piece.map).grown(by: figure.strokeRadius).meets(clip.rect) {
            if found.count > max(1 << 18, 2 * clip.area) { found = Self.merged(found, within: clip) }
            let path = piece.outline.path.mapped(by: piece.map)
            if figure.isFilled { try ScanConverter.fill(path, within: clip, into: &found) }
            guard figure.strokeRadius > 0.01 else { continue }
            try ScanConverter.fill(
                ScanConverter.stroke(path, strokeRadius: figure.strokeRadius, within: clip), within: clip, into: &found)
        }
        top = clip.rows.lowerBound
        (rows, spans) = Self.filed(found, rows: clip.rows)
    }

    /// A counting sort. The spans lie within `range`, as the rasterizer clips them.
    private static func filed(_ found: [Span], rows range: Range<Int>) -> ([Row], [Span]) {
        let (top, height) = (range.lowerBound, range.count)
        var ends = [Int](repeating: 0, count: height + 1)
        let spans = ends.withUnsafeMutableBufferPointer { next in
            for span in found { next[Int(span.y) &- top &+ 1] &+= 1 }
            for index in 0..<height { next[index &+ 1] &+= next[index] }
            return [Span](unsafeUninitializedCapacity: found.count) { spans, count in
                for span in found {
                    let index = Int(span.y) &- top
                    spans.initializeElement(at: next[index], to: span)
                    next[index] &+= 1
                }
                count = found.count
            }
        }
        let rows = spans.withUnsafeBufferPointer { spans in
            (0..<height).map { index in
                let own = (index == 0 ? 0 : ends[index - 1])..<ends[index]
                guard !own.isEmpty else { return Row() }
                var (left, right, solid) = (Int.max, Int.min, 0..<0)
                for place in own {
                    let (x, count) = (Int(spans[place].x), Int(spans[place].count))
                    (left, right) = (min(left, x), max(right, x &+ count))
                    if count >= 48, spans[place].cover == 255, count > solid.count { solid = x..<x &+ count }
                }
                return Row(extent: left..<right, solid: solid.isEmpty ? right..<right : solid, spans: own)
            }
        }
        return (rows, spans)
    }

    /// The same coverage without overlaps, so that glyphs piled on one spot take no more memory than the spot has pixels.
    private static func merged(_ spans: [Span], within clip: PixelRect) -> [Span] {
        let (left, top, width) = (clip.columns.lowerBound, clip.rows.lowerBound, clip.columns.count)
        var (sums, merged) = ([UInt8](repeating: 0, count: clip.area), [Span]())
        for span in spans {
            let start = (Int(span.y) - top) * width + Int(span.x) - left
            for index in start..<start + Int(span.count) {
                sums[index] = UInt8(min(255, Int(sums[index]) + Int(span.cover)))
            }
        }
        for (index, cover) in sums.enumerated() where cover > 0 {
            if index % width > 0, sums[index - 1] == cover {
                merged[merged.count - 1].count += 1
            } else {
                merged.append(
                    Span(x: Int16(left + index % width), y: Int16(top + index / width), count: 1, cover: cover))
            }
        }
        return merged
    }

    subscript(y: Int) -> Row { rows.indices.contains(y - top) ? rows[y - top] : Row() }

    /// Fills `mask`, indexed by column, over the row's extent less its solid run. Overlapping spans add
    /// up, so joined letters show no seam and translucent ones no darker overlap.
    func expand(_ row: Row, into mask: UnsafeMutablePointer<UInt8>) {
        (mask + row.extent.lowerBound).update(repeating: 0, count: row.solid.lowerBound - row.extent.lowerBound)
        (mask + row.solid.upperBound).update(repeating: 0, count: row.extent.upperBound - row.solid.upperBound)
        for span in spans[row.spans] {
            let (run, count) = (mask + Int(span.x), Int(span.count))
            if count == 1 || span.cover != 255 {
                var index = 0
                while index < count {
                    run[index] = UInt8(truncatingIfNeeded: min(255, Int(run[index]) &+ Int(span.cover)))
                    index &+= 1
                }
            } else if Int(span.x) != row.solid.lowerBound || count != row.solid.count {
                memset(run, 255, count)
            }
        }
    }
}
