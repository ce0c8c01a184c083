/// Collects the spans of a text, and puts line ends between its blocks. As in HTML, the white space beside a block's
/// tags is dropped, and however many blocks end and start at one place, they make one line end.
struct SpanWriter {
    /// What parts two blocks. The greater wins where both are asked for.
    enum Break: Comparable {
        case line
        case paragraph

        /// Unicode's line separator starts no paragraph.
        var text: String { self == .line ? "\u{2028}" : "\n" }
    }

    /// Gives an item that has nothing in it a line for its marker.
    private static let zeroWidthSpace = "\u{200B}"

    private(set) var spans: [Markup.Span] = []
    /// The number of the innermost list that is open.
    var list: Int?
    /// Whether the white space that comes next is dropped.
    var skipsWhiteSpace = false
    /// These two are written only once something follows them.
    private var pendingBreak: Break?
    private var pendingMarker: Markup.Span?

    mutating func write(_ span: Markup.Span) {
        var span = span
        if skipsWhiteSpace {
            span.text = String(span.text.unicodeScalars.drop(while: \.isHTMLSpace))
            guard !span.isEmpty else { return }
            skipsWhiteSpace = false
        }

        if let pendingBreak { write(pendingBreak) }
        if let pendingMarker { spans.append(pendingMarker) }
        pendingBreak = nil
        pendingMarker = nil

        span.list = list
        spans.append(span)
    }

    /// At the start or the end of a block.
    mutating func separate(by kind: Break) {
        if pendingBreak == nil { dropTrailingWhiteSpace() }
        pendingBreak = max(kind, pendingBreak ?? kind)
        skipsWhiteSpace = true
    }

    mutating func startItem(marker: String, look: Markup.Look) {
        var plain = look
        plain.isUnderlined = false
        plain.isStruck = false
        pendingMarker = Markup.Span(look: plain, text: marker, list: list, isMarker: true)
    }

    /// Writes the marker of an item that has had no text so far.
    mutating func flushMarker() {
        if let pendingMarker { write(Markup.Span(look: pendingMarker.look, text: Self.zeroWidthSpace)) }
    }

    /// A line end belongs to the line that it ends, and takes the place of a `<br>` there.
    private mutating func write(_ kind: Break) {
        guard let last = spans.last else { return }
        if last.text == Break.line.text { spans.removeLast() }
        spans.append(Markup.Span(look: last.look, text: kind.text, list: last.list))
    }

    private mutating func dropTrailingWhiteSpace() {
        while var last = spans.popLast() {
            while last.text.unicodeScalars.last?.isHTMLSpace == true {
                last.text.unicodeScalars.removeLast()
            }
            guard last.isEmpty else { return spans.append(last) }
        }
    }
}

extension Markup.Span {
    private var hasPicture: Bool { image != nil }
    fileprivate var isEmpty: Bool { text.isEmpty && !hasPicture }
    /// Whether it shows more than white space.
    var hasInk: Bool { hasPicture || !text.unicodeScalars.allSatisfy(\.isHTMLSpace) }
}

extension Unicode.Scalar {
    /// A no-break space is not.
    fileprivate var isHTMLSpace: Bool { self == " " || self == "\t" || self == "\n" || self == "\r" || self == "\u{C}" }
}
