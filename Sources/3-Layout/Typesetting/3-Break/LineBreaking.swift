// Breaks shaped text into lines.
//
// Fitting a text breaks it at many sizes, so all that no box changes is worked out once. `WordTable` groups the
// clusters into words, between the places where UAX #14 allows a break, and keeps running sums of their advances. The
// width of any line is then one subtraction.
//
// `LineBreaker` is greedy: it adds words to a line until one does not fit. The spaces at a line's end take no width,
// and a break at a soft hyphen takes that of the hyphen. A word that is too wide for a line of its own is split only
// if the caller allows it, so that a search can try a smaller size first.

/// One line of a text. Its measures are in multiples of the text's size.
struct Line {
    /// Without the spaces at its end.
    var clusters: Range<Int>
    /// With its mark and its indent.
    var width: Double
    /// The largest scale on the line.
    var scale: Double
    var endsParagraph: Bool
    var mark: LineEndMark?
    var indent = 0.0
    /// Room besides its line height, for the gap between paragraphs and for tall pictures.
    var spaceAbove = 0.0
    var spaceBelow = 0.0

    /// How far it lies below the line before, and from the sides of the box, to keep clear of obstacles.
    var drop = 0.0
    var leftInset = 0.0
    var rightInset = 0.0

    var extraSpace: Double { drop + spaceAbove + spaceBelow }
}

extension [Line] {
    func height(lineHeight: Double) -> Double {
        var scale = 0.0
        var extraSpace = 0.0
        for line in self {
            scale += line.scale
            extraSpace += line.extraSpace
        }
        return scale * lineHeight + extraSpace
    }

    var greatestWidth: Double { reduce(0) { Swift.max($0, $1.width) } }
}

/// Breaks a text into lines of a given width, filling each in turn. Widths are in multiples of the text's size.
struct LineBreaker {
    /// Where a word may be split that is too wide for a line of its own.
    enum Splitting {
        case never
        case afterPictures
        /// After a picture if that can be done, and otherwise between any two clusters.
        case anywhere
    }

    /// Where a line starts: at a word, or inside one that was split.
    struct Place {
        fileprivate var word = 0
        fileprivate var cluster = 0
    }

    /// The width of a balanced paragraph is then known to 1 part in 4,096.
    private static let halvings = 12
    /// Room for so many is taken at once, since a search breaks a text again and again.
    private static let usualLineCount = 8
    /// Sums of advances are not exact, and text that just fits must, so all room is multiplied by this.
    static let slack = 1 + 1e-9

    let table: WordTable
    /// The paragraphs to break.
    let prefix: WordTable.Prefix

    /// Nil when a word is too wide and may not be split.
    func lines(width: Double, splitting: Splitting) -> [Line]? {
        var lines: [Line] = []
        lines.reserveCapacity(Self.usualLineCount)
        var place = Place()
        while !isAtEnd(place) {
            guard let line = line(at: &place, width: width, splitting: splitting) else { return nil }
            lines.append(line)
        }
        return lines
    }

    /// As many as `lines` gives with no word split, but each paragraph in the least width that needs no more of them.
    func balancedLines(width: Double) -> [Line]? {
        var lines: [Line] = []
        var place = Place()
        while !isAtEnd(place) {
            guard var best = paragraph(at: place, width: width) else { return nil }
            var tooNarrow = 0.0
            for _ in 0..<Self.halvings where best.lines.count > 1 {
                let middle = (tooNarrow + best.lines.greatestWidth) / 2
                if let narrower = paragraph(at: place, width: middle), narrower.lines.count <= best.lines.count {
                    best = narrower
                } else {
                    tooNarrow = middle
                }
            }
            lines += best.lines
            place = best.next
        }
        return lines
    }

    /// The line that starts at a place, which it moves on to the next. The place must not be at the end.
    @inline(__always)
    func line(at place: inout Place, width: Double, splitting: Splitting, mayEndInHyphen: Bool = true) -> Line? {
        // An em is kept for the ellipsis that stands for the paragraphs left out.
        func reserve(after index: Int) -> Double {
            prefix.omitsInk && splitting != .anywhere && index == prefix.wordCount - 1 ? table.words[index].scale : 0
        }

        let limit = width * Self.slack
        let first = table.words[place.word]
        var current = line(from: place.cluster, through: first, reserve: reserve(after: place.word))
        if current.width > limit {
            if let piece = piece(of: first, from: place.cluster, limit: limit, splitting: splitting) {
                place.cluster = piece.clusters.upperBound
                return piece
            }
            guard splitting == .anywhere else { return nil }
        }

        var next = place.word + 1
        var lastWithoutHyphen: (line: Line, next: Int)?
        while !current.endsParagraph,
            let longer = extend(current, with: table.words[next], reserve: reserve(after: next), limit: limit)
        {
            if !mayEndInHyphen, current.mark == nil { lastWithoutHyphen = (current, next) }
            current = longer
            next += 1
        }
        if current.mark != nil, let lastWithoutHyphen {
            current = lastWithoutHyphen.line
            next = lastWithoutHyphen.next
        }
        place = self.place(ofWord: next)
        return current
    }

