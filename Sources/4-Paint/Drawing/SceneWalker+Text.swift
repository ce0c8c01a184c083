import CardPressGeometry
import CardPressRaster
import CardPressScene

extension SceneWalker {
    /// One item for each line and colour, so that a strip depends only on the lines that cross it.
    mutating func items(for text: SceneText, transform: Affine) -> [DrawItem] {
        let brush = text.paint.brush(transform: transform)
        var strokes: [DrawItem] = []
        var seeThroughFills: [DrawItem] = []
        var fills: [DrawItem] = []

        for line in text.lines {
            let outlines = LineOutlines(line, transform: transform)
            fills += items(for: line.pictures, transform: transform)
            for stretch in outlines.stretches {
                let fill = stretch.color.map(Brush.color) ?? brush
                if text.stroke == nil || fill.isOpaque || stretch.hasGlyphLayers {
                    fills.append(DrawItem(.fill(Figure(stretch.pieces), fill)))
                } else {
                    seeThroughFills.append(DrawItem(.fill(Figure(stretch.pieces), .replacing(fill))))
                }
            }

            guard let stroke = text.stroke, !outlines.stretches.isEmpty else { continue }
            let figure = Figure(outlines.wholePieces, strokeRadius: stroke.radius * scale)
            strokes.append(DrawItem(.fill(figure, stroke.paint.brush(transform: transform))))
        }

        // No line's stroke may cover the letters of another, or show through any.
        guard !seeThroughFills.isEmpty else { return strokes + fills }
        return [DrawItem(.group(strokes + seeThroughFills, opacity: .max))] + fills
    }
}
