import CardFormats
import CardModel
import Support

/// A field of an Anki note, turned into card markup. Block tags break the line, pictures are lifted out, and tags
/// that mean nothing on a card are dropped.
struct AnkiHTML {
    private static let blockTags: Set = [
        "div", "p", "li", "ul", "ol", "tr", "table", "hr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6",
    ]
    /// HTML's tags, and the markup that stands for each.
    private static let styleTags: [String: TagName] = [
        "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline,
        "s": .strike, "del": .strike, "strike": .strike, "sub": .subscript, "sup": .superscript,
        "span": .span, "font": .span,
    ]
    /// At most one empty line is kept.
    private static let mostBreaks = 2

    /// The `src` of each `<img>`.
    private(set) var pictureNames: [String] = []
    private var written = ""
    private var openTags: [TagName] = []
    /// Line breaks are written only once words follow them.
    private var pendingBreaks = 0
    private var hasWords = false
    private var isInCode = false

    init(_ html: String) {
        for token in MarkupToken.all(in: html) {
            switch token {
            case .text(let text): write(Self.withoutSounds(text))
            case .tag(let tag): read(tag)
            }
        }
        closeTags(from: 0)
    }

    var markup: String { hasWords ? written : "" }

    private mutating func write(_ text: String) {
        let startsLine = !hasWords || pendingBreaks > 0
        guard !isInCode, !(startsLine && text.trimmed.isEmpty) else { return }

        if hasWords { written += String(repeating: "\n", count: min(Self.mostBreaks, pendingBreaks)) }
        let oneLine = String(text.map { $0.isNewline ? " " : $0 })
        written += (startsLine ? String(oneLine.drop(while: \.isWhitespace)) : oneLine).markupEscaped
        pendingBreaks = 0
        hasWords = true
    }

    private mutating func read(_ tag: MarkupToken.Tag) {
        switch tag.name {
        case "br":
            pendingBreaks += 1
        case "style", "script":
            isInCode = !tag.isClosing
        case "img":
            if let name = tag["src"] { pictureNames.append(name) }
        case let name where Self.blockTags.contains(name):
            pendingBreaks = max(1, pendingBreaks)
        case let name:
            guard let style = Self.styleTags[name] else { return }
            if !tag.isClosing {
                open(style, color: style == .span ? Self.color(of: tag) : nil)
            } else if let index = openTags.lastIndex(of: style) {
                closeTags(from: index)
            }
        }
    }

    private mutating func open(_ style: TagName, color: String?) {
        guard openTags.count < Limit.nesting else { return }
        let attribute = color.map { " color=\"\($0.markupEscaped)\"" } ?? ""
        written += "<\(style.rawValue)\(attribute)>"
        openTags.append(style)
    }

    private mutating func closeTags(from index: Int) {
        while openTags.count > index {
            written += "</\(openTags.removeLast().rawValue)>"
        }
    }

    /// From a `color` attribute or an inline style, if it is a colour that cards know.
    private static func color(of tag: MarkupToken.Tag) -> String? {
        let property = "color:"
        let declaration = tag["style"]?.split(separator: ";").map(\.trimmed).first { $0.hasPrefix(property) }
        guard let color = tag["color"] ?? declaration?.dropFirst(property.count).trimmed else { return nil }
        return (try? Color(css: color)) == nil ? nil : color
    }

    /// Anki writes a sound as `[sound:name.mp3]`.
    private static func withoutSounds(_ text: String) -> String {
        var text = text
        while let start = text.firstRange(of: "[sound:"), let end = text[start.upperBound...].firstIndex(of: "]") {
            text.removeSubrange(start.lowerBound...end)
        }
        return text
    }
}
