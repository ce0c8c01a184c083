import CardPressGeometry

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
