import CardPressGeometry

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

    init(_ figure: Figure, within clip: PixelRect) throws {
        if !Self.prefersMask(for: figure, within: clip), let spans = try figure.spans(within: clip) {
            self = .spans(SpanCoverage(spans, within: clip))
        } else {
            self = .mask(try MaskCoverage(figure, within: clip))
        }
    }

    static func prefersMask(for figure: Figure, within clip: PixelRect) -> Bool {
        figure.pieces.count > 1 && clip.area <= figure.pieces.count * mostMaskPerPiece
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
