import CardPressSupport
import CardPressTextFormats

/// Follows the tags of a text as they open and close, and notes its mistakes.
struct MarkupReader {
    private struct OpenTag {
        let name: TagName
        let look: Markup.Look
        /// The innermost block around its content, which may be this very tag.
        let block: Block?
    }

    private struct Block {
        let name: TagName
        /// Its index among the open tags.
        let index: Int
        /// Whether it is a list that was never written, and was opened for an `<li>` that had none.
        var isImplied = false
    }

    private static let mostProblems = 8

    private(set) var writer = SpanWriter()
    private(set) var lists: [MarkupList] = []
    private(set) var problems: [Failure] = []
    /// The innermost is last.
    private var openTags: [OpenTag] = []
    private let icons: IconTokens
    private var folder: String

    init(icons: IconTokens, folder: String) {
        self.icons = icons
        self.folder = folder
    }

    /// The tags that it opens end with it.
    mutating func read(_ source: MarkupSource) {
        let outerCount = openTags.count
        for (range, tag) in MarkupToken.parts(of: source.bytes, icons: icons) {
            if let tag {
                read(tag)
                continue
            }
            for piece in source.pieces(of: range) {
                write(Entities.decode(piece.bytes), field: piece.field)
            }
        }
        closeAndWarn(from: min(outerCount, openTags.count))
    }

    /// The same with keywords, which are found in the words between its tags. False if they make it too long.
    mutating func read(_ source: MarkupSource, hasTags: Bool, keywords: KeywordFinder) -> Bool {
        let words = MarkupWords(source, hasTags: hasTags, icons: icons)
        var room = Limit.textBytes
        for (range, tag) in words.parts {
            if let tag {
                read(tag)
                continue
            }
            var start = range.lowerBound
            for match in keywords.matches(in: range, of: words.bytes, icons: icons) {
                room -= match.markup.utf8.count
                guard room >= 0 else { return false }
                write(start..<match.range.lowerBound, of: words)
                write(match)
                start = match.range.upperBound
            }
            write(start..<range.upperBound, of: words)
        }
        closeAndWarn(from: 0)
        return true
    }

    private mutating func write(_ range: Range<Int>, of words: MarkupWords) {
        for piece in words.pieces(of: range) {
            write(String(decoding: piece.bytes, as: UTF8.self), field: piece.field)
        }
    }

    private mutating func write(_ match: KeywordFinder.Match) {
        let ownFolder = folder
        folder = match.folder
        read(MarkupSource(match.markup, fields: [], icons: icons))
        folder = ownFolder
    }

    private var look: Markup.Look { openTags.last?.look ?? Markup.Look() }
    private var block: Block? { openTags.last?.block }

    private mutating func read(_ tag: MarkupToken.Tag) {
        guard let name = TagName(rawValue: tag.name) else {
            let known = TagName.allCases.map(\.rawValue).joined(separator: ", ")
            note(
                Failure(
                    .invalidMarkup, "unknown tag <\(tag.name)> is shown as text",
                    hint: "write < as &lt;, or use one of: \(known)"))
            write(tag.source)
            return
        }

        if name == .lineBreak {
            write(Markup.Span(look: look, text: SpanWriter.Break.line.text))
            writer.skipsWhiteSpace = block != nil
        } else if tag.isClosing {
            close(name)
        } else {
            if name.isBlock { makeWay(for: name) }
            open(name, tag: tag)
        }
    }

    private mutating func write(_ text: String, field: Int? = nil) {
        for span in icons.spans(in: text, look: look, field: field) {
            write(span)
        }
    }

    private mutating func write(_ span: Markup.Span) {
        if let block, block.name.isList, span.hasInk {
            if block.isImplied {
                endImpliedList(at: block.index)
            } else if span.text != SpanWriter.Break.line.text {
                note(
                    Failure(
                        .invalidMarkup, "text inside <\(block.name.rawValue)> is in no item", hint: "put <li> before it"
                    ))
            }
        }
        writer.write(span)
    }

    /// Closes the blocks that a new one ends, and opens the list that an item needs.
    private mutating func makeWay(for name: TagName) {
        if name.mayStayOpen, let block, block.name == .paragraph { closeAndWarn(from: block.index) }
        guard name == .listItem else {
            if let block, block.isImplied { endImpliedList(at: block.index) }
            return
        }

        if let block, block.name == .listItem { closeAndWarn(from: block.index) }
        guard block?.name.isList != true, openTags.count < Limit.nesting else { return }
        note(
            Failure(
                .invalidMarkup, "<li> is in no list, so it gets a bullet", hint: "put the items inside <ul> or <ol>"))
        push(.bulletList, look: look, isImplied: true)
        startList(firstNumber: nil)
    }

