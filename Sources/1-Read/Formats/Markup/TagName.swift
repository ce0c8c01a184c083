import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The tags of card markup.
package enum TagName: String, CaseIterable {
    case bold = "b"
    case italic = "i"
    case underline = "u"
    case strike = "s"
    case `subscript` = "sub"
    case superscript = "sup"
    case lineBreak = "br"
    case span
    case image = "img"
    case paragraph = "p"
    case bulletList = "ul"
    case numberedList = "ol"
    case listItem = "li"

    /// Whether what it holds is set on lines of its own.
    var isBlock: Bool { isList || mayStayOpen }
    var isList: Bool { self == .bulletList || self == .numberedList }
    /// Whether its closing tag may be left out, as in HTML.
    var mayStayOpen: Bool { self == .paragraph || self == .listItem }
}

extension Markup.Span {
    /// Does what an opening tag says. What comes before a wrong attribute still counts. Paths start from `folder`.
    mutating func apply(_ tag: TagName, attributes: [MarkupToken.Attribute], folder: String) throws {
        switch tag {
        case .bold: look.isBold = true
        case .italic: look.isItalic = true
        case .underline: look.isUnderlined = true
        case .strike: look.isStruck = true
        case .subscript: look.setSmall(rise: Markup.Look.subscriptRise)
        case .superscript: look.setSmall(rise: Markup.Look.superscriptRise)
        case .image where !attributes.contains { $0.name == "src" }:
            throw Failure(.invalidMarkup, "it names no image", hint: #"write <img src="icon.png">"#)
        case .image, .span, .lineBreak, .paragraph, .bulletList, .numberedList, .listItem: break
        }

        for attribute in attributes {
            switch (tag, attribute.name) {
            case (.image, "src"): image = try JSON(attribute.value).asImageSource(in: folder)
            case (.span, "color"): look.color = try Color(parsing: attribute.value)
            case (.span, "font"): look.font = FontFile.reference(attribute.value, in: folder)
            case (.span, "size"): try look.setSize(attribute.value)
            // It is no part of a look, and is read where the list is made.
            case (.numberedList, "start"): break
            default:
                throw Failure(
                    .invalidMarkup, "unknown attribute \(attribute.name.quoted)",
                    hint: "<span> takes color, size and font, <img> takes src, and <ol> takes start")
            }
        }
    }
}

extension Markup.Look {
    /// The values that `scale` may take.
    package static let scales: ClosedRange<Double> = 0.01...100

    // In multiples of the size of the text around them.
    fileprivate static let subscriptRise = -0.15
    fileprivate static let superscriptRise = 0.35
    private static let scriptScale = 0.65

    fileprivate mutating func setSmall(rise scriptRise: Double) {
        rise += scriptRise * scale
        scale = max(Self.scales.lowerBound, scale * Self.scriptScale)
    }

    /// From `150%`, `1.5em` or a length.
    fileprivate mutating func setSize(_ text: String) throws {
        let length: Length
        if text.hasSuffix("em") {
            length = .percent(try JSON(String(text.dropLast("em".count))).asNumber() * 100)
        } else {
            length = try Length(parsing: text)
        }
        guard length.value > 0 else {
            throw Failure(.invalidMarkup, "the size is not above 0", hint: #"write one such as "150%""#)
        }

        if length.unit == .percent {
            scale = (scale * length.value / 100).clamped(to: Self.scales)
        } else {
            size = length
            scale = 1
        }
    }
}
