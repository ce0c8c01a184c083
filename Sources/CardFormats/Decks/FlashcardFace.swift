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
            && Markup(markup, hasTags: true, icons: [:]).spans.allSatisfy { $0.image == nil && $0.text.trimmed.isEmpty }
    }
}

extension Card {
    /// The built-in flashcard: an index card that takes little ink and forgives a printer's misalignment.
    package init(prompt: FlashcardFace, answer: FlashcardFace, origin: Origin) {
        func side(_ face: FlashcardFace, accent: Int, font: String, size: Length, reminder: String?) -> Card {
            var frame = Element(
                .shape(ShapeElement(cornerRadius: 44)), id: "frame", transform: Transform(size: [1380, 780]))
            frame.border = Border(color: .color(Color(hex: accent)), width: 6)
            let tab = Element(
                .shape(ShapeElement(color: .color(Color(hex: accent)), cornerRadius: 11)), id: "tab",
                transform: Transform(offset: [0, -387], size: [240, 22]))
            func words(_ markup: String, id: String, color: Int, font: String, size: Length, in box: Transform)
                -> Element
            {
                var text = TextElement(markup, color: .color(Color(hex: color)), font: font, fontSize: size)
                text.markup = true
                return Element(.text(text), id: id, transform: box)
            }
            var (elements, top, bottom) = ([frame, tab], -320.0, 330.0)
            if let reminder, !reminder.isEmpty, reminder.count <= 90 {
                elements.append(
                    words(
                        reminder, id: "reminder", color: 0x6B7280, font: "Cabin", size: 52,
                        in: Transform(offset: [0, -305], size: [1200, 90])))
                (top, bottom) = (-245, 320)
            }
            let band = { (x: Double, width: Double, from: Double, to: Double) in
                Transform(offset: [.pixels(x), .pixels((from + to) / 2)], size: [.pixels(width), .pixels(to - from)])
            }
            let divide = face.pictures.isEmpty ? top : face.markup.isEmpty ? bottom : top + (bottom - top) * 0.62
            for (index, path) in face.pictures.enumerated() {
                let width = 1240 / Double(face.pictures.count)
                elements.append(
                    Element(
                        .image(ImageElement(.file(path))),
                        transform: band(width * (Double(index) + 0.5) - 620, width * 0.96, top, divide)))
            }
            if !face.markup.isEmpty {
                elements.append(
                    words(
                        face.markup, id: reminder == nil ? "prompt" : "answer", color: 0x1F2937, font: font, size: size,
                        in: band(0, 1240, divide, bottom)))
            }
            for index in elements.indices { elements[index].origin = origin }
            var card = Card(size: .index, background: .color(.white), elements: elements)
            card.origin = origin
            return card
        }
        self = side(prompt, accent: 0x2563A8, font: "Cabin Bold", size: 170, reminder: nil)
        back = .card(side(answer, accent: 0x2E8B62, font: "Cabin", size: 120, reminder: prompt.markup))
    }
}
