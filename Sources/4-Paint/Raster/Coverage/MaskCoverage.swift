import CardPressGeometry

/// How much of each pixel a figure covers, as a byte for every pixel of an area.
final class MaskCoverage {
    /// Covers are added so many at a time.
    private typealias Covers = SIMD16<UInt8>

    private let area: PixelRect
    /// Row by row, and then room for one more vector.
    private let bytes: UnsafeMutablePointer<UInt8>

    init(_ figure: Figure, within clip: PixelRect) throws {
        area = clip
        bytes = .allocate(capacity: clip.area + Covers.scalarCount)
        bytes.initialize(repeating: 0, count: clip.area + Covers.scalarCount)

        try figure.forEachPath(within: clip) { path, isEvenOdd in
            try add(path, isEvenOdd: isEvenOdd)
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
    private func add(_ path: Path, isEvenOdd: Bool) throws {
        let box = ScanConverter.box(of: path, within: area)
        let vectorsInRow = (box.columns.count + Covers.scalarCount - 1) / Covers.scalarCount
        let drawn = UnsafeMutableBufferPointer<Covers>.allocate(capacity: vectorsInRow * box.rows.count)
        defer { drawn.deallocate() }
        drawn.initialize(repeating: .zero)

        let bitmap = ScanConverter.Bitmap(
            box: box, bytes: UnsafeMutableRawPointer(drawn.baseAddress), rowSize: vectorsInRow * Covers.scalarCount)
        try ScanConverter.fill(path, isEvenOdd: isEvenOdd, within: area, into: bitmap)

        // A row's last vector may reach past the box, where it adds nothing.
        var next = 0
        for y in box.rows {
            var place = UnsafeMutableRawPointer(covers(y: y) + box.columns.lowerBound)
            for _ in 0..<vectorsInRow {
                place.storeBytes(of: Self.sum(place.loadUnaligned(as: Covers.self), drawn[next]), as: Covers.self)
                place += Covers.scalarCount
                next &+= 1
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
