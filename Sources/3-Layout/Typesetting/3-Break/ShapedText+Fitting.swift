extension ShapedText {
    /// Finds the largest size at which the text fits, and cuts it if even the smallest is too large.
    /// Either side of the box may be infinite, so long as the result is only measured and not placed.
    package func fit(in box: TextBox) throws -> FittedText {
        let lineHeight = box.lineHeight ?? lineFont.ascent + lineFont.descent
        let lineLimit = isSingleLine ? 1 : max(1, box.lineLimit)
        let spacer = LineSpacer(self, paragraphSpacing: box.paragraphSpacing, lineHeight: lineHeight)
        var fitter = LineFitter(words, box: box, lineLimit: lineLimit, lineHeight: lineHeight, spacer: spacer)

        var wrapping = fitter.bestWrapping()
        var overhang = overhang(of: wrapping.lines, lineHeight: lineHeight)
        let height = (wrapping.lines.height(lineHeight: lineHeight) + overhang.total) * wrapping.fontSize
        // Ink is costly to measure, so the search counts it only when the lines alone leave it no room.
        if overhang.total > 0, height > box.size.y * LineBreaker.slack {
            fitter.extraHeight = overhangGauge(lineHeight: lineHeight)
            wrapping = fitter.bestWrapping()
            overhang = self.overhang(of: wrapping.lines, lineHeight: lineHeight)
        }

        let shownCount = fitter.shownLineCount(of: wrapping)
        let losesWords = fitter.omitsParagraphs || wrapping.lines[shownCount...].contains { !$0.clusters.isEmpty }
        var ellipsis: GlyphBuffer?
        if shownCount < wrapping.lines.count || losesWords {
            wrapping.lines.removeSubrange(shownCount...)
            if losesWords, let last = wrapping.lines.popLast() {
                let mark = try shapeEllipsis(after: last)
                wrapping.lines.append(fitter.cut(last, fontSize: wrapping.fontSize, ellipsisWidth: mark.advance))
                ellipsis = mark
            }
            overhang = self.overhang(of: wrapping.lines, lineHeight: lineHeight)
        }

        return FittedText(
            fontSize: wrapping.fontSize,
            overflows: ellipsis == nil && fitter.overflows(wrapping),
            box: box,
            lineHeight: lineHeight,
            lines: wrapping.lines,
            overhang: overhang,
            ellipsis: ellipsis)
    }

    /// The ellipsis looks like the end of the line, or on a blank line like the space or line feed that makes it.
    private func shapeEllipsis(after line: Line) throws -> GlyphBuffer {
        let model = line.clusters.last ?? line.clusters.lowerBound
        return try marks.shape(.ellipsis, like: buffer.clusters[model])
    }
}
