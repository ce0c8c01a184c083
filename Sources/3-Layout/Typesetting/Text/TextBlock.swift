import Geometry

/// A box and the rules for setting text in it, in the card's pixels.
package struct TextBox {
    package enum Alignment: String {
        case center, leading, trailing, left, right, justified
    }

    package var size: Point
    package var fontSize: Double?
    package var minFontSize: Double = 8
    package var lineLimit: Int = .max
    package var lineHeight: Double?
    package var alignment: Alignment = .center
    /// The share of the spare height that goes above the text.
    package var spaceAbove: Double = 0.5

    package init(size: Point) { self.size = size }
}

/// Text set in a box whose centre is the origin.
package struct TextBlock {
    package struct Mark {
        package enum Kind {
            /// The map leads from ems to the box.
            case glyph(GlyphArt, Affine)
            /// An underline or a strike.
            case rule(Rect)
            case picture(Rect)
        }

        package let kind: Kind
        /// The number of the stretch it belongs to.
        package let style: Int
    }

    package let fontSize: Double
    package private(set) var lines: [[Mark]] = []
    /// Where the lines are.
    package private(set) var bounds: Rect = .empty
    package let isCut: Bool
    /// Whether the text is whole but reaches out of its box.
    package let overflows: Bool
    /// Some of the characters that no font has.
    package let missing: [String]
    /// In order of first use.
    package private(set) var fonts: [FontEntry] = []

    package init(_ text: StyledText, in box: TextBox, fonts: FontSet) throws {
        var text = text
        if box.lineLimit == 1 { text.joinLines() }
        var shaped = try ShapedText(text, fonts: fonts, wraps: box.lineLimit > 1)
        let (first, clusters) = (try text.font.font(), shaped.clusters)
        let lineHeight = box.lineHeight ?? first.ascent + first.descent
        let hyphen = try clusters.first { $0.unit == 0xAD }.map { try shaped.shapeMark("-", like: $0) } ?? []
        var ellipsis: [ShapedText.Cluster] = []
        let fitted = try LineFitter(
            clusters, box: box, lineHeight: lineHeight, hyphenWidth: hyphen.reduce(0) { $0 + $1.advance / $1.scale }
        ).fit {
            ellipsis = try shaped.shapeMark("…", like: $0)
            return ellipsis.reduce(0) { sum, cluster in sum + cluster.advance }
        }
        (fontSize, overflows, missing) = (fitted.size, fitted.overflows, shaped.missing)
        isCut = fitted.lines.last?.endsInEllipsis == true

        let height = fitted.lines.reduce(0) { $0 + $1.scale } * lineHeight * fontSize
        var top = -box.size.y / 2 + (box.size.y - height) * box.spaceAbove
        for line in fitted.lines {
            var members = clusters[line.clusters] + (line.endsInEllipsis ? ellipsis : [])
            if line.endsInHyphen, let last = members.last { members += try shaped.shapeMark("-", like: last) }
            let bottom = top + lineHeight * line.scale * fontSize
            let baseline = (top + bottom + (first.ascent - first.descent) * line.scale * fontSize) / 2
            let extent = try place(Array(members), of: shaped, line: line, baseline: baseline, in: box)
            bounds = Rect(
                low: Point(min(bounds.low.x, extent.left), min(bounds.low.y, top)),
                high: Point(max(bounds.high.x, extent.right), bottom))
            top = bottom
        }
    }

    private mutating func place(
        _ members: [ShapedText.Cluster], of shaped: ShapedText, line: LineFitter.Line, baseline: Double, in box: TextBox
    ) throws -> (left: Double, right: Double) {
        var (members, spare) = (members, box.size.x - line.width * fontSize)
        let isRightToLeft = (members.first?.baseLevel ?? 0) & 1 == 1
        if box.alignment == .justified, !line.endsParagraph, spare > 0 {
            var gaps = members.indices.filter { members[$0].unit == 32 || members[$0].unit == 0xA0 }
            if gaps.isEmpty { gaps = members.indices.dropLast().filter { members[$0 + 1].mayBreakBefore } }
            for gap in gaps { members[gap].advance += spare / fontSize / Double(gaps.count) }
            if !gaps.isEmpty { spare = 0 }
        }
        let share: Double =
            switch box.alignment {
            case .center: 0.5
            case .left: 0
            case .right: 1
            case .leading, .justified: isRightToLeft ? 1 : 0
            case .trailing: isRightToLeft ? 0 : 1
            }
        let left = -box.size.x / 2 + spare * share
        var (x, marks) = (left, [Mark]())
        for cluster in Self.inVisualOrder(members) {
            let run = shaped.runs[cluster.run]
            let style = shaped.text.styles[run.style]
            let (em, y, next) = (
                style.scale * fontSize, baseline - style.rise * fontSize, x + cluster.advance * fontSize
            )
            func add(_ kind: Mark.Kind) { marks.append(Mark(kind: kind, style: run.style)) }
            if let aspect = style.pictureAspect, cluster.glyphs.isEmpty {
                // Centred on the middle of a capital letter.
                let (size, corner) = (
                    Point(aspect, 1) * ShapedText.pictureHeight * em, Point(x + 0.05 * em, y - 0.85 * em)
                )
                add(.picture(Rect(low: corner, high: corner + size)))
            } else if !fonts.contains(where: { $0 === run.entry }) {
                fonts.append(run.entry)
            }
            for glyph in shaped.glyphs[cluster.glyphs] {
                let map = Affine(
                    xAxis: Point(em, 0), yAxis: Point(run.isSlanted ? -0.2 * em : 0, em),
                    translation: Point(x, y) + glyph.offset * em)
                for art in try run.font.art(of: glyph.id, emboldened: run.isEmboldened) { add(.glyph(art, map)) }
                x += glyph.advance * em
            }
            for (isWanted, drop) in [(style.isUnderlined, 0.1), (style.isStruck, -0.3)] where isWanted {
                add(
                    .rule(
                        Rect(
                            low: Point(next - cluster.advance * fontSize, y + drop * em),
                            high: Point(next, y + (drop + 0.055) * em))))
            }
            x = next
        }
        lines.append(marks)
        return (left, left + box.size.x - spare)
    }

    /// Rule L2 of the bidi algorithm.
    private static func inVisualOrder(_ clusters: [ShapedText.Cluster]) -> [ShapedText.Cluster] {
        var clusters = clusters
        for level in stride(from: clusters.map(\.level).max() ?? 0, to: 0, by: -1) {
            var start = 0
            while let first = clusters[start...].firstIndex(where: { $0.level >= level }) {
                start = clusters[first...].firstIndex { $0.level < level } ?? clusters.count
                clusters[first..<start].reverse()
            }
        }
        return clusters
    }
}
