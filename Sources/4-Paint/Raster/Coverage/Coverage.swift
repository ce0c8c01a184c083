import CardPressGeometry
import CardPressSupport

/// How much of each pixel a figure covers. Both forms give the same values.
enum Coverage {
    /// For a shape, whose rows have few edges and long runs.
    case spans(SpanCoverage)
    /// For a line of glyphs, which has so many edges that sorting their spans takes longer than finding them.
    case mask(MaskCoverage)

    /// What is covered in one row.
    struct Row {
        /// No column outside it has any coverage.
        var extent: Range<Int> = 0..<0
        /// A run that is covered fully, and so needs no mask. Without one, it is empty and lies at the extent's end.
        var solid: Range<Int> = 0..<0
        /// Indices into the spans, if the coverage has any.
        var spans: Range<Int> = 0..<0
    }

    /// In pixels. Pieces that lie further apart leave a mask mostly empty.
    private static let mostMaskPerPiece = 1 << 15

    init(_ figure: Figure, within clip: PixelRect, glyphs: GlyphCache) throws {
        if !Self.prefersMask(for: figure, within: clip), let spans = try figure.spans(within: clip) {
            self = .spans(SpanCoverage(spans, within: clip))
        } else {
            self = .mask(try MaskCoverage(figure, within: clip, glyphs: glyphs))
        }
    }

    static func prefersMask(for figure: Figure, within clip: PixelRect) -> Bool {
        figure.pieces.count > 1 && clip.area <= figure.pieces.count * mostMaskPerPiece
    }

    var byteCount: Int {
        switch self {
        case .spans(let spans): spans.byteCount
        case .mask(let mask): mask.area.area
        }
    }

    /// Any row of the canvas may be asked for.
    subscript(y: Int) -> Row {
        switch self {
        case .spans(let spans): spans[y]
        case .mask(let mask): mask[y]
        }
    }

    /// The covers of row `y`, indexed by column, over its extent less its solid run. They may be put in `buffer`.
    func covers(of row: Row, y: Int, buffer: UnsafeMutablePointer<UInt8>) -> UnsafePointer<UInt8> {
        switch self {
        case .spans(let spans):
            spans.expand(row, into: buffer)
            return UnsafePointer(buffer)
        case .mask(let mask):
            return UnsafePointer(mask.covers(y: y))
        }
    }
}

extension Figure {
    /// Whether a walk through the paths is to go on.
    enum Walk {
        case goOn
        case stop
    }

    /// A stroke whose radius in pixels is no more than this is not drawn.
    private static let negligibleStrokeRadius = 0.01
    /// Up to this many spans take too little memory to matter.
    private static let spansAlwaysKept = 1 << 18

    /// The spans of every piece's fill and stroke that lie within `clip`. They may overlap, and are in no order.
    /// Nil if there are more of them than of pixels, as when large glyphs are piled on one spot.
    func spans(within clip: PixelRect) throws -> [Span]? {
        let mostSpans = max(Self.spansAlwaysKept, clip.area)
        var spans: [Span] = []
        try forEachPath(within: clip) { path, isEvenOdd in
            try ScanConverter.fill(path, isEvenOdd: isEvenOdd, within: clip, into: &spans)
            return spans.count > mostSpans ? .stop : .goOn
        }
        return spans.count > mostSpans ? nil : spans
    }

    /// The paths, in canvas pixels, whose fills add up to the figure as far as `clip` shows it.
    func forEachPath(within clip: PixelRect, _ body: (Path, _ isEvenOdd: Bool) throws -> Walk) throws {
        let visibleRect = clip.rect
        for piece in pieces where piece.bounds.grown(by: strokeRadius).meets(visibleRect) {
            let path = piece.outline.path.mapped(by: piece.map)
            if isFilled, try body(path, piece.outline.isEvenOdd) == .stop { return }

            guard strokeRadius > Self.negligibleStrokeRadius else { continue }
            for part in ScanConverter.stroke(path, radius: strokeRadius, within: clip) {
                if try body(part, false) == .stop { return }
            }
        }
    }
}

/// A run of pixels in one row with one coverage. Its fields are small because a page of text has very many.
struct Span {
    /// The coverage of a pixel that lies wholly inside a figure.
    static let fullCover: UInt8 = 255

    /// The first column.
    var x: Int16
    var y: Int16
    var count: UInt16
    var cover: UInt8

    /// Overlapping spans add up, so joined letters show no seam and translucent ones no darker overlap.
    @inline(__always)
    func added(to other: UInt8) -> UInt8 {
        UInt8(truncatingIfNeeded: min(Int(Self.fullCover), Int(other) &+ Int(cover)))
    }
}

extension [Span] {
    /// Adds a span for each run of equal covers that is not clear. They are those of row `y`, from column `left` on.
    mutating func append(runsOf covers: [UInt8], from left: Int, y: Int) {
        var start = 0
        for end in 1...covers.count where end == covers.count || covers[end] != covers[start] {
            if covers[start] > 0 {
                append(
                    Span(
                        x: Int16(truncatingIfNeeded: left + start), y: Int16(truncatingIfNeeded: y),
                        count: UInt16(truncatingIfNeeded: end - start), cover: covers[start]))
            }
            start = end
        }
    }
}

