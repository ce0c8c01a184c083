import CardPressGeometry
import CardPressModel

/// Text set in a box whose centre is the origin.
package struct TextBlock: Sendable {
    /// One thing to paint.
    package struct Item: Sendable {
        package enum Kind: Sendable {
            case glyphs(GlyphRun)
            /// An underline or a strike.
            case rule(Rect)
            case picture(Rect)
        }

        package let kind: Kind
        /// The number of the stretch it belongs to.
        package let style: Int
    }

    package let fontSize: Double
    /// From top to bottom, each in painting order.
    package let lines: [[Item]]
    /// Where the lines are.
    package let bounds: Rect
    package let isCut: Bool
    /// Whether the text is whole but reaches out of its box.
    package let overflows: Bool
    /// Some of the characters that no font has. It is empty if all of them are in the part that is cut.
    package let missing: [String]
    /// In order of first use.
    package let fonts: [FontEntry]

    /// Points on the edges of its glyphs and pictures, the outermost among them. The corners of their boxes would not
    /// do, since a round edge may cut those and touch no letter.
    package var ink: [Point] {
        lines.joined().flatMap { item -> [Point] in
            switch item.kind {
            case .glyphs(let run):
                run.glyphs.flatMap { glyph in glyph.art.flatMap(\.edgePoints).map { run.transform(of: glyph)($0) } }
            case .picture(let rect): rect.middlesOfSides
            case .rule: []
            }
        }
    }
}

extension ShapedText {
    /// Aligns the lines in their box and places every glyph. `fitted` must come from this text's `fit(in:)`.
    package func place(_ fitted: FittedText) throws -> TextBlock {
        let box = fitted.box
        var placer = GlyphPlacer(text: text, fontSize: fitted.fontSize)
        var lines: [[TextBlock.Item]] = []
        var bounds = Rect.empty
        var top = -box.size.y / 2 + fitted.spaceAbove
        let listWidths = listWidths(in: fitted.lines)

        for line in fitted.lines {
            let (baseline, bottom) = levels(of: line, below: top, in: fitted)
            let column = column(of: line, in: fitted, listWidths: listWidths)

            var markerItems: [TextBlock.Item] = []
            if let marker = listPlacement(of: line)?.marker {
                let aligned = AlignedLine(marker, before: column, fontSize: fitted.fontSize)
                markerItems = try placer.items(for: aligned, baseline: baseline, buffer: buffer, mark: marker.buffer)
                bounds.low.x = min(bounds.low.x, aligned.left)
                bounds.high.x = max(bounds.high.x, aligned.right)
            }

            let mark = try shapedMark(of: line, in: fitted)
            var clusters = buffer.joinedClusters(in: line.clusters)
            if let mark { clusters += mark.clusters }
            let aligned = AlignedLine(
                line, clusters: clusters, units: buffer.units, in: column, fontSize: fitted.fontSize)
            let items = try placer.items(for: aligned, baseline: baseline, buffer: buffer, mark: mark)
            lines.append(markerItems.isEmpty ? items : markerItems + items)

            bounds.low = Point(min(bounds.low.x, aligned.left), min(bounds.low.y, top + line.drop * fitted.fontSize))
            bounds.high = Point(max(bounds.high.x, aligned.right), bottom)
            top = bottom
        }

        return TextBlock(
            fontSize: fitted.fontSize,
            lines: lines,
            bounds: bounds,
            isCut: fitted.isCut,
            overflows: fitted.overflows,
            missing: showsMissingGlyph(in: fitted) ? missing : [],
            fonts: placer.usedFonts)
    }

    private func showsMissingGlyph(in fitted: FittedText) -> Bool {
        guard fitted.isCut, !missing.isEmpty, let end = fitted.lines.last?.clusters.upperBound else { return true }
        return buffer.clusters[..<end].contains { cluster in
            buffer.glyphs[cluster.glyphs].contains { $0.id == ShapedGlyph.notDefined }
        }
    }

    /// From the top of the box. Nil if there is no line.
    package func firstBaseline(of fitted: FittedText) -> Double? {
        fitted.lines.first.map { levels(of: $0, below: fitted.spaceAbove, in: fitted).baseline }
    }

    /// What the font's ascent and descent leave of the line's height is shared equally above and below.
    private func levels(of line: Line, below previous: Double, in fitted: FittedText) -> (
        baseline: Double, bottom: Double
    ) {
        let fontSize = fitted.fontSize
        let top = previous + (line.drop + line.spaceAbove) * fontSize
        let bottom = top + fitted.lineHeight * line.scale * fontSize
        let baseline = (top + bottom + (lineFont.ascent - lineFont.descent) * line.scale * fontSize) / 2
        return (baseline, bottom + line.spaceBelow * fontSize)
    }

    private func shapedMark(of line: Line, in fitted: FittedText) throws -> GlyphBuffer? {
        switch line.mark {
        case .ellipsis: fitted.ellipsis
        case .hyphen: try line.clusters.last.map { try marks.shape(.hyphen, like: buffer.clusters[$0]) }
        case nil: nil
        }
    }
}

extension FittedText {
    /// Between the top of the box and the first line. Lines move only as far as brings their overhang into the box, and
    /// not at all if there is no room for it. Among obstacles they have their places already.
    fileprivate var spaceAbove: Double {
        guard box.obstacles.isEmpty else { return 0 }
        let spare = box.size.y - size.y
        let aligned = spare * box.verticalAlignment.shareAbove
        let height = size.y + overhang.total * fontSize
        guard overhang.total > 0, height <= box.size.y * LineBreaker.slack * LineBreaker.slack else { return aligned }
        return min(max(aligned, overhang.above * fontSize), spare - overhang.below * fontSize)
    }
}

extension VerticalAlignment {
    /// The share of the spare height that goes above the text.
    var shareAbove: Double {
        switch self {
        case .top: 0
        case .center: 0.5
        case .bottom: 1
        }
    }
}

/// Neighbouring glyphs of one line that share a font, a style, a script and a direction.
package struct GlyphRun: Sendable {
    /// One glyph in its place.
    package struct Glyph: Sendable {
        /// Its index in the font.
        package let id: UInt32
        /// Its origin on the baseline, in the box's space.
        package let position: Point
        /// What is drawn for it, from back to front. A space has nothing.
        package let art: [GlyphArt]
        /// The code units that it shows together with any other glyphs of its cluster, as indices into the whole text.
        /// Where a cluster is divided among runs, the first has them all.
        package internal(set) var cluster: Range<Int>
        /// Set when a ligature is divided among runs: the part that this one shows, in ems to the right of the origin.
        /// The outer parts have no end, so that they take what overhangs.
        package internal(set) var shownPart: ClosedRange<Double>?
    }

    /// How far an imitated italic leans for each unit of height.
    private static let slant = 0.2

    package let embeddedFont: EmbeddedFont
    /// Its em, in card units.
    package let fontSize: Double
    /// From left to right.
    package internal(set) var glyphs: [Glyph]
    package let isRightToLeft: Bool
    let isSlanted: Bool
    /// The whole text, and the part that this run shows.
    package let units: [UInt16]
    var shownUnits: Range<Int>

    package var font: FontEntry { embeddedFont.entry }

    /// The text that it shows, in logical order.
    package var text: String { String(decoding: units[shownUnits], as: UTF16.self) }

    /// The map from the ems of a glyph's art to the box.
    package func transform(of glyph: Glyph) -> Affine {
        let lean = isSlanted ? -Self.slant * fontSize : 0
        return Affine(xAxis: Point(fontSize, 0), yAxis: Point(lean, fontSize), translation: glyph.position)
    }
}
