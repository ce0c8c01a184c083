import CardPressModel
import CardPressSupport
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// Text that wraps and is scaled to fit its box.
public struct TextElement: ElementContent, HasTextStyle, HasPanel {
    public final class Keys: KeyTable {
        public let text = Key<String>("text", .words, default: "", "the words")
        public let avoid = Key<[String]>("avoid", .names, default: [], "ids of elements that its lines keep clear of")
        public let avoidGap = Key<Length>(
            "avoidGap", .length, default: 0, "how far its lines keep from those",
            .needs("avoid", wording: #"an "avoid""#))
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    public var content: Element.Content { .text(self) }
}

extension TextElement {
    /// Makes a text element. What is not given comes from its group or card, and is otherwise black and `sans-serif`.
    public init(_ text: String, color: Paint? = nil, font: String? = nil, fontSize: Length? = nil) {
        self.init(FilledText(text), color: color, font: font, fontSize: fontSize)
    }

    package init(_ text: FilledText, color: Paint?, font: String?, fontSize: Length?) {
        values = KeyValues(.text, json: JSON(.object([JSON.Member(Self.keys.text.name, JSON(text.value))])))
        values.entries = [KeyValues.Entry(Self.keys.text, text.string)]
        values.set(TextStyle.keys.textColor, ifGiven: color)
        values.set(TextStyle.keys.textFont, ifGiven: font.map { [$0] })
        self.fontSize = fontSize
    }
}

/// A text with what only its template knew.
package struct FilledText: StringStandIn {
    package let string: String
    /// Where the template's fields lie in it, in UTF-8 bytes and in order.
    package let fields: [Range<Int>]
    /// Where the paths in its markup start, from the card's folder.
    package let folder: String

    package init(_ string: String, fields: [Range<Int>] = [], folder: String = Origin.noFolder) {
        self.string = string
        self.fields = fields
        self.folder = folder
    }

    /// Of a text element that was read from `origin`.
    package init(of element: KeyValues, origin: Origin) {
        let json = element.json[TextElement.keys.text]
        let filled = json?.standIn as? FilledText ?? FilledText("")
        let folder = filled.folder == Origin.noFolder ? origin.folder(of: json) : filled.folder
        self.init(element[TextElement.keys.text], fields: filled.fields, folder: folder)
    }

    /// A plain string, if that says all.
    package var value: JSON.Value { fields.isEmpty && folder == Origin.noFolder ? .string(string) : .standIn(self) }

    package var digest: Digest { Digest("\(fields) \(folder.quoted) \(string)") }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// What a text, a group or a card says of the look of text. A text takes what it does not say from those around it.
public struct TextStyle: KeyedObject {
    public final class Keys: KeyTable {
        public let textColor = Key<Paint>(
            "textColor", .paint, default: .black, "the paint of the letters",
            .alsoKnownAs(["color", "fontColor", "foregroundColor"]))
        public let textFont = Key<FontList>(
            "textFont", .fonts, default: "sans-serif",
            "a family with an optional style, a PostScript name or a file; a list is tried in order",
            .alsoKnownAs(["font", "fontFamily", "fontName", "typeface"]))
        public let fontWeight = Key<Int?>("fontWeight", .fontWeight, "takes the place of the weight in the font's name")
        public let fontFeatures = Key<[String]>(
            "fontFeatures", .fontFeatures, default: [], "OpenType features, such as smcp, -liga or salt=2",
            .alsoKnownAs(["fontFeatureSettings", "fontVariant", "fontVariantCaps", "fontVariantNumeric"]))
        public let fontVariations = Key<[String: Double]>(
            "fontVariations", .fontVariations, default: [:], "the axes of a variable font, with their values",
            .alsoKnownAs(["fontVariationSettings", "fontStretch"]))
        public let fontSize = Key<Length?>("fontSize", .length, "the size to start from; else the largest that fits")
        public let minFontSize = Key<Length>("minFontSize", .length, default: 8, "the least size that it may shrink to")
        public let lineLimit = Key<Int?>(
            "lineLimit", .wholeNumber(1...1e9), "the most lines that it may take",
            .alsoKnownAs(["lineClamp", "webkitLineClamp", "maxLines", "numberOfLines", "whiteSpace"]))
        public let overflow = Key<TextOverflow>(
            "overflow", .choice, default: .error, "what it means if words are cut", .alsoKnownAs(["textOverflow"]))
        public let alignment = Key<TextAlignment>(
            "alignment", .choice, default: .center, "where the lines sit across the box",
            .alsoKnownAs(["align", "textAlign", "textAlignment"]))
        public let verticalAlignment = Key<VerticalAlignment>(
            "verticalAlignment", .choice, default: .center, "where the lines sit in the box's height",
            .alsoKnownAs(["verticalAlign", "valign"]))
        public let lineHeight = Key<Double?>(
            "lineHeight", .number(0.1...10), "the distance between lines, in font sizes; else the font's own",
            .alsoKnownAs(["lineSpacing", "leading"]))
        public let paragraphSpacing = Key<Double>(
            "paragraphSpacing", .number(0...100), default: 0, "the extra room between paragraphs, in font sizes")
        public let letterSpacing = Key<Double>(
            "letterSpacing", .number(-1...10), default: 0, "the extra room between letters, in font sizes")
        public let language = Key<String?>(
            "language", .language, "a BCP 47 tag, such as ja", .alsoKnownAs(["lang"]), .inheritedByBack)
        public let direction = Key<Direction>(
            "direction", .choice, default: .auto, "the side on which paragraphs and rows start", .alsoKnownAs(["dir"]),
            .inheritedByBack)
        public let hyphens = Key<Bool>("hyphens", .flag, default: false, "breaks words by the patterns of its language")
        public let textWrap = Key<TextWrap>(
            "textWrap", .choice, default: .wrap, "balance makes the lines about equally long")
        public let markup = Key<Bool>("markup", .flag, default: false, "reads tags such as <b>, and entities")
        public let keywords = Key<[String: Keyword]>(
            "keywords", .keywords, default: [:], "phrases, and the markup that takes their place")
        public let showIcons = Key<Bool>("showIcons", .flag, default: true, "replaces tokens with the card's icons")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension TextStyle {
    /// Sets no key.
    public init() { values = KeyValues(.textStyle) }
}

/// What has the keys that style text.
public protocol HasTextStyle: KeyedObject {}

extension HasTextStyle {
    /// The value of one of those keys.
    @inlinable public subscript<Value>(dynamicMember key: KeyPath<TextStyle.Keys, Key<Value>>) -> Value {
        get { values[TextStyle.keys[keyPath: key]] }
        set { values[TextStyle.keys[keyPath: key]] = newValue }
    }

    /// All of those keys together.
    public var textStyle: TextStyle {
        get { TextStyle(values: values[part: .textStyle]) }
        set { values[part: .textStyle] = newValue.values }
    }
}

/// Fonts that are tried in order for each character. A string literal is one font.
public struct FontList: Sendable, Equatable, ExpressibleByStringLiteral, ExpressibleByArrayLiteral {
    /// Each is a family with an optional style, a PostScript name, or the path of a font file.
    public var names: [String]

    /// Those fonts.
    public init(_ names: [String]) { self.names = names }
    /// That font.
    public init(stringLiteral name: String) { names = [name] }
    /// Those fonts.
    public init(arrayLiteral names: String...) { self.names = names }
}

extension ValueKind<FontList> {
    fileprivate static let fonts = ValueKind(form: ValueKind<[String]>.names.form) { json, reader in
        let names = try (json.items ?? [json]).filter { !$0.isEmptyCell }.map {
            FontFile.reference(try $0.asText().trimmed, in: reader.folder(of: $0))
        }
        return names.isEmpty ? nil : FontList(names)
    } write: {
        ValueKind<[String]>.names.write($0.names, $1)
    }
}

extension ValueKind<Int> {
    private static let weights = 100.0...900
    private static let weightWords = ["normal": 400, "bold": 700]

    fileprivate static let fontWeight = ValueKind(.oneOf([.number(weights), .names(weightWords.keys.sorted())])) {
        json in
        let word = json.text?.trimmed ?? ""
        if let weight = weightWords[word.lowercased()] { return weight }
        guard Double(decimal: word) != nil else {
            throw json.mismatch("a weight", #"write a number from 100 to 900, "normal" or "bold""#)
        }
        return try json.asWholeNumber(in: weights)
    } write: {
        JSON($0)
    }
}

extension ValueKind<[String]> {
    /// Text is split at its commas, so that one cell of data can hold several.
    fileprivate static let fontFeatures = ValueKind<String>.name.list().checked { texts in
        let features = texts.flatMap { $0.split(separator: ",") }.map(\.trimmed).filter { !$0.isEmpty }
        _ = try features.map(FeatureSetting.init(parsing:))
        return features
    }
}

extension ValueKind<[String: Double]> {
    private static let axisValue = ValueKind<Double>(
        .number(), read: { $0.isAbsent ? nil : try $0.asNumber() }, write: { JSON($0) })

    fileprivate static let fontVariations = axisValue.byName("axes with their values", hint: #"write {"wdth": 80}"#)
        .checked { axes in
            guard let odd = axes.keys.sorted().first(where: { !$0.isOpenTypeTag }) else { return axes }
            throw Failure(
                .invalidValue, "\(odd.quoted) is not the tag of an axis",
                hint: #"write four letters or digits, such as "wdth", "wght", "slnt" or "opsz""#)
        }
}

/// One entry of `fontFeatures`.
package struct FeatureSetting: Sendable, Equatable {
    package let tag: String
    /// 0 is off and 1 on. A higher one picks among alternates.
    package let value: UInt32

    /// From `smcp`, `+smcp`, `-liga` or `salt=2`.
    package init(parsing text: String) throws {
        let parts = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
        let name = parts[0]
        let hasSign = name.hasPrefix("+") || name.hasPrefix("-")
        tag = hasSign ? String(name.dropFirst()) : name
        guard tag.isOpenTypeTag else {
            throw Failure(
                .invalidValue, "\(text.quoted) is not an OpenType feature",
                hint: #"write a tag of four letters or digits, as in ["smcp", "-liga", "salt=2"]"#)
        }

        guard parts.count > 1 else {
            value = name.hasPrefix("-") ? 0 : 1
            return
        }
        guard !hasSign, let number = UInt8(parts[1]) else {
            throw Failure(
                .invalidValue, "\(text.quoted) does not give its feature a value from 0 to 255",
                hint: #"write "\#(tag)=2" to pick an alternate, or "-\#(tag)" to turn it off"#)
        }
        value = UInt32(number)
    }
}

extension String {
    fileprivate var isOpenTypeTag: Bool {
        utf8.count == 4 && utf8.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit }
    }
}
