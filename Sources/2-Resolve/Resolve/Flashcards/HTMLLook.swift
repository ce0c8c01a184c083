import CardPressFormats
import CardPressModel
import CardPressSupport

/// How the text inside an HTML element looks, as far as card markup can say it.
struct HTMLLook {
    /// A tag of card markup.
    struct Tag: Equatable {
        let name: TagName
        var attribute = ""
        /// Tells a list or an item from the one before it.
        var number = 0
    }

    /// A browser does not show what these hold.
    private static let hiddenElements: Set = ["style", "script", "title", "template", "audio"]
    private static let tagsByElement: [String: TagName] = [
        "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline, "ins": .underline,
        "s": .strike, "del": .strike, "strike": .strike, "sub": .subscript, "sup": .superscript,
    ]
    private static let lightestBoldWeight = 600.0
    /// Text with no channel below this was meant for a dark background, and would not show on a card.
    private static let palestChannel = 0.8
    /// A background whose channels lie closer together is a pasted page's, and no highlight.
    private static let leastHighlightChroma = 0.15

    /// The lists and items that it lies in, the innermost last.
    private(set) var blocks: [Tag] = []
    private(set) var styles: [Tag] = []
    private(set) var isHidden = false
    /// Whether its font size is zero. That hides only words, and an element inside may set another.
    private(set) var hasNoSize = false
    /// Anki sets no formula in such text.
    private(set) var isCode = false
    /// Whether line breaks and indents in the source show.
    private(set) var keepsLines = false
    private(set) var isRightToLeft = false
    /// What cannot be drawn of anything inside, as in "a video".
    private(set) var omission: String?

    /// The look inside an element that opens here. `number` is one that no other element has.
    func inside(_ element: MarkupToken.Tag, number: Int) -> HTMLLook {
        var look = self
        if Self.hiddenElements.contains(element.name) || element["hidden"] != nil { look.isHidden = true }
        if element.name == "code" || element.name == "pre" { look.isCode = true }
        if element.name == "pre" { look.keepsLines = true }
        if let direction = element["dir"] { look.apply("direction", value: direction.lowercased()) }
        if let name = Self.tagsByElement[element.name] { look.set(name, to: true) }
        if let color = element["color"] { look.setColor(color) }
        look.omission = Self.omission(of: element) ?? omission
        if blocks.count < Limit.nesting / 2 { look.openBlock(element, number: number) }

        for declaration in element["style"]?.lowercased().split(separator: ";") ?? [] {
            let parts = declaration.split { $0 == ":" || $0 == "!" }.map(\.trimmed)
            if parts.count > 1 { look.apply(parts[0], value: parts[1]) }
        }
        return look
    }

    private static func omission(of element: MarkupToken.Tag) -> String? {
        switch element.name {
        case "anki-mathjax", "math": "a formula"
        case "svg": "an inline SVG drawing"
        case "video": "a video"
        case "iframe", "object", "embed": "an embedded page"
        case "mark": "a highlight"
        case "ol" where element["type"] ?? "1" != "1" || element["reversed"] != nil: "a list's numbering"
        case "li" where element["value"] != nil: "a list's numbering"
        default: nil
        }
    }

    private mutating func openBlock(_ element: MarkupToken.Tag, number: Int) {
        switch element.name {
        case "ul":
            blocks.append(Tag(name: .bulletList, number: number))
        case "ol":
            let start = element["start"].flatMap { UInt16($0.trimmed) }.map { " start=\"\($0)\"" }
            blocks.append(Tag(name: .numberedList, attribute: start ?? "", number: number))
        case "li":
            if blocks.last?.name == .listItem { blocks.removeLast() }
            if blocks.isEmpty { blocks.append(Tag(name: .bulletList)) }
            blocks.append(Tag(name: .listItem, number: number))
        default:
            break
        }
    }

    /// One declaration of CSS. Sizes, fonts and spacing are the flashcard's own.
    private mutating func apply(_ property: String, value: String) {
        guard value != "inherit", value != "unset" else { return }
        switch property {
        case "color":
            setColor(value)
        case "font-weight":
            set(.bold, to: value.hasPrefix("bold") || Double(decimal: value) ?? 0 >= Self.lightestBoldWeight)
        case "font-style":
            set(.italic, to: value == "italic" || value.hasPrefix("oblique"))
        case "font":
            let words = value.split(separator: " ")
            set(.bold, to: words.contains("bold"))
            set(.italic, to: words.contains("italic"))
        case "text-decoration", "text-decoration-line":
            if value.contains("underline") { set(.underline, to: true) }
            if value.contains("line-through") { set(.strike, to: true) }
        case "vertical-align" where value == "super" || value == "sub":
            set(value == "sub" ? .subscript : .superscript, to: true)
        case "display" where value == "none", "visibility" where value == "hidden":
            isHidden = true
        case "opacity" where Self.isZero(value):
            isHidden = true
        case "font-size":
            let isRelative = value.hasSuffix("%") || (value.hasSuffix("em") && !value.hasSuffix("rem"))
            hasNoSize = Self.isZero(value) || (hasNoSize && isRelative)
        case "white-space":
            keepsLines = value.hasPrefix("pre") || value == "break-spaces"
        case "direction":
            isRightToLeft = value == "rtl"
        case "list-style-type", "list-style":
            if ["alpha", "latin", "roman"].contains(where: { value.contains($0) }) { omission = "a list's numbering" }
        case "background-color", "background":
            guard let channels = Self.channels(of: value) else { return }
            if channels.max() - channels.min() >= Self.leastHighlightChroma { omission = "a highlight" }
        default:
            break
        }
    }

    private mutating func set(_ name: TagName, to isOn: Bool) {
        if !isOn {
            styles.removeAll { $0.name == name }
        } else if !styles.contains(Tag(name: name)) {
            styles.append(Tag(name: name))
        }
    }

    private mutating func setColor(_ color: String) {
        guard let channels = Self.channels(of: color) else { return }
        set(.span, to: false)
        guard channels.min() < Self.palestChannel else { return }
        styles.append(Tag(name: .span, attribute: " color=\"\(color.markupEscaped)\""))
    }

    private static func isZero(_ length: String) -> Bool {
        Double(decimal: String(length.prefix { !$0.isLetter && $0 != "%" })) == 0
    }

    /// Nil for a colour that is transparent, or that cards do not know.
    private static func channels(of text: String) -> SIMD3<Double>? {
        guard let color = try? Color(parsing: text), color.alpha > 0 else { return nil }
        return SIMD3(color.red, color.green, color.blue)
    }
}
