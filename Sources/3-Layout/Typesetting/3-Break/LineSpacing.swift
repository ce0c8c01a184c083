/// Gives lines the room that they need besides their line height: the gap between paragraphs, and what tall pictures
/// reach beyond the line. Its measures are in multiples of the text's size.
struct LineSpacer {
    private let text: StyledText
    private let buffer: GlyphBuffer
    private let paragraphSpacing: Double
    private let hasTallPictures: Bool
    /// How far a line of scale 1 reaches above and below its baseline.
    private let lineAscent: Double
    private let lineDescent: Double

    /// Nil if no line needs any.
    init?(_ shaped: ShapedText, paragraphSpacing: Double, lineHeight: Double) {
        hasTallPictures = shaped.hasTallPictures
        guard hasTallPictures || paragraphSpacing > 0 else { return nil }
        text = shaped.text
        buffer = shaped.buffer
        self.paragraphSpacing = paragraphSpacing
        lineAscent = (lineHeight + shaped.lineFont.ascent - shaped.lineFont.descent) / 2
        lineDescent = lineHeight - lineAscent
    }

    /// The first line of a box has no gap above it.
    func spaced(_ line: Line, isFirst: Bool = false) -> Line {
        var spaced = line
        for index in line.clusters where isTallPicture(at: index) {
            let run = buffer.runs[buffer.clusters[index].run]
            guard let picture = run.picture else { continue }
            let style = text.style(of: run)
            let above = picture.ascent * style.scale + style.rise - lineAscent * line.scale
            let below = picture.descent * style.scale - style.rise - lineDescent * line.scale
            spaced.spaceAbove = max(spaced.spaceAbove, above)
            spaced.spaceBelow = max(spaced.spaceBelow, below)
        }
        if !isFirst, followsParagraph(line) { spaced.spaceAbove += paragraphSpacing }
        return spaced
    }

    /// `index` is that of a cluster.
    func isTallPicture(at index: Int) -> Bool {
        hasTallPictures && buffer.clusters[index].isPicture
            && buffer.runs[buffer.clusters[index].run].picture?.isTall == true
    }

    private func followsParagraph(_ line: Line) -> Bool {
        guard line.clusters.lowerBound > 0 else { return false }
        let previous = buffer.clusters[line.clusters.lowerBound - 1]
        return previous.isLineFeed && !text.lineEndsInParagraphs.contains(previous.units.lowerBound)
    }
}

/// How far the letters of other fonts reach out of a text's lines, in multiples of its size. The text's own font sets
/// the height of a line, and a font that stands in for it may be much taller.
struct Overhang {
    /// Beyond the top of the first line.
    var above = 0.0
    /// Beyond the bottom of the last.
    var below = 0.0

    var total: Double { above + below }
}

extension ShapedText {
    func overhang(of lines: [Line], lineHeight: Double) -> Overhang {
        guard hasOtherFamilies, let first = lines.first, let last = lines.last else { return Overhang() }
        let ofFirst = overhang(of: first, lineHeight: lineHeight)
        let ofLast = lines.count == 1 ? ofFirst : overhang(of: last, lineHeight: lineHeight)
        return Overhang(above: ofFirst.above, below: ofLast.below)
    }

    /// The most that any line could have, wherever the text breaks.
    func greatestOverhang(lineHeight: Double) -> Overhang {
        let whole = Line(clusters: buffer.clusters.indices, width: 0, scale: 1, endsParagraph: true)
        return overhang(of: [whole], lineHeight: lineHeight)
    }

    /// Gives the total overhang of some lines. A search meets the same first and last lines often, so it remembers them.
    func overhangGauge(lineHeight: Double) -> ([Line]) -> Double {
        var known: [[Range<Int>?]: Double] = [:]
        return { lines in
            let outerLines = [lines.first?.clusters, lines.last?.clusters]
            let total = known[outerLines] ?? overhang(of: lines, lineHeight: lineHeight).total
            known[outerLines] = total
            return total
        }
    }

    /// A tight `lineHeight` lets the text's own letters out on purpose. Latin, Greek and Cyrillic ones from another font
    /// have the same build, so they count only if they pass the own font's ascent or descent.
    private func overhang(of line: Line, lineHeight: Double) -> Overhang {
        let ascent = lineFont.ascent * line.scale
        let descent = lineFont.descent * line.scale
        let halfLeading = (lineHeight - lineFont.ascent - lineFont.descent) / 2 * line.scale

        var overhang = Overhang()
        var rest = buffer.joinedClusters(in: line.clusters)[...]
        while let first = rest.first {
            let clusters = rest.prefix { $0.run == first.run }
            rest = rest[clusters.endIndex...]
            let run = buffer.runs[first.run]
            guard run.isOfOtherFamily(than: text.font) else { continue }

            let ink = run.font.inkExtent(
                of: clusters.flatMap { buffer.glyphs[$0.glyphs] }, emboldened: run.isEmboldened)
            let rise = text.style(of: run).rise
            let isOfOtherBuild = run.font.hasColor || !clusters.allSatisfy(\.firstUnit.isEuropean)

            // A bitmap's margin alone moves nothing, but a bitmap that does reach out is brought in whole.
            func excess(_ reach: Double, over extent: Double) -> Double {
                guard reach > extent + halfLeading, isOfOtherBuild || reach > extent else { return 0 }
                return reach - (extent + halfLeading) + ink.margin * first.scale
            }
            overhang.above = max(overhang.above, excess(rise - ink.top * first.scale, over: ascent))
            overhang.below = max(overhang.below, excess(ink.bottom * first.scale - rise, over: descent))
        }
        return overhang
    }
}

extension ShapedRun {
    func isOfOtherFamily(than font: FontEntry) -> Bool {
        entry !== font && entry.foldedFamily != font.foldedFamily
    }
}
