import CardPressGeometry
import CardPressModel

// Finds the largest size at which a text fits its box.
//
// Shaping holds at every size, so a larger size is just a narrower width to break at. The search halves the range of
// sizes, and pushes each wrapping that fits to the very size at which it touches the box. If not even the smallest
// size fits, words are split, and the lines that the box cannot show give way to an ellipsis.

/// A box and the rules for setting text in it, in card units.
package struct TextBox: Sendable {
    package var size: Point
    /// The largest size to use. Without one, the text grows until it touches the box.
    package var fontSize: Double?
    /// Text that does not fit at this size has its words split, and is then cut. A smaller `fontSize` overrules it.
    package var minFontSize: Double = 8
    package var lineLimit: Int = .max
    /// In multiples of the text's size. Without one, the font's own is used.
    package var lineHeight: Double?
    /// Between paragraphs, in multiples of the text's size.
    package var paragraphSpacing: Double = 0
    package var alignment: TextAlignment = .center
    package var verticalAlignment: VerticalAlignment = .center
    package var wrap: TextWrap = .wrap
    /// What the lines keep clear of, from the top left of the box.
    package var obstacles: [Rect] = []

    package init(size: Point) {
        self.size = size
    }
}

/// A text measured in a box: its size and its lines are settled, but no glyph has been placed.
package struct FittedText: Sendable {
    package let fontSize: Double
    /// Whether the text is whole, but even one line or letter is larger than the box.
    package let overflows: Bool
    let box: TextBox
    /// In multiples of `fontSize`.
    let lineHeight: Double
    let lines: [Line]
    let overhang: Overhang
    /// What ends the last line of a text that is cut.
    let ellipsis: GlyphBuffer?

    package var lineCount: Int { lines.count }
    package var isCut: Bool { ellipsis != nil }

    /// Whether obstacles have pushed even its first line out of the box.
    package var isBlocked: Bool {
        guard let first = lines.first, first.drop > 0 else { return false }
        return [first].height(lineHeight: lineHeight) * fontSize > box.size.y * LineBreaker.slack * LineBreaker.slack
    }

    /// The height of its lines and of the ink that reaches out of them, in multiples of `fontSize`.
    package var relativeHeight: Double { lines.height(lineHeight: lineHeight) + overhang.total }

    /// The width of the widest line before it is justified, and the height of all the lines.
    package var size: Point {
        Point(lines.greatestWidth * fontSize, lines.height(lineHeight: lineHeight) * fontSize)
    }
}

extension ShapedText {
    /// Finds the largest size at which the text fits, and cuts it if even the smallest is too large.
    /// Either side of the box may be infinite, so long as the result is only measured and not placed.
    package func fit(in box: TextBox) throws -> FittedText {
        let lineHeight = lineHeight(in: box)
        let lineLimit = isSingleLine ? 1 : max(1, box.lineLimit)
        let spacer = LineSpacer(self, paragraphSpacing: box.paragraphSpacing, lineHeight: lineHeight)
        var fitter = LineFitter(
            breaker: breaker(lineLimit: lineLimit), box: box, lineLimit: lineLimit, lineHeight: lineHeight,
            spacer: spacer)

        guard box.obstacles.isEmpty else {
            fitter.margins = greatestOverhang(lineHeight: lineHeight)
            fitter.extraHeight = { [below = fitter.margins.below] _ in below }
            return try finish(fitter.bestWrapping(), overhang: Overhang(below: fitter.margins.below), by: fitter)
        }

        var wrapping = fitter.bestWrapping()
        var overhang = overhang(of: wrapping.lines, lineHeight: lineHeight)
        let height = (wrapping.lines.height(lineHeight: lineHeight) + overhang.total) * wrapping.fontSize
        // Ink is costly to measure, so the search counts it only when the lines alone leave it no room.
        if overhang.total > 0, height > box.size.y * LineBreaker.slack {
            fitter.extraHeight = overhangGauge(lineHeight: lineHeight)
            wrapping = fitter.bestWrapping()
            overhang = self.overhang(of: wrapping.lines, lineHeight: lineHeight)
        }

        if box.wrap == .balance, let balanced = fitter.balanced(wrapping) {
            let ofBalanced = self.overhang(of: balanced.lines, lineHeight: lineHeight)
            if ofBalanced.total <= overhang.total {
                wrapping = balanced
                overhang = ofBalanced
            }
        }
        return try finish(wrapping, overhang: overhang, by: fitter)
    }

