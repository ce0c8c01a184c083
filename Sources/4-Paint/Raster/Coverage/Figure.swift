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
    package var reach: Double
    /// Without the inside, only the band along the outlines is left.
    package var hasInside: Bool

    package init(_ pieces: [Piece], reach: Double = 0, hasInside: Bool = true) {
        self.pieces = pieces
        self.reach = reach.clamped(0, Double(Limit.canvasSide))
        self.hasInside = hasInside
    }

    package init(_ outline: Outline, _ map: Affine = Affine()) { self.init([Piece(outline, map)]) }

    var bounds: PixelRect {
        pieces.reduce(.empty) {
            $0.union(PixelRect(around: $1.outline.path.bounds.mapped(by: $1.map).grown(by: reach)))
        }
    }

    /// Set when the figure is just a rectangle along the axes.
    var uprightRect: Rect? {
        guard pieces.count == 1, reach == 0, hasInside, pieces[0].map.keepsAxes else { return nil }
        return pieces[0].outline.rect?.mapped(by: pieces[0].map)
    }

    /// `map` scales both axes alike.
    func mapped(by map: Affine) -> Figure {
        Figure(pieces.map { Piece($0.outline, map * $0.map) }, reach: reach * map.scale.x, hasInside: hasInside)
    }

    func add(to digest: inout Digest.Builder) {
        digest.add(reach)
        digest.add(hasInside)
        digest.add(pieces.count)
        for piece in pieces {
            digest.add(piece.outline.digest)
            digest.add(piece.map)
        }
    }
}