    func isAtEnd(_ place: Place) -> Bool { place.word >= prefix.wordCount }

    func skippingBlankLines(from place: Place) -> Place {
        let inked = (place.word..<prefix.wordCount).first { !table.words[$0].isBlank } ?? prefix.wordCount
        return inked == place.word ? place : self.place(ofWord: inked)
    }

    private func place(ofWord index: Int) -> Place {
        Place(word: index, cluster: index < table.words.count ? table.words[index].start : table.clusters.count)
    }

    private func paragraph(at start: Place, width: Double) -> (lines: [Line], next: Place)? {
        var lines: [Line] = []
        var place = start
        while lines.last?.endsParagraph != true {
            guard let line = line(at: &place, width: width, splitting: .never) else { return nil }
            lines.append(line)
        }
        return (lines, place)
    }

    /// Nil when the word does not fit on the line.
    private func extend(_ open: Line, with word: WordTable.Word, reserve: Double, limit: Double) -> Line? {
        if word.isBlank {
            var same = open
            same.endsParagraph = word.endsParagraph
            return same
        }
        var longer = line(from: open.clusters.lowerBound, through: word, reserve: reserve)
        longer.scale = max(open.scale, word.scale)
        return longer.width <= limit ? longer : nil
    }

    private func line(from start: Int, through word: WordTable.Word, reserve: Double) -> Line {
        Line(
            clusters: start..<word.inkEnd,
            width: table.width(from: start, to: word.inkEnd) + (word.hyphenWidth ?? 0) + reserve + word.indent,
            scale: word.scale,
            endsParagraph: word.endsParagraph,
            mark: word.hyphenWidth == nil ? nil : .hyphen,
            indent: word.indent)
    }

    /// As much of a word as fits, but at least one cluster and never its last. Nil when it cannot be split.
    private func piece(of word: WordTable.Word, from start: Int, limit: Double, splitting: Splitting) -> Line? {
        var end = start + 1
        guard splitting != .never, end < word.inkEnd else { return nil }
        while end + 1 < word.inkEnd, table.width(from: start, to: end + 1) + word.indent <= limit {
            end += 1
        }
        let lastAfterPicture = (start + 1...end).last(where: table.followsPicture)
        end = lastAfterPicture ?? end

        let width = table.width(from: start, to: end) + word.indent
        guard splitting == .anywhere || (lastAfterPicture != nil && width <= limit) else { return nil }
        return Line(clusters: start..<end, width: width, scale: word.scale, endsParagraph: false, indent: word.indent)
    }
}

/// All that breaking lines needs to know and that no box changes. Its positions are indices of clusters, and its
/// measures are in multiples of the text's size.
struct WordTable {
    /// The clusters between two places where a line may break.
    struct Word {
        let start: Int
        /// Where the spaces at its end start.
        let inkEnd: Int
        /// The largest scale in it.
        var scale: Double
        let endsParagraph: Bool
        /// Set when a line that breaks after it shows a hyphen.
        let hyphenWidth: Double?
        /// Of the lines of its paragraph.
        var indent = 0.0

        var isBlank: Bool { inkEnd == start }
    }

    /// The text from its start to the end of some paragraph.
    struct Prefix {
        var wordCount = 0
        /// The scale of the smallest word.
        var smallestScale = 1.0
        /// Whether anything but spaces follows.
        var omitsInk = false
    }

    let clusters: [Cluster]
    let words: [Word]
    private let offsets: ClusterOffsets
    /// One for each paragraph.
    private let prefixes: [Prefix]

    /// `hyphenWidths` are by the index of the cluster that the hyphen would follow.
    init(_ buffer: GlyphBuffer, hyphenWidths: [Int: Double], lists: ShapedLists?) {
        clusters = buffer.clusters
        offsets = ClusterOffsets(buffer)
        var words = Self.words(in: clusters, hyphenWidths: hyphenWidths)
        if let lists { Self.indent(&words, of: clusters, in: lists) }
        self.words = words
        prefixes = Self.prefixes(of: words)
    }

    /// The first paragraphs, or the whole text if it has no more than that.
    func prefix(paragraphs count: Int) -> Prefix {
        prefixes.prefix(count).last ?? Prefix()
    }

    /// Whether a word that is too wide for a line may be split here. Punctuation stays with the picture before it.
    func followsPicture(_ index: Int) -> Bool {
        index > 0 && clusters[index - 1].isPicture
            && (clusters[index].isPicture || clusters[index].firstUnit.isAlphanumeric)
    }

    func advance(from start: Int, to end: Int) -> Double {
        offsets.ends[end] - offsets.starts[start]
    }