    func lineHeight(in box: TextBox) -> Double { box.lineHeight ?? lineFont.ascent + lineFont.descent }

    /// Cuts the lines that the box cannot show.
    private func finish(_ best: LineFitter.Wrapping, overhang ofBest: Overhang, by fitter: LineFitter) throws
        -> FittedText
    {
        var wrapping = best
        var overhang = ofBest
        let box = fitter.box
        let lineHeight = fitter.lineHeight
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

    /// Gives the characters of each line in reading order, without the hyphen or the ellipsis that was added to it.
    /// The function holds on to the characters alone, and to none of the glyphs.
    package func lineTexts(of fitted: FittedText) -> @Sendable () -> [String] {
        let extents = fitted.lines.map { line -> Range<Int> in
            guard let first = line.clusters.first, let last = line.clusters.last else { return 0..<0 }
            return buffer.clusters[first].units.lowerBound..<buffer.clusters[last].units.upperBound
        }
        return { [units = buffer.units] in extents.map { String(decoding: units[$0], as: UTF16.self) } }
    }
}

/// Finds the size at which a text fits a box, and its lines at that size.
private struct LineFitter {
    /// A font size, and how the text breaks at it.
    struct Wrapping {
        var fontSize: Double
        var lines: [Line]
    }

    /// Bounds the search when neither the box nor a font size does.
    private static let largestFontSize = 1e9
    /// The search ends when the best size is known this closely.
    private static let precision = 1.0 / 256
    /// More than enough halvings to get from `largestFontSize` to `precision`.
    private static let halvingLimit = 48
    /// Stands in for the width of text that has none, since sizes are found by dividing by it.
    private static let leastWidth = 1e-9
    /// How many times larger a text must become by splitting a row of pictures, if it has no size of its own.
    private static let gainWorthSplitting = 2.0

    let breaker: LineBreaker
    let box: TextBox
    let lineLimit: Int
    let lineHeight: Double
    let spacer: LineSpacer?
    /// The height that some lines need besides their own, in multiples of the text's size.
    var extraHeight: ([Line]) -> Double = { _ in 0 }
    /// Kept free at the top and the bottom of a box with obstacles, whose lines cannot be moved afterwards.
    var margins = Overhang()

    /// Whether the line limit leaves out whole paragraphs, whatever the size.
    var omitsParagraphs: Bool { breaker.prefix.omitsInk }

    /// The largest size at which all fits with its words whole. Failing that it is the smallest size, with words
    /// split and perhaps more lines than the box shows.
    func bestWrapping() -> Wrapping {
        let smallest = min(box.minFontSize, box.fontSize ?? .infinity)
        if let best = largestFit(from: smallest) { return best }
        let lines = lines(at: smallest, splitting: .anywhere)
        return Wrapping(fontSize: smallest, lines: lines ?? [])
    }

    /// Nil if it is cut, has words split, or would need more height.
    func balanced(_ wrapping: Wrapping) -> Wrapping? {
        guard shownLineCount(of: wrapping) == wrapping.lines.count, !omitsParagraphs,
            let lines = spaced(breaker.balancedLines(width: box.size.x / wrapping.fontSize)),
            lines.height(lineHeight: lineHeight) <= wrapping.lines.height(lineHeight: lineHeight) * LineBreaker.slack
        else { return nil }
        return Wrapping(fontSize: wrapping.fontSize, lines: lines)
    }

    /// The first line is shown however high it is.
    func shownLineCount(of wrapping: Wrapping) -> Int {
        var count = 0
        var height = 0.0
        for line in wrapping.lines.prefix(lineLimit) {
            height += (line.scale * lineHeight + line.extraSpace) * wrapping.fontSize
            guard count == 0 || height <= box.size.y * LineBreaker.slack else { break }
            count += 1
        }
        return count
    }

    func overflows(_ wrapping: Wrapping) -> Bool {
        // The breaker has used the slack once, and multiplying by the size rounds again.
        let widthLimit = box.size.x * LineBreaker.slack * LineBreaker.slack
        let isTooWide = wrapping.lines.contains { $0.width * wrapping.fontSize > widthLimit }
        let height = wrapping.lines.reduce(0) { $0 + ($1.scale * lineHeight + $1.extraSpace) * wrapping.fontSize }
        return isTooWide || height > box.size.y * LineBreaker.slack
    }

