import CardPressModel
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
    package var direction: Direction = .auto
    /// Nil if words break only at soft hyphens.
    package var hyphenator: Hyphenator?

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

extension StyledText {
    /// For each list, the number of the outermost one that it is in, which may be its own.
    var outermostLists: [Int] {
        var outermost: [Int] = []
        for (number, parent) in listParents.enumerated() {
            outermost.append(parent.map { outermost[$0] } ?? number)
        }
        return outermost
    }

    /// The code units of each outermost list, with those nested in it. None is empty.
    var listExtents: [Range<Int>] {
        guard !listParents.isEmpty else { return [] }
        let outermost = outermostLists
        var extents: [Int: Range<Int>] = [:]
        for stretch in stretches where !stretch.units.isEmpty {
            guard let list = stretch.style.list else { continue }
            let start = extents[outermost[list]]?.lowerBound ?? stretch.units.lowerBound
            extents[outermost[list]] = start..<stretch.units.upperBound
        }
        return Array(extents.values)
    }
}

/// Names for the UTF-16 code units that typesetting looks for.
extension UInt16 {
    static var tab: UInt16 { 0x09 }
    static var lineFeed: UInt16 { 0x0A }
    static var verticalTab: UInt16 { 0x0B }
    static var formFeed: UInt16 { 0x0C }
    static var carriageReturn: UInt16 { 0x0D }
    static var space: UInt16 { 0x20 }
    static var letterA: UInt16 { 0x41 }
    static var delete: UInt16 { 0x7F }
    static var nextLine: UInt16 { 0x85 }
    static var noBreakSpace: UInt16 { 0xA0 }
    static var softHyphen: UInt16 { 0xAD }
    static var zeroWidthSpace: UInt16 { 0x200B }
    static var lineSeparator: UInt16 { 0x2028 }
    static var paragraphSeparator: UInt16 { 0x2029 }
    static var leftToRightIsolate: UInt16 { 0x2066 }
    static var rightToLeftIsolate: UInt16 { 0x2067 }
    static var firstStrongIsolate: UInt16 { 0x2068 }
    static var popIsolate: UInt16 { 0x2069 }
    static var ideographicSpace: UInt16 { 0x3000 }
    /// Stands in the text for an inline picture.
    static var objectReplacement: UInt16 { 0xFFFC }

    /// Whether it forces a new line: classes BK, CR, LF and NL of UAX #14.
    var isLineEnd: Bool {
        switch self {
        case .lineFeed, .verticalTab, .formFeed, .carriageReturn, .nextLine, .lineSeparator, .paragraphSeparator: true
        default: false
        }
    }

    /// Whether it is a line end that stays within its paragraph. Word processors write a vertical tab for that.
    var isLineEndInParagraph: Bool { self == .lineSeparator || self == .verticalTab }

    /// Whether it is a C0 or C1 control code.
    var isControl: Bool { self < .space || (self >= .delete && self < .noBreakSpace) }

    /// Whether it is meant to be invisible, as joiners and the soft hyphen are.
    var isDefaultIgnorable: Bool { Unicode.Scalar(self)?.properties.isDefaultIgnorableCodePoint == true }

    var isAlphanumeric: Bool {
        guard let properties = Unicode.Scalar(self)?.properties else { return false }
        return properties.isAlphabetic || properties.numericType != nil
    }

    /// Whether it is in a block of Latin, Greek or Cyrillic, or of their punctuation.
    var isEuropean: Bool { self < 0x0530 || (0x1E00...0x20CF).contains(self) }
    var isKana: Bool { (0x3041...0x30FA).contains(self) || (0xFF66...0xFF9D).contains(self) }
    /// Whether it is a Hangul syllable, or one of the letters that syllables are made of.
    var isHangul: Bool {
        (0xAC00...0xD7A3).contains(self) || (0x1100...0x11FF).contains(self) || (0x3131...0x318E).contains(self)
    }
    var isIdeograph: Bool { Unicode.Scalar(self)?.properties.isIdeographic == true }
}