/// How much of each pixel a figure covers, as spans filed by row.
final class SpanCoverage {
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
        let (sorted, ends) = Self.sortedByRow(unsorted, rows: clip.rows)
        top = clip.rows.lowerBound
        spans = sorted
        rows = sorted.withUnsafeBufferPointer { spans in
            (0..<clip.rows.count).map { row in
                let start = row == 0 ? 0 : ends[row - 1]
                return Self.row(of: start..<ends[row], in: spans)
            }
        }
    }

    var byteCount: Int { spans.count * MemoryLayout<Span>.stride + rows.count * MemoryLayout<Row>.stride }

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

    /// A counting sort. `ends` has, for each row from the top, the index after its last span.
    /// The spans must lie within `rows`, as they do when the scan converter has clipped them.
    private static func sortedByRow(_ unsorted: [Span], rows: Range<Int>) -> (spans: [Span], ends: [Int]) {
        let top = rows.lowerBound
        var cursors = [Int](repeating: 0, count: rows.count + 1)

        let spans = cursors.withUnsafeMutableBufferPointer { cursors in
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
        return (spans, cursors)
    }
}

/// How much of each pixel a figure covers, as a byte for every pixel of an area.
final class MaskCoverage {
    /// Covers are added so many at a time.
    typealias Covers = SIMD16<UInt8>

    let area: PixelRect
    /// Row by row, and then room for one more vector.
    private let bytes: UnsafeMutablePointer<UInt8>

    init(_ figure: Figure, within clip: PixelRect, glyphs: GlyphCache) throws {
        area = clip
        bytes = .allocate(capacity: clip.area + Covers.scalarCount)
        bytes.initialize(repeating: 0, count: clip.area + Covers.scalarCount)

        let cache = glyphs.cache(for: figure)
        try figure.forEachPath(within: clip) { path, isEvenOdd in
            try add(path, isEvenOdd: isEvenOdd, cache: cache)
            return .goOn
        }
    }

    deinit {
        bytes.deallocate()
    }

    subscript(y: Int) -> Coverage.Row {
        guard area.rows.contains(y) else { return Coverage.Row() }
        let right = area.columns.upperBound
        return Coverage.Row(extent: area.columns, solid: right..<right)
    }

    /// Indexed by column.
    func covers(y: Int) -> UnsafeMutablePointer<UInt8> {
        bytes + ((y &- area.rows.lowerBound) &* area.columns.count &- area.columns.lowerBound)
    }

    /// FreeType overwrites what is in a bitmap, so a path is drawn apart and then added, as overlapping spans are.
    private func add(_ path: Path, isEvenOdd: Bool, cache: GlyphCache.Kept?) throws {
        let box = ScanConverter.box(of: path, within: area)
        let vectorsInRow = (box.columns.count + Covers.scalarCount - 1) / Covers.scalarCount

        func draw() throws -> [Covers] {
            var drawn = [Covers](repeating: .zero, count: vectorsInRow * box.rows.count)
            try drawn.withUnsafeMutableBytes { bytes in
                let bitmap = ScanConverter.Bitmap(
                    box: box, bytes: bytes.baseAddress, rowSize: vectorsInRow * Covers.scalarCount)
                try ScanConverter.fill(path, isEvenOdd: isEvenOdd, within: area, into: bitmap)
            }
            return drawn
        }
        let drawn =
            if let cache, let key = ScanConverter.digest(ofSmall: path, isEvenOdd: isEvenOdd, in: box) {
                try cache.value(for: key, make: draw)
            } else {
                try draw()
            }

        // A row's last vector may reach past the box, where it adds nothing.
        drawn.withUnsafeBufferPointer { drawn in
            var next = 0
            for y in box.rows {
                var place = UnsafeMutableRawPointer(covers(y: y) + box.columns.lowerBound)
                for _ in 0..<vectorsInRow {
                    let sum = Self.sum(place.loadUnaligned(as: Covers.self), drawn[next])
                    place.storeBytes(of: sum, as: Covers.self)
                    place += Covers.scalarCount
                    next &+= 1
                }
            }
        }
    }

    /// It stops at full cover.
    @inline(__always)
    private static func sum(_ first: Covers, _ second: Covers) -> Covers {
        let wrapped = first &+ second
        return wrapped.replacing(with: Span.fullCover, where: wrapped .< first)
    }
}

/// The covers of small paths, each over its own box. Most glyphs of a deck come again at the same fraction of a pixel.
struct GlyphCache: Sendable {
    typealias Kept = Cache<[MaskCoverage.Covers]>

    private let sizes = Sightings(slotCount: 1024)
    private let kept = Kept(bytes: 8 << 20, entries: 8192) { $0.count * MaskCoverage.Covers.scalarCount }

    /// Nil for the first figure of its size. Texts that are scaled to fit seldom share one, and would only fill memory.
    func cache(for figure: Figure) -> Kept? {
        guard let map = figure.pieces.first?.map else { return nil }
        return sizes.isRepeat(Digest(combining: map.xAxis, map.yAxis)) ? kept : nil
    }
}
