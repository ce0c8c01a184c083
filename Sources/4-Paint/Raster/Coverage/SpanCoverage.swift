import CardPressGeometry
import CardPressSupport

/// How much of each pixel a figure covers, as spans filed by row.
struct SpanCoverage {
    typealias Row = Coverage.Row

    /// A shorter run is cheaper to blend through the mask, with its neighbours, than to treat on its own.
    private static let shortestSolidRun = 48

    /// Sorted by row.
    private let spans: [Span]
    private let rows: [Row]
    /// The canvas row of `rows[0]`.
    private let top: Int

    /// The spans may overlap, and be in any order.
    init(_ unsorted: [Span], within clip: PixelRect) {
        let sorted = SpansByRow(unsorted, rows: clip.rows)
        top = clip.rows.lowerBound
        spans = sorted.spans
        rows = sorted.spans.withUnsafeBufferPointer { spans in
            (0..<clip.rows.count).map { Self.row(of: sorted.indices(ofRow: $0), in: spans) }
        }
    }

    private static func row(of indices: Range<Int>, in spans: UnsafeBufferPointer<Span>) -> Row {
        guard !indices.isEmpty else { return Row() }
        var left = Int.max
        var right = Int.min
        var solid = 0..<0

        for index in indices {
            let x = Int(spans[index].x)
            let count = Int(spans[index].count)
            left = min(left, x)
            right = max(right, x &+ count)
            if count >= shortestSolidRun, spans[index].cover == Span.fullCover, count > solid.count {
                solid = x..<x &+ count
            }
        }
        return Row(extent: left..<right, solid: solid.isEmpty ? right..<right : solid, spans: indices)
    }

    /// Any row of the canvas may be asked for.
    subscript(y: Int) -> Row {
        rows.indices.contains(y - top) ? rows[y - top] : Row()
    }

    /// Fills `mask`, indexed by column, over the row's extent less its solid run.
    func expand(_ row: Row, into mask: UnsafeMutablePointer<UInt8>) {
        (mask + row.extent.lowerBound).update(repeating: 0, count: row.solid.lowerBound - row.extent.lowerBound)
        (mask + row.solid.upperBound).update(repeating: 0, count: row.extent.upperBound - row.solid.upperBound)

        for span in spans[row.spans] {
            let run = mask + Int(span.x)
            let count = Int(span.count)
            // A lone pixel is not worth a call to memset.
            if count == 1 || span.cover != Span.fullCover {
                var index = 0
                while index < count {
                    run[index] = span.added(to: run[index])
                    index &+= 1
                }
            } else if Int(span.x) != row.solid.lowerBound || count != row.solid.count {
                memset(run, Int32(Span.fullCover), count)
            }
        }
    }
}

/// Spans put in order of row by a counting sort.
private struct SpansByRow {
    let spans: [Span]
    /// For each row, the index after its last span.
    private let ends: [Int]

    /// The spans must lie within `rows`, as they do when the scan converter has clipped them.
    init(_ unsorted: [Span], rows: Range<Int>) {
        let top = rows.lowerBound
        var cursors = [Int](repeating: 0, count: rows.count + 1)

        spans = cursors.withUnsafeMutableBufferPointer { cursors in
            // Each row's count goes in the next row's cursor, so that running totals give where each row starts.
            for span in unsorted {
                cursors[Int(span.y) &- top &+ 1] &+= 1
            }
            for row in 0..<rows.count {
                cursors[row &+ 1] &+= cursors[row]
            }

            // Placing a row's spans moves its cursor from the row's start to its end.
            return [Span](unsafeUninitializedCapacity: unsorted.count) { sorted, count in
                for span in unsorted {
                    let row = Int(span.y) &- top
                    sorted.initializeElement(at: cursors[row], to: span)
                    cursors[row] &+= 1
                }
                count = unsorted.count
            }
        }
        ends = cursors
    }

    /// `row` counts from 0 at the top.
    func indices(ofRow row: Int) -> Range<Int> {
        let start = row == 0 ? 0 : ends[row - 1]
        return start..<ends[row]
    }
}
