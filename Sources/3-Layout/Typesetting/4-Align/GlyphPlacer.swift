import Geometry

/// Moves a pen along aligned lines, and makes their glyph runs, rules and pictures.
struct GlyphPlacer {
    /// How far the top of an underline is below the baseline. The measures of rules are in ems.
    private static let underlineDrop = 0.1
    private static let strikeDrop = -0.3
    private static let ruleThickness = 0.055

    private let text: StyledText
    private let fontSize: Double
    /// In order of first use.
    private(set) var usedFonts: [FontEntry] = []
    /// Where the next cluster starts on the line's baseline.
    private var pen = Point.zero
    private var items: [TextBlock.Item] = []

    init(text: StyledText, fontSize: Double) {
        self.text = text
        self.fontSize = fontSize
    }

    /// `buffer` holds the glyphs of the text, and `mark` those of the line's hyphen or ellipsis.
    mutating func items(for line: AlignedLine, baseline: Double, buffer: GlyphBuffer, mark: GlyphBuffer?) throws
        -> [TextBlock.Item]
    {
        pen = Point(line.left, baseline)
        items = []

        var rest = line.clusters[...]
        while let first = rest.first {
            let source = first.isMark ? mark ?? buffer : buffer
            let run = source.runs[first.run]
            let style = text.stretches[run.stretch].style

            // A rule is painted after each cluster, so ruled clusters go one at a time.
            let isRuled = style.isUnderlined || style.isStruck
            let clusters = isRuled ? rest.prefix(1) : rest.prefix { $0.run == first.run && $0.isMark == first.isMark }
            try place(clusters, of: run, style: style, in: source)
            rest = rest.dropFirst(clusters.count)
        }
        return items
    }

    private mutating func place(
        _ clusters: ArraySlice<Cluster>, of run: ShapedRun, style: StyledText.Style, in buffer: GlyphBuffer
    ) throws {
        let em = style.scale * fontSize
        let origin = Point(pen.x, pen.y - style.rise * fontSize)

        let kind: TextBlock.Item.Kind
        if let picture = run.picture {
            kind = .picture(picture.frame(at: origin, em: em))
        } else {
            kind = .glyphs(try glyphRun(for: clusters, of: run, in: buffer, at: origin, em: em))
            if !usedFonts.contains(where: { $0 === run.entry }) { usedFonts.append(run.entry) }
        }
        items.append(TextBlock.Item(kind: kind, style: run.stretch))

        for cluster in clusters {
            let width = cluster.advance * fontSize
            pen.x += width
            if style.isUnderlined {
                addRule(width: width, baseline: origin.y, drop: Self.underlineDrop, em: em, stretch: run.stretch)
            }
            if style.isStruck {
                addRule(width: width, baseline: origin.y, drop: Self.strikeDrop, em: em, stretch: run.stretch)
            }
        }
    }

    private func glyphRun(
        for clusters: ArraySlice<Cluster>, of run: ShapedRun, in buffer: GlyphBuffer, at origin: Point, em: Double
    ) throws -> GlyphRun {
        var glyphs: [GlyphRun.Glyph] = []
        glyphs.reserveCapacity(clusters.count)
        var clusterOrigin = origin
        var firstUnit = buffer.units.count
        var endUnit = 0

        for cluster in clusters {
            var glyphOrigin = clusterOrigin
            for index in cluster.glyphs {
                let glyph = buffer.glyphs[index]
                let art = try run.font.art(of: glyph.id, emboldened: run.isEmboldened)
                glyphs.append(GlyphRun.Glyph(id: glyph.id, position: glyphOrigin + glyph.offset * em, art: art))
                glyphOrigin.x += glyph.advance * em
            }
            clusterOrigin.x += cluster.advance * fontSize
            firstUnit = min(firstUnit, cluster.units.lowerBound)
            endUnit = max(endUnit, cluster.units.upperBound)
        }

        let units = buffer.units[firstUnit..<endUnit]
        return GlyphRun(font: run.entry, fontSize: em, glyphs: glyphs, isSlanted: run.isSlanted, units: units)
    }

    /// Adds a rule that ends at the pen.
    private mutating func addRule(width: Double, baseline: Double, drop: Double, em: Double, stretch: Int) {
        let low = Point(pen.x - width, baseline + drop * em)
        let high = Point(pen.x, baseline + (drop + Self.ruleThickness) * em)
        items.append(TextBlock.Item(kind: .rule(Rect(low: low, high: high)), style: stretch))
    }
}