    /// Fills a line again with as much of its paragraph as leaves room for an ellipsis, stopping even inside a word.
    func cut(_ line: Line, fontSize: Double, ellipsisWidth: Double) -> Line {
        let table = breaker.table
        let start = line.clusters.lowerBound
        var end = table.clusters[start...].firstIndex(where: \.isLineFeed) ?? table.clusters.count
        // A tall picture from the next line would make this one higher than the room that was found for it.
        if let spacer { end = (line.clusters.upperBound..<end).first(where: spacer.isTallPicture) ?? end }
        var width: Double { table.advance(from: start, to: end) + ellipsisWidth + line.indent }

        let room = box.size.x - (line.leftInset + line.rightInset) * fontSize
        while end > start, table.clusters[end - 1].isSpace || width * fontSize > room * LineBreaker.slack {
            end -= 1
        }
        let cut = Line(
            clusters: start..<end, width: width, scale: line.scale, endsParagraph: true, mark: .ellipsis,
            indent: line.indent, drop: line.drop, leftInset: line.leftInset, rightInset: line.rightInset)
        return spacer?.spaced(cut) ?? cut
    }

    private func lines(at fontSize: Double, splitting: LineBreaker.Splitting) -> [Line]? {
        guard box.obstacles.isEmpty else { return linesAmongObstacles(at: fontSize, splitting: splitting) }
        let lines = breaker.lines(width: box.size.x / fontSize, splitting: splitting)
        return spacer == nil ? lines : spaced(lines)
    }

    @inline(never)
    private func linesAmongObstacles(at fontSize: Double, splitting: LineBreaker.Splitting) -> [Line]? {
        let flow = LineFlow(
            breaker, spacer: spacer, lineHeight: lineHeight, in: box, fontSize: fontSize, splitting: splitting)
        return flow.lines(shareAbove: box.verticalAlignment.shareAbove, margins: margins)
    }

    private func spaced(_ lines: [Line]?) -> [Line]? {
        guard let spacer else { return lines }
        return lines?.map { spacer.spaced($0) }
    }

    /// A row of pictures that fills a line alone goes on in the next. Text with no size of its own could grow until any
    /// row did, so there a row stays whole unless splitting it gains much.
    private func largestFit(from smallest: Double) -> Wrapping? {
        let table = breaker.table
        guard table.clusters.indices.contains(where: table.followsPicture) else {
            return largestFit(from: smallest, splitting: .never)
        }
        guard let split = largestFit(from: smallest, splitting: .afterPictures) else { return nil }
        guard box.fontSize == nil, let whole = largestFit(from: smallest, splitting: .never) else { return split }
        return split.fontSize > whole.fontSize * Self.gainWorthSplitting ? split : whole
    }

    /// Each wrapping that fits is pushed to the exact size at which it touches the box; halving finds the best one.
    private func largestFit(from smallest: Double, splitting: LineBreaker.Splitting) -> Wrapping? {
        let sizeOfOneLine = box.size.y / (lineHeight * breaker.prefix.smallestScale)
        var ceiling = min(box.fontSize ?? .infinity, max(smallest, sizeOfOneLine), Self.largestFontSize)
        if let largest = fit(at: ceiling, growingUpTo: ceiling, splitting: splitting) { return largest }
        guard var best = fit(at: smallest, growingUpTo: ceiling, splitting: splitting) else { return nil }
        // One line can be wrapped in only one way.
        guard lineLimit > 1 || !box.obstacles.isEmpty else { return best }

        for _ in 0..<Self.halvingLimit {
            guard ceiling - best.fontSize > Self.precision else { break }
            let middle = (best.fontSize + ceiling) / 2
            if let better = fit(at: middle, growingUpTo: ceiling, splitting: splitting) {
                best = better
            } else {
                ceiling = middle
            }
        }
        return best
    }

    /// The lines at `fontSize`, with the largest size at which those same lines fit. Nil when they do not fit.
    private func fit(at fontSize: Double, growingUpTo ceiling: Double, splitting: LineBreaker.Splitting) -> Wrapping? {
        guard let lines = lines(at: fontSize, splitting: splitting) else { return nil }
        let height = lines.height(lineHeight: lineHeight) + extraHeight(lines)
        guard lines.count <= lineLimit, height * fontSize <= box.size.y * LineBreaker.slack else { return nil }

        // Larger lines would pass obstacles at other heights.
        guard box.obstacles.isEmpty else { return Wrapping(fontSize: fontSize, lines: lines) }
        let width = max(Self.leastWidth, lines.greatestWidth)
        let touchingSize = min(ceiling, box.size.x / width, box.size.y / height)
        return Wrapping(fontSize: max(fontSize, touchingSize), lines: lines)
    }
}
