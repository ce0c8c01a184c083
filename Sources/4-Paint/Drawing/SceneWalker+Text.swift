import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressScene
import CardPressTypesetting

extension SceneWalker {
    /// One item for each line and colour, so that a strip depends only on the lines that cross it.
    mutating func items(for text: SceneText, transform: Affine) -> [DrawItem] {
        let brush = text.paint.brush(transform: transform)
        var strokes: [DrawItem] = []
        var seeThroughFills: [DrawItem] = []
        var fills: [DrawItem] = []

        for line in text.lines {
            let outlines = LineOutlines(line, transform: transform, keepsLetters: letters != nil)
            fills += items(for: line.pictures, transform: transform)
            for stretch in outlines.stretches {
                let fill = stretch.color.map(Brush.color) ?? brush
                let figure = labelling(Figure(stretch.pieces), as: stretch.letters)
                if text.stroke == nil || fill.isOpaque || stretch.hasGlyphLayers {
                    fills.append(DrawItem(.fill(figure, fill)))
                } else {
                    seeThroughFills.append(DrawItem(.fill(figure, .replacing(fill))))
                }
            }

            guard let stroke = text.stroke, !outlines.stretches.isEmpty else { continue }
            let figure = labelling(Figure(outlines.wholePieces, strokeRadius: stroke.radius * scale), as: [])
            strokes.append(DrawItem(.fill(figure, stroke.paint.brush(transform: transform))))
        }

        // No line's stroke may cover the letters of another, or show through any.
        guard !seeThroughFills.isEmpty else { return strokes + fills }
        return [DrawItem(.group(strokes + seeThroughFills, opacity: .max))] + fills
    }

    private mutating func labelling(_ figure: Figure, as shown: [Letter]) -> Figure {
        var labelled = figure
        labelled.label = letters?.count
        letters?.append(shown)
        return labelled
    }
}

/// A line's glyph outlines and rules on the canvas. Neighbours of one colour are one figure, so they show no seam.
struct LineOutlines {
    struct Stretch {
        /// Nil for the text's own paint.
        let color: Pixel?
        var pieces: [Figure.Piece] = []
        /// The layers of a colour glyph are meant to lie over one another, so they keep their order.
        var hasGlyphLayers = false
        var letters: [Letter] = []
    }

    private(set) var stretches: [Stretch] = []
    /// The ligatures that are divided among stretches, and the outlines of their parts.
    private var ligatures: [Figure.Piece] = []
    private var parts: Set<ObjectIdentifier> = []
    /// The letters that go to the stretch of the next piece. Nil if none are kept.
    private var waitingLetters: [Letter]?

    /// Most lines are one stretch, so the first has room for all.
    private let glyphCount: Int

    init(_ line: SceneText.Line, transform: Affine, keepsLetters: Bool = false) {
        glyphCount = line.marks.reduce(0) { count, mark in
            if case .glyphs(let run) = mark.shape { count + run.glyphs.count } else { count }
        }
        if keepsLetters { waitingLetters = [] }
        defer { handOverLetters() }
        for mark in line.marks {
            let color = mark.color?.pixel
            switch mark.shape {
            case .glyphs(let run): add(run, color: color, transform: transform)
            case .rule(let rect): add(Figure.Piece(Outline(rect), transform), color: color)
            }
        }
    }

    /// What a border goes around. It does not follow the cuts in a divided ligature.
    var wholePieces: [Figure.Piece] {
        stretches.flatMap(\.pieces).filter { !parts.contains(ObjectIdentifier($0.outline)) } + ligatures
    }

    /// The layers of a colour glyph have colours of their own.
    private mutating func add(_ run: GlyphRun, color: Pixel?, transform: Affine) {
        let letterRun = waitingLetters == nil ? nil : Letter.Run(run, transform: transform)
        for glyph in run.glyphs {
            var letter = letterRun.map { Letter(glyph, of: $0) }
            for case .outline(let outline, let layerColor) in glyph.art {
                var piece = Figure.Piece(outline, transform * run.transform(of: glyph))
                if let columns = glyph.shownPart {
                    if columns.lowerBound == -.infinity { ligatures.append(piece) }
                    piece.outline = outline.part(across: columns)
                    parts.insert(ObjectIdentifier(piece.outline))
                }
                add(piece, color: layerColor ?? color)
                if layerColor != nil { stretches[stretches.count - 1].hasGlyphLayers = true }

                letter?.piece = stretches[stretches.count - 1].pieces.count - 1
                guard let placed = letter.take() else { continue }
                handOverLetters()
                stretches[stretches.count - 1].letters.append(placed)
            }
            if let letter { waitingLetters?.append(letter) }
        }
    }

    private mutating func handOverLetters() {
        guard waitingLetters?.isEmpty == false, !stretches.isEmpty else { return }
        stretches[stretches.count - 1].letters += waitingLetters ?? []
        waitingLetters?.removeAll(keepingCapacity: true)
    }

    private mutating func add(_ piece: Figure.Piece, color: Pixel?) {
        if stretches.isEmpty || stretches[stretches.count - 1].color != color {
            var stretch = Stretch(color: color)
            if stretches.isEmpty {
                stretch.pieces.reserveCapacity(glyphCount)
                if waitingLetters != nil { stretch.letters.reserveCapacity(glyphCount) }
            }
            stretches.append(stretch)
        }
        stretches[stretches.count - 1].pieces.append(piece)
    }
}

extension Outline {
    /// Confining a path is exact to about one of its units, so a glyph is cut at this many to the em.
    private static let cuttingScale = 4096.0

    /// What lies between two upright lines. All measures are in ems.
    fileprivate func part(across columns: ClosedRange<Double>) -> Outline {
        let enlarging = Affine(scale: Point(repeating: Self.cuttingScale))
        let enlarged = path.mapped(by: enlarging)

        var box = enlarged.bounds.grown(by: 1)
        box.low.x = max(box.low.x, columns.lowerBound * Self.cuttingScale)
        box.high.x = min(box.high.x, columns.upperBound * Self.cuttingScale)
        return Outline(box.isEmpty ? Path() : enlarged.confined(to: box).mapped(by: enlarging.inverse))
    }
}
