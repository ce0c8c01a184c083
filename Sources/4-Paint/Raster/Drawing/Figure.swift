import Geometry
import Support

/// An area of the canvas: the union of some placed outlines, such as a frame or a line's glyphs.
package struct Figure: Sendable {
    package struct Piece: Sendable {
        package var outline: Outline
        package var map: Affine

        package init(_ outline: Outline, _ map: Affine) {
            self.outline = outline
            self.map = map
        }
    }

    package var pieces: [Piece]
    /// The figure also takes in all that is within this many pixels of the outlines.
    package var strokeRadius: Double
    /// Without the inside, only the band along the outlines is left.
    package var isFilled: Bool

    package init(_ pieces: [Piece], strokeRadius: Double = 0, isFilled: Bool = true) {
        self.pieces = pieces
        self.strokeRadius = strokeRadius.clamped(0, Double(Limit.canvasSide))
        self.isFilled = isFilled
    }

    package init(_ outline: Outline, _ map: Affine = Affine()) { self.init([Piece(outline, map)]) }

    var bounds: PixelRect {
        pieces.reduce(.empty) {
            $0.union(PixelRect(around: $1.outline.path.bounds.mapped(by: $1.map).grown(by: strokeRadius)))
        }
    }

    /// Set when the figure is just a rectangle along the axes.
    var uprightRect: Rect? {
        guard pieces.count == 1, strokeRadius == 0, isFilled, pieces[0].map.keepsAxes else { return nil }
        return pieces[0].outline.rect?.mapped(by: pieces[0].map)
    }

    /// `map` scales both axes alike.
    func mapped(by map: Affine) -> Figure {
        Figure(
            pieces.map { Piece($0.outline, map * $0.map) }, strokeRadius: strokeRadius * map.scale.x, isFilled: isFilled
        )
    }

    func add(to digest: inout Digest.Builder) {
        digest.add(strokeRadius)
        digest.add(isFilled)
        digest.add(pieces.count)
        for piece in pieces {
            digest.add(piece.outline.digest)
            digest.add(piece.map)
        }
    }
}