    /// The advance without the letter spacing after the last cluster.
    func width(from start: Int, to end: Int) -> Double {
        guard end > start else { return 0 }
        return advance(from: start, to: end) - clusters[end - 1].spacing
    }

    private static func words(in clusters: [Cluster], hyphenWidths: [Int: Double]) -> [Word] {
        var words: [Word] = []
        var start = 0
        var inkEnd = 0
        var scale = 0.0
        for (index, cluster) in clusters.enumerated() {
            let end = index + 1
            if !cluster.isSpace { inkEnd = end }
            scale = max(scale, cluster.scale)

            // The spaces that start a paragraph stay with its first word.
            let endsParagraph = cluster.isLineFeed || end == clusters.count
            guard endsParagraph || (clusters[end].mayBreakBefore && inkEnd > start) else { continue }

            let hyphenWidth = endsParagraph ? nil : hyphenWidths[index]
            words.append(
                Word(start: start, inkEnd: inkEnd, scale: scale, endsParagraph: endsParagraph, hyphenWidth: hyphenWidth)
            )
            start = end
            inkEnd = end
            scale = 0
        }
        return words
    }

    /// An item's first word also makes its line high enough for the marker.
    private static func indent(_ words: inout [Word], of clusters: [Cluster], in lists: ShapedLists) {
        for index in words.indices {
            guard let placement = lists.placement(ofLineFrom: clusters[words[index].start]) else { continue }
            words[index].indent = placement.indent
            words[index].scale = max(words[index].scale, placement.marker?.scale ?? 0)
        }
    }

    private static func prefixes(of words: [Word]) -> [Prefix] {
        let lastInkedWord = words.lastIndex { !$0.isBlank } ?? 0
        var prefixes: [Prefix] = []
        var smallestScale = Double.infinity
        for (index, word) in words.enumerated() {
            smallestScale = min(smallestScale, word.scale)
            guard word.endsParagraph else { continue }
            prefixes.append(
                Prefix(wordCount: index + 1, smallestScale: smallestScale, omitsInk: index < lastInkedWord))
        }
        return prefixes
    }
}

/// The sum of the advances before each cluster, and at last that of all. A line's advance is its end less its start.
///
/// The two differ only inside a breakable ligature, so that it counts as joined only on a line that has all of it.
private struct ClusterOffsets {
    /// With each ligature joined that begins before the cluster.
    let starts: [Double]
    /// With each ligature joined that is complete before the cluster.
    let ends: [Double]

    init(_ buffer: GlyphBuffer) {
        let apart = Self.sums(of: buffer.clusters, advance: \.advance)
        guard !buffer.breakableLigatures.isEmpty else {
            starts = apart
            ends = apart
            return
        }

        var joinedAtFirst = buffer.clusters.map(\.advance)
        var joinedAtLast = joinedAtFirst
        for ligature in buffer.breakableLigatures.values {
            let parts = ligature.parts
            let difference = ligature.whole.advance - (apart[parts.upperBound] - apart[parts.lowerBound])
            joinedAtFirst[parts.lowerBound] += difference
            joinedAtLast[parts.upperBound - 1] += difference
        }
        starts = Self.sums(of: joinedAtFirst) { $0 }
        ends = Self.sums(of: joinedAtLast) { $0 }
    }

    private static func sums<Item>(of items: [Item], advance: (Item) -> Double) -> [Double] {
        var sums: [Double] = []
        sums.reserveCapacity(items.count + 1)
        var sum = 0.0
        for item in items {
            sums.append(sum)
            sum += advance(item)
        }
        sums.append(sum)
        return sums
    }
}

/// The widths between which a text can be set by wrapping alone, in multiples of its size.
extension ShapedText {
    /// The width is then known to a millionth of the whole.
    private static let halvings = 20

    /// Of its longest paragraph on one line.
    package func greatestWidth(lineLimit: Int) -> Double {
        breaker(lineLimit: lineLimit).lines(width: .infinity, splitting: .never)?.greatestWidth ?? 0
    }

    /// The least in which its words stay whole and its lines within the limit.
    package func leastWidth(lineLimit: Int) -> Double {
        let breaker = breaker(lineLimit: lineLimit)
        var enough = greatestWidth(lineLimit: lineLimit)
        guard !isSingleLine else { return enough }

        var tooLittle = 0.0
        for _ in 0..<Self.halvings {
            let middle = (tooLittle + enough) / 2
            if let lines = breaker.lines(width: middle, splitting: .never), lines.count <= lineLimit {
                enough = lines.greatestWidth
            } else {
                tooLittle = middle
            }
        }
        return enough
    }

    /// No size could show more paragraphs than lines, so the rest is left out.
    func breaker(lineLimit: Int) -> LineBreaker {
        LineBreaker(table: words, prefix: words.prefix(paragraphs: lineLimit))
    }
}
