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
