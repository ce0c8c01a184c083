import CardPressModel

/// A line that has its place across the box.
struct AlignedLine {
    /// From left to right, with the advances that justifying gave them.
    let clusters: [Cluster]
    let left: Double
    let right: Double

    /// `clusters` are those of the line and of its mark, in logical order. `units` are those of the whole text.
    init(_ line: Line, clusters: consuming [Cluster], units: [UInt16], in column: Column, fontSize: Double) {
        var spare = column.width - (line.width - line.indent) * fontSize
        if column.alignment == .justified, !line.endsParagraph, spare > 0 {
            let gaps = clusters.gaps(in: units)
            for gap in gaps {
                clusters[gap].advance += spare / fontSize / Double(gaps.count)
            }
            if !gaps.isEmpty { spare = 0 }
        }

        let isRightToLeft = clusters.first?.baseLevel.isRightToLeft ?? false
        left = column.left + spare * column.alignment.shareOnLeft(isRightToLeft: isRightToLeft)
        right = left + column.width - spare

        clusters.reorderVisually()
        self.clusters = clusters
    }

    /// A list's marker, which hangs before the start of its item's column.
    init(_ marker: ShapedLists.Marker, before column: Column, fontSize: Double) {
        var clusters = marker.buffer.clusters
        let width = marker.buffer.advance * fontSize
        let gap = marker.gap * fontSize
        let isRightToLeft = clusters.first?.baseLevel.isRightToLeft ?? false
        left = isRightToLeft ? column.left + column.width + gap : column.left - gap - width
        right = left + width

        clusters.reorderVisually()
        self.clusters = clusters
    }
}

extension [Cluster] {
    /// Rule L2 of UAX #9: from the highest level down, each sequence at that level or above is reversed.
    fileprivate mutating func reorderVisually() {
        let highest = reduce(0) { Swift.max($0, $1.level) }
        for level in stride(from: highest, to: 0, by: -1) {
            var end = 0
            while let start = self[end...].firstIndex(where: { $0.level >= level }) {
                end = self[start...].firstIndex { $0.level < level } ?? count
                self[start..<end].reverse()
            }
        }
    }
}

extension TextAlignment {
    /// The share of the spare width that goes to the left of a line.
    fileprivate func shareOnLeft(isRightToLeft: Bool) -> Double {
        switch self {
        case .center: 0.5
        case .left: 0
        case .right: 1
        case .leading, .justified: isRightToLeft ? 1 : 0
        case .trailing: isRightToLeft ? 0 : 1
        }
    }
}

/// The part of a box's width that a line is aligned in.
struct Column {
    let left: Double
    let width: Double
    let alignment: TextAlignment
}

extension ShapedText {
    /// Nil for a line that is in no list.
    func listPlacement(of line: Line) -> ShapedLists.Placement? {
        lists?.placement(ofLineFrom: buffer.clusters[line.clusters.lowerBound])
    }

    /// The width of the widest line of each outermost list, by its number, in multiples of the text's size.
    func listWidths(in lines: [Line]) -> [Int: Double] {
        guard lists != nil else { return [:] }
        var widths: [Int: Double] = [:]
        for line in lines {
            guard let list = listPlacement(of: line)?.outermostList else { continue }
            widths[list] = max(widths[list] ?? 0, line.width)
        }
        return widths
    }

    /// A list is aligned in the box as one block, as wide as its widest line, and its lines all start at their indent.
    /// Centring each line would scatter the markers.
    func column(of line: Line, in fitted: FittedText, listWidths: [Int: Double]) -> Column {
        let box = fitted.box
        let left = -box.size.x / 2 + line.leftInset * fitted.fontSize
        let width = box.size.x - (line.leftInset + line.rightInset) * fitted.fontSize
        guard let list = listPlacement(of: line)?.outermostList, let listWidth = listWidths[list] else {
            return Column(left: left, width: width, alignment: box.alignment)
        }

        let isRightToLeft = buffer.clusters[line.clusters.lowerBound].baseLevel.isRightToLeft
        let isJustified = box.alignment == .justified
        let listRoom = width < box.size.x ? min(width, listWidth * fitted.fontSize) : listWidth * fitted.fontSize
        let blockWidth = isJustified ? width : listRoom
        let share = box.alignment.shareOnLeft(isRightToLeft: isRightToLeft)
        let blockLeft = left + (width - blockWidth) * share
        let indent = line.indent * fitted.fontSize
        let readingSide: TextAlignment = isRightToLeft ? .right : .left
        return Column(
            left: isRightToLeft ? blockLeft : blockLeft + indent,
            width: blockWidth - indent,
            alignment: isJustified ? .justified : readingSide)
    }
}

extension [Cluster] {
    /// The clusters that justifying widens: the spaces, or without any those that a script without spaces may break
    /// after. The clusters are a line's, in logical order, and `units` are those of the whole text.
    fileprivate func gaps(in units: [UInt16]) -> [Int] {
        let spaces = indices.filter { self[$0].separatesWords }
        guard spaces.isEmpty else { return spaces }

        let scalars = map { $0.isMark ? nil : units[$0.units].firstScalar }
        let hasUnspacedScript = scalars.contains { $0?.isWrittenWithoutSpaces == true }
        return indices.dropLast().filter { index in
            guard self[index + 1].mayBreakBefore, let before = scalars[index], let after = scalars[index + 1] else {
                return false
            }
            return before.allowsGap(before: after) || (hasUnspacedScript && !before.linksWordParts)
        }
    }
}

extension ArraySlice<UInt16> {
    fileprivate var firstScalar: Unicode.Scalar? {
        String(decoding: prefix(2), as: UTF16.self).unicodeScalars.first
    }
}

extension Unicode.Scalar {
    /// The punctuation of Chinese and Japanese, which belongs to no one script, and their full-width forms.
    private static let ideographicPunctuation: [ClosedRange<UInt32>] = [0x3000...0x30FF, 0xFF00...0xFFEF]
    /// Tibetan's syllable mark and Ethiopic's word space, which stand where other scripts have a space.
    private static let wordSeparators: [Unicode.Scalar] = ["\u{F0B}", "\u{1361}"]

    /// A line may break after a hyphen, a dash or a slash, but a gap there would open a word.
    fileprivate var linksWordParts: Bool {
        self == "/" || properties.isDash || properties.isDefaultIgnorableCodePoint
    }

    /// Whether a gap between the two is right on any line.
    fileprivate func allowsGap(before next: Unicode.Scalar) -> Bool {
        if properties.isWhitespace || Self.wordSeparators.contains(self) { return true }
        if properties.isEmojiPresentation, next.properties.isEmojiPresentation { return true }
        return isWrittenWithoutSpaces || next.isWrittenWithoutSpaces
    }

    fileprivate var isWrittenWithoutSpaces: Bool {
        ICU.isOfUnspacedScript(self) || Self.ideographicPunctuation.contains { $0.contains(value) }
    }
}
