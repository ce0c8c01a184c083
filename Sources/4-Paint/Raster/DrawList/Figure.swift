import CardPressGeometry
import CardPressSupport

/// An area of the canvas: the union of some placed outlines, such as a frame or a line's glyphs, and of their strokes.
package struct Figure: Sendable, Digestible {
    /// An outline, and the map from its own space to the canvas.
    package struct Piece: Sendable {
        package var outline: Outline
        package var map: Affine

        package init(_ outline: Outline, _ map: Affine) {
            self.outline = outline
            self.map = map
        }

        /// On the canvas, without any stroke.
        var bounds: Rect { outline.path.bounds.mapped(by: map) }
    }

    package var pieces: [Piece]
    /// Half the stroke's width, in canvas pixels. The stroke is centred on the outlines and has round joins.
    package var strokeRadius: Double
    /// Without the fill, only the stroke is left.
    package var isFilled: Bool

    package init(_ pieces: [Piece], strokeRadius: Double = 0, isFilled: Bool = true) {
        self.pieces = pieces
        self.strokeRadius = strokeRadius.clamped(0, Double(Limit.canvasSide))
        self.isFilled = isFilled
    }

    package init(_ outline: Outline, _ map: Affine = Affine()) {
        self.init([Piece(outline, map)])
    }

    var bounds: PixelRect {
        pieces.reduce(.empty) { bounds, piece in
            bounds.union(PixelRect(around: piece.bounds.grown(by: strokeRadius)))
        }
    }

    /// Set when the figure is just a rectangle along the axes.
    var uprightRect: Rect? {
        guard pieces.count == 1, strokeRadius == 0, isFilled else { return nil }
        let piece = pieces[0]
        guard piece.map.keepsAxes else { return nil }
        return piece.outline.rect?.mapped(by: piece.map)
    }

    /// `map` must scale both axes alike, since a stroke has one width.
    func mapped(by map: Affine) -> Figure {
        let mappedPieces = pieces.map { Piece($0.outline, map * $0.map) }
        return Figure(mappedPieces, strokeRadius: strokeRadius * map.scale.x, isFilled: isFilled)
    }

    package func add(to digest: inout Digest.Builder) {
        digest.add(strokeRadius)
        digest.add(isFilled)
        digest.add(pieces.count)
        for piece in pieces {
            digest.add(piece.outline.digest)
            digest.add(piece.map)
        }
    }
}
