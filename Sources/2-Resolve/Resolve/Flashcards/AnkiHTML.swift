import CardPressFormats
import CardPressSupport

/// A field of an Anki note, turned into card markup. Block tags break the line, pictures are lifted out, and sounds
/// and the tags that mean nothing on a card are dropped.
struct AnkiHTML {
    /// The parts of a `<ruby>`.
    private enum RubyPart {
        case base
        /// `<rt>`, which is set in brackets after the base.
        case reading
        /// `<rp>`, the author's own brackets, which ours replace.
        case bracket
    }

    private static let blockTags: Set = [
        "div", "p", "li", "ul", "ol", "tr", "table", "hr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6",
        "dl", "dt", "dd", "caption", "figure", "figcaption", "center", "address", "details", "summary",
        "article", "aside", "footer", "header", "main", "nav", "section",
    ]
    /// These have no content and no closing tag.
    private static let voidTags: Set = ["br", "hr", "img", "input", "meta", "link", "wbr", "col", "source", "embed"]
    private static let figureTags: Set = [
        "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", "use",
    ]
    /// The next of its kind closes one of these.
    private static let selfClosingTags: Set = ["p", "li", "tr", "td", "th", "dt", "dd"]
    /// Elements within this many others are not followed.
    private static let deepestElement = 256
    /// MathJax's, then LaTeX's.
    private static let formulaMarks = [
        (#"\("#, #"\)"#), (#"\["#, #"\]"#), ("[latex]", "[/latex]"), ("[$]", "[/$]"), ("[$$]", "[/$$]"),
    ]
    /// At most one empty line is kept.
    private static let mostBreaks = 2
    private static let cellGap = " "
    private static let rightToLeftMark = "\u{200F}"
    private static let readingOpener = "("
    private static let readingCloser = ")"

    /// The `src` of each `<img>`.
    private(set) var pictureNames: [String] = []
    /// What would show in Anki but cannot be drawn, as in "a video".
    private(set) var omissions: Set<String> = []
    /// The words that show, outside code.
    private var prose = ""
    private var written = ""
    /// The innermost of both is last.
    private var openElements: [(name: String, look: HTMLLook)] = []
    private var openTags: [HTMLLook.Tag] = []
    private var elementCount = 0
    /// Line breaks are written only once words follow them.
    private var pendingBreaks = 0
    /// What parts two cells of a table, or opens a reading. It too waits for words.
    private var pendingText = ""
    private var hasWords = false
    /// Whether nothing has been written since a list or an item began or ended. Those break the line themselves.
    private var isAtBlockEdge = true
    private var rubyPart = RubyPart.base

    init(_ html: String) {
        for token in MarkupToken.all(in: Self.withoutComments(html)) {
            switch token {
            case .text(let text): read(Self.withoutSounds(text))
            case .tag(let tag): read(tag)
            }
        }
        enter(.base)
        closeTags(notIn: [])
        omissions.formUnion(Self.omissions(inProse: prose))
    }

    var markup: String { hasWords ? written : "" }

    /// An export of cards, and not of notes, repeats the question on the back, above a rule.
    static func answer(in back: String, to front: String) -> String {
        guard range(of: "answer", in: Array(back.utf8)[...]) != nil,
            let rule = back.firstRange(of: /<hr\s+id=["']?answer["']?\s*\/?>/),
            AnkiHTML(String(back[..<rule.lowerBound])).markup.trimmed == AnkiHTML(front).markup.trimmed
        else { return back }
        return String(back[rule.upperBound...])
    }

    /// What Anki draws in place of a field's very words, whether that is HTML or not.
    static func omissions(inProse text: String) -> Set<String> {
        let bytes = Array(text.utf8)[...]
        let hasFormula = formulaMarks.contains { opener, closer in
            guard let start = range(of: opener, in: bytes), let end = range(of: closer, in: bytes[start.upperBound...])
            else { return false }
            return bytes[start.upperBound..<end.lowerBound].contains { $0 != .space }
        }
        var parts: Set<String> = []
        if hasFormula { parts.insert("a formula") }
        if range(of: "image-occlusion:", in: bytes) != nil { parts.insert("an image occlusion") }
        return parts
    }

    private var look: HTMLLook { openElements.last?.look ?? HTMLLook() }

    private mutating func read(_ text: String) {
        if openElements.last?.name == "style", text.folded.contains("display:none") {
            omissions.insert("a style sheet that hides some of it")
        }
        guard look.keepsLines, !look.isHidden, !look.hasNoSize else { return write(text) }
        for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated() {
            if index > 0 { pendingBreaks += 1 }
            write(String(line))
        }
    }

    private mutating func write(_ text: String) {
        let look = look
        let startsLine = isAtBlockEdge || pendingBreaks > 0
        guard !look.isHidden, !look.hasNoSize, rubyPart != .bracket else { return }
        let isBlank = text.trimmed.isEmpty
        if startsLine || !pendingText.isEmpty, look.keepsLines ? text.isEmpty : isBlank { return }

        if let omission = look.omission, !isBlank { omissions.insert(omission) }
        if !look.isCode { prose += text }

        // Words between two items go on with the first.
        let isInItem = look.blocks.last.map { $0.name == .listItem } ?? true
        if isInItem { moveTo(blocks: look.blocks) }
        let tags = openBlocks + look.styles
        closeTags(notIn: tags)
        if !isAtBlockEdge {
            written += String(repeating: openBlocks.isEmpty ? "\n" : "<br>", count: min(Self.mostBreaks, pendingBreaks))
        }
        writePendingText(before: text, startsLine: startsLine)
        open(tags)

        let oneLine = String(text.map { $0.isNewline ? " " : $0 })
        if startsLine, look.isRightToLeft { written += Self.rightToLeftMark }
        written +=
            (startsLine && !look.keepsLines ? String(oneLine.drop(while: \.isWhitespace)) : oneLine).markupEscaped
        pendingBreaks = 0
        hasWords = true
        isAtBlockEdge = false
    }

    private mutating func read(_ tag: MarkupToken.Tag) {
        let inner = tag.isClosing ? look : lookInside(tag)
        if !inner.isHidden { show(tag, inner: inner) }

        if tag.isClosing {
            if let index = openElements.lastIndex(where: { $0.name == tag.name }) {
                openElements.removeSubrange(index...)
            }
        } else if !Self.voidTags.contains(tag.name), openElements.count < Self.deepestElement {
            openElements.append((tag.name, inner))
        }
    }

    private mutating func lookInside(_ tag: MarkupToken.Tag) -> HTMLLook {
        if Self.selfClosingTags.contains(tag.name), openElements.last?.name == tag.name { openElements.removeLast() }
        elementCount += 1
        return look.inside(tag, number: elementCount)
    }

    private mutating func show(_ tag: MarkupToken.Tag, inner: HTMLLook) {
        let showsWithoutWords = Self.figureTags.contains(tag.name) || (tag["src"] ?? tag["data"]) != nil
        if let omission = inner.omission, showsWithoutWords, tag.name != "img" { omissions.insert(omission) }

        switch tag.name {
        case "br":
            pendingBreaks += 1
        case "td", "th":
            pendingText = Self.cellGap
        case "ruby", "rb":
            enter(.base)
        case "rt":
            enter(tag.isClosing ? .base : .reading)
        case "rp":
            enter(tag.isClosing ? .base : .bracket)
        case "img":
            if let name = tag["src"] { pictureNames.append(name) }
        case let name where Self.blockTags.contains(name):
            pendingBreaks = max(1, pendingBreaks)
            // An item with no words has a number all the same.
            if name == "li", !tag.isClosing { moveTo(blocks: inner.blocks) }
        default:
            break
        }
    }

    /// The end tags within a ruby may be left out, so each part ends the one before.
    private mutating func enter(_ part: RubyPart) {
        if rubyPart == .reading {
            let isReadingEmpty = pendingText == Self.readingOpener
            if !isReadingEmpty { written += Self.readingCloser }
            pendingText = ""
        }
        if part == .reading { pendingText = Self.readingOpener }
        rubyPart = part
    }

    /// A gap is needed only between two words of one line.
    private mutating func writePendingText(before text: String, startsLine: Bool) {
        let hasGap = startsLine || written.last == " " || text.first?.isWhitespace == true
        if pendingText != Self.cellGap || !hasGap { written += pendingText }
        pendingText = ""
    }

    private var openBlocks: [HTMLLook.Tag] {
        Array(openTags.prefix { [.bulletList, .numberedList, .listItem].contains($0.name) })
    }

    private mutating func moveTo(blocks: [HTMLLook.Tag]) {
        guard blocks != openBlocks else { return }
        closeTags(notIn: blocks)
        open(blocks)
        isAtBlockEdge = true
    }

    /// Leaves open only those that `tags` start with.
    private mutating func closeTags(notIn tags: [HTMLLook.Tag]) {
        while !tags.starts(with: openTags) {
            written += "</\(openTags.removeLast().name.rawValue)>"
        }
    }

    /// `tags` start with those that are open.
    private mutating func open(_ tags: [HTMLLook.Tag]) {
        for tag in tags.dropFirst(openTags.count) {
            written += "<\(tag.name.rawValue)\(tag.attribute)>"
        }
        openTags = tags
    }

    private static func withoutSounds(_ text: String) -> String {
        removing(from: "[anki:tts", to: "[/anki:tts]", in: removing(from: "[sound:", to: "]", in: text))
    }

    /// Text that is pasted from a browser or from Word brings declarations along, which HTML takes for comments.
    private static func withoutComments(_ html: String) -> String {
        let bare = removing(from: "<!--", to: "-->", in: html)
        return ["<!", "<?"].reduce(bare) { text, opener in removing(from: opener, to: ">", in: text) }
    }

    /// An opener that is never closed stays.
    private static func removing(from opener: String, to closer: String, in text: String) -> String {
        var kept: [UInt8] = []
        var rest = Array(text.utf8)[...]
        while let start = range(of: opener, in: rest), let end = range(of: closer, in: rest[start.upperBound...]) {
            kept += rest[..<start.lowerBound]
            rest = rest[end.upperBound...]
        }
        return rest.startIndex == 0 ? text : String(decoding: kept + rest, as: UTF8.self)
    }

    /// `firstRange(of:)` takes longer to set up than a field takes to search.
    private static func range(of marker: String, in bytes: ArraySlice<UInt8>) -> Range<Int>? {
        let first = marker.utf8.first
        let start = bytes.indices.first { bytes[$0] == first && bytes[$0...].starts(with: marker.utf8) }
        return start.map { $0..<($0 + marker.utf8.count) }
    }
}
