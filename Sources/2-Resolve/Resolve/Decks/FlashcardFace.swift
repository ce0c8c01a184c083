import CardFormats
import CardModel
import Support

/// What one side of a flashcard shows.
package struct FlashcardFace {
    private(set) var markup: String
    private(set) var pictures: [String] = []

    package init(markup: String) { self.markup = markup.trimmed }

    /// From Anki's HTML: block tags break the line, pictures are lifted out, and tags that mean nothing here are dropped.
    init(html: String, folder: String) {
        let blocks: Set = [
            "div", "p", "li", "ul", "ol", "tr", "table", "hr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6",
        ]
        let kept = [
            "b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "s": "s", "del": "s", "strike": "s", "sub": "sub",
            "sup": "sup", "span": "span", "font": "span",
        ]
        var (text, open, pendingBreaks, hasInk, isHidden) = ("", [String](), 0, false, false)
        for token in MarkupToken.all(in: html) {
            switch token {
            case .text(var words):
                while let start = words.firstRange(of: "[sound:"),
                    let end = words[start.upperBound...].firstIndex(of: "]")
                { words.removeSubrange(start.lowerBound...end) }
                let isBlank = words.trimmed.isEmpty
                guard !isHidden, !isBlank || (hasInk && pendingBreaks == 0) else { continue }
                let spaced = String(words.map { $0.isNewline ? " " : $0 })
                text +=
                    String(repeating: "\n", count: hasInk ? min(2, pendingBreaks) : 0)
                    + (pendingBreaks > 0 || !hasInk ? String(spaced.drop(while: \.isWhitespace)) : spaced).markupEscaped
                (pendingBreaks, hasInk) = (0, true)
            case .tag(let tag) where tag.name == "br": pendingBreaks += 1
            case .tag(let tag) where blocks.contains(tag.name): pendingBreaks = max(1, pendingBreaks)
            case .tag(let tag) where tag.name == "style" || tag.name == "script": isHidden = !tag.isClosing
            case .tag(let tag) where tag.name == "img":
                guard let name = tag["src"] else { continue }
                let places = [name, name.percentDecoded].flatMap { [$0, "collection.media/" + $0] }
                pictures.append(places.first { FileStamp(FilePath.join(folder, $0)) != nil } ?? name)
            case .tag(let tag):
                guard let name = kept[tag.name] else { continue }
                if !tag.isClosing, open.count < Limit.nesting {
                    let styled = tag["style"]?.split(separator: ";").first { $0.trimmed.hasPrefix("color:") }?.trimmed
                        .dropFirst(6).trimmed
                    let color = (tag["color"] ?? styled).flatMap {
                        name == "span" && (try? Color(css: $0)) != nil ? $0 : nil
                    }
                    text += "<\(name)\(color.map { " color=\"\($0.markupEscaped)\"" } ?? "")>"
                    open.append(name)
                } else if tag.isClosing, let index = open.lastIndex(of: name) {
                    while open.count > index { text += "</\(open.removeLast())>" }
                }
            }
        }
        markup = hasInk ? text + open.reversed().map { "</\($0)>" }.joined() : ""
    }

    var isBlank: Bool {
        pictures.isEmpty
            && Markup(markup, hasTags: true, icons: IconTokens([:])).spans.allSatisfy {
                $0.image == nil && $0.text.trimmed.isEmpty
            }
    }
}
