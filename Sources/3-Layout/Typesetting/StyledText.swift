import CardPressSupport

/// Text whose stretches have their own font and size. What else they have is the caller's business.
package struct StyledText: Sendable {
    /// How one stretch is set.
    package struct Style: Sendable {
        package var font: FontEntry
        package var isBold: Bool = false
        package var isItalic: Bool = false
        /// In multiples of the text's size, as is `rise`.
        package var scale: Double = 1
        /// How far the baseline is lifted.
        package var rise: Double = 0
        package var isUnderlined: Bool = false
        package var isStruck: Bool = false
        /// Neighbours with the same number are painted alike, so a ligature of both need not be divided.
        package var paint: Int = 0
        /// Set for an inline picture: its width over its height.
        package var pictureAspect: Double?
        /// An inline picture's height, in multiples of the stretch's size.
        package var pictureHeight: Double = 1
        /// The number of the innermost list that it is in. It may change only after a line end.
        package var list: Int?

        package init(font: FontEntry) {
            self.font = font
        }
    }

    /// The part of the text that one call of `append` added. It may be empty.
    struct Stretch {
        let units: Range<Int>
        let style: Style
    }

    /// The bullet or number of a list's item. It hangs beside the lines, and so is no part of `units`.
    struct Marker {
        let text: String
        /// The number of an empty stretch, which has its style and lies where the item starts.
        let stretch: Int
    }

    /// UTF-16, with no control code but the line feed.
    private(set) var units: [UInt16] = []
    private(set) var stretches: [Stretch] = []
    /// The indices of the line feeds that end a line but not its paragraph.
    private(set) var lineEndsInParagraphs: Set<Int> = []
    private(set) var markers: [Marker] = []
    /// The code units that each of a template's fields has given, in order.
    private(set) var fields: [Range<Int>] = []
    /// The caller's number for the last of them.
    private var lastField: Int?
    /// For each list, the number of the earlier one that it is nested in.
    package var listParents: [Int?] = []
    /// Sets the height of a line.
    let font: FontEntry
    package var fontOptions = FontOptions()
    /// A BCP 47 tag such as `zh-Hant`, or empty when the language is not known.
    package var language: String = ""
    /// Stands in for that, unless the text's own letters suggest another.
    package var likelyLanguage: String = ""
    /// In multiples of the text's size.
    package var letterSpacing: Double = 0

    package init(font: FontEntry) {
        self.font = font
    }

    /// Kana and Hangul settle which forms the ideographs beside them take.
    package static func language(suggestedBy units: [UInt16]) -> String? {
        if units.contains(where: \.isKana) { return "ja" }
        return units.contains(where: \.isHangul) ? "ko" : nil
    }

    /// Adds a stretch. Stretches are numbered from 0 in the order they are added. A picture's `text` is not used.
    /// `field` tells apart the fields of a template that it may come from.
    package mutating func append(_ text: String, style: Style, field: Int? = nil) {
        let start = units.count
        if style.pictureAspect == nil {
            appendUnits(of: text)
        } else {
            units.append(.objectReplacement)
        }
        stretches.append(Stretch(units: start..<units.count, style: style))
        note(field, from: start)
    }

    /// Adds to the last stretch, so that the text is shaped as if no field started or ended there.
    package mutating func extendLastStretch(by text: String, field: Int?) {
        let start = units.count
        appendUnits(of: text)
        if let last = stretches.popLast() {
            stretches.append(Stretch(units: last.units.lowerBound..<units.count, style: last.style))
        }
        note(field, from: start)
    }

    /// Adds a stretch that is the marker of the item that follows, at the start of a line. `style` names its list.
    package mutating func append(marker: String, style: Style) {
        markers.append(Marker(text: marker, stretch: stretches.count))
        append("", style: style)
    }

    /// The number of the stretch that holds a code unit.
    func stretch(at unit: Int) -> Int {
        max(0, stretches.partitioningIndex { $0.units.lowerBound > unit } - 1)
    }

    /// The numbers of the stretches from the first that holds one of some code units to the last.
    func stretches(in units: Range<Int>) -> ClosedRange<Int> {
        stretch(at: units.lowerBound)...stretch(at: max(units.lowerBound, units.upperBound - 1))
    }

    /// Makes one line of all, with no lists. Spaces typed at its end count towards its width, as in the Cards app.
    mutating func joinLines() {
        listParents = []
        let trailingSpaces = units.reversed().prefix { $0 == .space }.count
        for index in units.indices.suffix(trailingSpaces) {
            units[index] = .noBreakSpace
        }
        for index in units.indices where units[index] == .lineFeed {
            units[index] = .space
        }
    }

    private mutating func note(_ field: Int?, from start: Int) {
        guard let field else { return }
        let earlier = field == lastField ? fields.popLast() : nil
        fields.append((earlier?.lowerBound ?? start)..<units.count)
        lastField = field
    }

    private mutating func appendUnits(of text: String) {
        var followsCarriageReturn = false
        for unit in text.utf16 {
            if unit.isLineEnd {
                let isSecondOfPair = followsCarriageReturn && unit == .lineFeed
                if unit.isLineEndInParagraph { lineEndsInParagraphs.insert(units.count) }
                if !isSecondOfPair { units.append(.lineFeed) }
            } else if unit == .tab {
                units.append(.space)
            } else if !unit.isControl {
                units.append(unit)
            }
            followsCarriageReturn = unit == .carriageReturn
        }
    }
}
