/// Finds the size at which shaped text fits a box, and its lines at that size.
struct LineFitter {
    struct Line {
        /// Without the spaces at its end.
        var clusters: Range<Int>
        var width: Double
        /// The largest scale on the line.
        var scale: Double
        var endsParagraph: Bool
        var endsInHyphen = false
        var endsInEllipsis = false
    }

    private let clusters: [ShapedText.Cluster]
    /// The sum of the advances before each cluster.
    private var before: [Double] = [0]
    /// The stretches between the places where a line may break.
    private var words: [(start: Int, inkEnd: Int, end: Int, scale: Double, isLast: Bool)] = []
    private let box: TextBox
    private let lineHeight: Double
    private let hyphenWidth: Double
    private var hasSurplusParagraphs = false
    /// Sums of advances are not exact, and text that just fits must.
    private static let slack = 1 + 1e-9

    init(_ clusters: [ShapedText.Cluster], box: TextBox, lineHeight: Double, hyphenWidth: Double) {
        (self.clusters, self.box, self.lineHeight, self.hyphenWidth) = (clusters, box, lineHeight, hyphenWidth)
        for cluster in clusters { before.append(before[before.count - 1] + cluster.advance) }
        var (start, inkEnd, scale, paragraphs) = (0, 0, 0.0, 0)
        for (index, cluster) in clusters.enumerated() {
            if !cluster.isSpace { inkEnd = index + 1 }
            scale = max(scale, cluster.scale)
            let isLast = cluster.unit == 10 || index + 1 == clusters.count
            guard isLast || (clusters[index + 1].mayBreakBefore && inkEnd > start) else { continue }
            words.append((start, inkEnd, index + 1, scale, isLast))
            (start, inkEnd, scale) = (index + 1, index + 1, 0)
            if isLast { paragraphs += 1 }
            // No size could show more, so the rest does not count towards the fit.
            guard paragraphs >= box.lineLimit else { continue }
            hasSurplusParagraphs = clusters[start...].contains { !$0.isSpace }
            break
        }
    }

    /// `overflows` says that all is shown, but even one line or letter is larger than the box.
    func fit(ellipsisWidth: (_ after: ShapedText.Cluster) throws -> Double) rethrows -> (
        size: Double, lines: [Line], overflows: Bool
    ) {
        let least = min(box.minFontSize, box.fontSize ?? .infinity)
        var (size, lines) = (least, [Line]())
        if let best = largestFit(above: least) {
            (size, lines) = best
        } else {
            lines = wrap(width: box.size.x / least, splitsWords: true) ?? []
        }
        var (shown, height) = (0, 0.0)
        for line in lines.prefix(box.lineLimit) {
            height += line.scale * lineHeight * size
            guard shown == 0 || height <= box.size.y * Self.slack else { break }
            shown += 1
        }
        let isTooWide = lines.contains { $0.width * size > box.size.x * Self.slack * Self.slack }
        guard shown < lines.count || hasSurplusParagraphs else {
            return (size, lines, isTooWide || height > box.size.y * Self.slack)
        }
        lines.removeSubrange(shown...)
        let start = lines[shown - 1].clusters.lowerBound
        let ellipsis = try ellipsisWidth(clusters[max(start, lines[shown - 1].clusters.upperBound - 1)])
        var end = clusters[start...].firstIndex { $0.unit == 10 } ?? clusters.count
        while end > start,
            clusters[end - 1].isSpace || (before[end] - before[start] + ellipsis) * size > box.size.x * Self.slack
        { end -= 1 }
        lines[shown - 1] = Line(
            clusters: start..<end, width: before[end] - before[start] + ellipsis, scale: lines[shown - 1].scale,
            endsParagraph: true, endsInEllipsis: true)
        return (size, lines, false)
    }

    /// Each wrapping that fits is pushed to the exact size at which it touches the box; halving finds the best one.
    private func largestFit(above least: Double) -> (Double, [Line])? {
        let smallestScale = words.map(\.scale).min() ?? 1
        var high = min(box.fontSize ?? .infinity, max(least, box.size.y / (lineHeight * smallestScale)), 1e9)
        func attempt(_ size: Double) -> (size: Double, lines: [Line])? {
            guard let lines = wrap(width: box.size.x / size, splitsWords: false), lines.count <= box.lineLimit else {
                return nil
            }
            let height = lines.reduce(0) { $0 + $1.scale } * lineHeight
            guard height * size <= box.size.y * Self.slack else { return nil }
            let widest = lines.reduce(1e-9) { max($0, $1.width) }
            return (max(size, min(high, box.size.x / widest, box.size.y / height)), lines)
        }
        if let whole = attempt(high) { return whole }
        guard var best = attempt(least) else { return nil }
        for _ in 0..<48 where high - best.size > 1.0 / 256 && box.lineLimit > 1 {
            let middle = (best.size + high) / 2
            if let better = attempt(middle) { best = better } else { high = middle }
        }
        return best
    }

    private func width(_ start: Int, _ end: Int) -> Double {
        end > start ? before[end] - before[start] - clusters[end - 1].spacing : 0
    }

    /// Fills each line in turn. Nil when a word is too wide and may not be split.
    private func wrap(width room: Double, splitsWords: Bool) -> [Line]? {
        let room = room * Self.slack
        var (lines, open) = ([Line](), Line?.none)
        for word in words {
            // Room for the ellipsis that stands for the paragraphs left out.
            let reserve = hasSurplusParagraphs && !splitsWords && word.end == words.last?.end ? word.scale : 0
            let isHyphenated = !word.isLast && clusters[word.end - 1].unit == 0xAD
            func line(from start: Int, scale: Double) -> Line {
                Line(
                    clusters: start..<word.inkEnd,
                    width: width(start, word.inkEnd) + (isHyphenated ? hyphenWidth * word.scale : 0) + reserve,
                    scale: scale,
                    endsParagraph: word.isLast, endsInHyphen: isHyphenated)
            }
            if let current = open, word.inkEnd == word.start {
                open?.endsParagraph = word.isLast || current.endsParagraph
            } else if let current = open,
                case let longer = line(from: current.clusters.lowerBound, scale: max(current.scale, word.scale)),
                longer.width <= room
            {
                open = longer
            } else {
                if let open { lines.append(open) }
                var start = word.start
                while line(from: start, scale: 0).width > room {
                    guard splitsWords else { return nil }
                    guard start + 1 < word.inkEnd else { break }
                    var end = start + 1
                    while end + 1 < word.inkEnd, width(start, end + 1) <= room { end += 1 }
                    lines.append(
                        Line(clusters: start..<end, width: width(start, end), scale: word.scale, endsParagraph: false))
                    start = end
                }
                open = line(from: start, scale: word.scale)
            }
            if word.isLast, let finished = open {
                lines.append(finished)
                open = nil
            }
        }
        return lines
    }
}