    private mutating func open(_ name: TagName, tag: MarkupToken.Tag) {
        var span = Markup.Span(look: look)
        var firstNumber = 1
        do {
            try span.apply(name, attributes: tag.attributes, folder: folder)
            if name == .numberedList { firstNumber = try MarkupList.firstNumber(of: tag) }
        } catch {
            let failure = Failure(error)
            note(Failure(.invalidMarkup, "\(tag.source.quoted): \(failure.cause)", hint: failure.hint))
        }

        guard name != .image else { return write(span) }
        guard openTags.count < Limit.nesting else {
            return note(
                Failure(.limitExceeded, "tags nest deeper than the limit of \(Limit.nesting)", hint: "close some"))
        }

        push(name, look: span.look)
        switch name {
        case .paragraph: writer.separate(by: .paragraph)
        case .bulletList: startList(firstNumber: nil)
        case .numberedList: startList(firstNumber: firstNumber)
        case .listItem: startItem()
        default: break
        }
    }

    private mutating func push(_ name: TagName, look: Markup.Look, isImplied: Bool = false) {
        let innermost = name.isBlock ? Block(name: name, index: openTags.count, isImplied: isImplied) : block
        openTags.append(OpenTag(name: name, look: look, block: innermost))
    }

    /// An outermost list is set apart as a paragraph is.
    private mutating func startList(firstNumber: Int?) {
        let parent = writer.list
        writer.flushMarker()
        writer.separate(by: parent == nil ? .paragraph : .line)
        writer.list = lists.count
        let depth = parent.map { lists[$0].depth + 1 } ?? 0
        lists.append(MarkupList(parent: parent, depth: depth, nextNumber: firstNumber))
    }

    private mutating func endList() {
        writer.list = writer.list.flatMap { lists[$0].parent }
        writer.separate(by: writer.list == nil ? .paragraph : .line)
    }

    /// The tags that were opened after its last item stay open.
    private mutating func endImpliedList(at index: Int) {
        let inner = openTags[(index + 1)...]
        openTags.removeSubrange(index...)
        endList()
        for tag in inner {
            push(tag.name, look: tag.look)
        }
    }

    private mutating func startItem() {
        guard let list = writer.list else { return }
        writer.separate(by: .line)
        writer.startItem(marker: lists[list].nextMarker(), look: look)
    }

    /// Closes the tags that were opened inside it too.
    private mutating func close(_ name: TagName) {
        let index = openTags.lastIndex { $0.name == name }
        if index.map({ lastNeedingClosingTag(from: $0 + 1) != nil }) ?? true {
            note(
                Failure(
                    .invalidMarkup, "</\(name.rawValue)> does not close the last tag opened",
                    hint: "close tags in the reverse order of opening"))
        }
        if let index { closeTags(from: index) }
    }

    /// Closes tags whose own closing tags have not come.
    private mutating func closeAndWarn(from index: Int) {
        if let unclosed = lastNeedingClosingTag(from: index)?.rawValue {
            note(Failure(.invalidMarkup, "<\(unclosed)> is never closed", hint: "add </\(unclosed)>"))
        }
        closeTags(from: index)
    }

    private func lastNeedingClosingTag(from index: Int) -> TagName? {
        openTags[index...].last { !$0.name.mayStayOpen && !($0.name.isList && $0.block?.isImplied == true) }?.name
    }

    private mutating func closeTags(from index: Int) {
        while openTags.count > index {
            switch openTags.removeLast().name {
            case .paragraph:
                writer.separate(by: .paragraph)
            case .listItem:
                writer.flushMarker()
                writer.separate(by: .line)
            case .bulletList, .numberedList:
                endList()
            default:
                break
            }
        }
    }

    private mutating func note(_ problem: Failure) {
        if problems.count < Self.mostProblems { problems.append(problem) }
    }
}

/// One `<ul>` or `<ol>`, which gives its items their markers.
struct MarkupList {
    /// The bullets of browsers: a disc, a circle inside one list, and a square inside more.
    private static let bullets: [String] = ["•", "◦", "▪"]
    private static let starts: ClosedRange<Double> = 0...1e9

    /// The number of the list that it is nested in.
    let parent: Int?
    /// How many lists it is nested in.
    let depth: Int
    /// Nil for a list with bullets.
    var nextNumber: Int?

    /// From an `<ol>`'s `start`.
    static func firstNumber(of tag: MarkupToken.Tag) throws -> Int {
        try tag["start"].map { try JSON($0).asWholeNumber(in: starts) } ?? 1
    }

    mutating func nextMarker() -> String {
        guard let number = nextNumber else { return Self.bullets[min(depth, Self.bullets.count - 1)] }
        nextNumber = number + 1
        return "\(number)."
    }
}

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
