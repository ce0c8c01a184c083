import CardModel
import Support
import TextFormats

/// A text element's words, split into stretches of one look, with its tags and icon tokens read.
package struct Markup {
    package struct Span {
        package var text: String = ""
        /// Set for an inline picture, which has no text.
        package var image: ImageSource?
        package var isBold: Bool = false
        package var isItalic: Bool = false
        package var isUnderlined: Bool = false
        package var isStruck: Bool = false
        package var color: Color?
        package var font: String?
        /// A size in the card's units, where the text's own is its `fontSize`.
        package var size: Length?
        /// In multiples of `size`, or else of the text's size; as is `rise`.
        package var scale: Double = 1
        package var rise: Double = 0
    }

    package private(set) var spans: [Span] = []
    /// None of these stops the text being drawn.
    package private(set) var problems: [Failure] = []

    private static let tags = ["b", "i", "u", "s", "sub", "sup", "br", "span", "img"]

    package init(_ text: String, hasTags: Bool, icons: [String: ImageSource]) {
        let tokens = icons.map { (token: Array($0.key.utf8), image: $0.value) }.sorted {
            $0.token.count > $1.token.count
        }
        var open: [(name: String, look: Span)] = []
        for token in hasTags ? MarkupToken.all(in: text) : [.text(text)] {
            var look = open.last?.look ?? Span()
            switch token {
            case .text(let text): add(text, look: look, icons: tokens)
            case .tag(let tag) where !Self.tags.contains(tag.name):
                note(
                    "unknown tag <\(tag.name)> is shown as text",
                    "write < as &lt;, or use one of: " + Self.tags.joined(separator: ", "))
                add(tag.source, look: look, icons: tokens)
            case .tag(let tag) where tag.name == "br": add("\n", look: look, icons: [])
            case .tag(let tag) where tag.isClosing:
                if open.last?.name != tag.name {
                    note(
                        "</\(tag.name)> does not close the last tag opened",
                        "close tags in the reverse order of opening")
                }
                if let index = open.lastIndex(where: { $0.name == tag.name }) { open.removeSubrange(index...) }
            case .tag(let tag):
                do { try Self.apply(tag, to: &look) } catch {
                    note("\(tag.source.quoted): \(Failure(error).cause)", Failure(error).hint)
                }
                if tag.name == "img" {
                    spans.append(look)
                } else if open.count < Limit.nesting {
                    open.append((tag.name, look))
                } else {
                    note("tags nest deeper than the limit of 128", "close some")
                }
            }
        }
        if let last = open.last { note("<\(last.name)> is never closed", "add </\(last.name)>") }
    }

    private mutating func note(_ cause: String, _ hint: String?) {
        if problems.count < 8 { problems.append(Failure(cause, hint: hint)) }
    }

    private mutating func add(_ text: String, look: Span, icons: [(token: [UInt8], image: ImageSource)]) {
        var (span, bytes, start, index) = (look, icons.isEmpty ? [] : Array(text.utf8), 0, 0)
        while index < bytes.count {
            guard
                let icon = icons.first(where: {
                    $0.token.first == bytes[index] && bytes[index...].starts(with: $0.token)
                })
            else {
                index += 1
                continue
            }
            span.text = String(decoding: bytes[start..<index], as: UTF8.self)
            var picture = look
            picture.image = icon.image
            spans += [span, picture]
            index += icon.token.count
            start = index
        }
        span.text = start == 0 ? text : String(decoding: bytes[start...], as: UTF8.self)
        spans.append(span)
    }

    private static func apply(_ tag: MarkupToken.Tag, to look: inout Span) throws {
        switch tag.name {
        case "b": look.isBold = true
        case "i": look.isItalic = true
        case "u": look.isUnderlined = true
        case "s": look.isStruck = true
        case "sub", "sup":
            look.rise += (tag.name == "sup" ? 0.35 : -0.15) * look.scale
            look.scale = max(0.01, look.scale * 0.65)
        case "img" where tag["src"] == nil: throw Failure("it names no image", hint: "write <img src=\"icon.png\">")
        default: break
        }
        for (name, value) in tag.attributes {
            switch (tag.name, name) {
            case ("img", "src"): look.image = try JSON(value).imageSource()
            case ("span", "color"): look.color = try Color(css: value)
            case ("span", "font"): look.font = value
            case ("span", "size"):
                let size =
                    try value.hasSuffix("em")
                    ? .percent(JSON(String(value.dropLast(2))).number() * 100) : Length(parsing: value)
                guard size.value > 0 else {
                    throw Failure("the size is not above 0", hint: "write one such as \"150%\"")
                }
                if size.unit == .percent {
                    look.scale = (look.scale * size.value / 100).clamped(0.01, 100)
                } else {
                    (look.size, look.scale) = (size, 1)
                }
            default:
                throw Failure(
                    "unknown attribute \(name.quoted)", hint: "<span> takes color, size and font, and <img> takes src")
            }
        }
    }
}
