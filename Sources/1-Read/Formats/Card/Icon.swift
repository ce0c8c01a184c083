import CardPressModel
import CardPressSupport
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// An image that stands in for a token such as `:gold:` in a card's texts. A string literal is its path.
public struct Icon: KeyedObject {
    public final class Keys: KeyTable {
        public let image = Key<ImageSource?>("image", .image, default: nil, "its path", .alsoKnownAs(["src"]))
        public let size = Key<Double>("size", .factor(0.1...10), default: 1, "its height, in font sizes")
        public let tint = Key<Tone<Paint>?>("tint", .tone(.paint), "takes the place of its colours")
        public let duotone = Key<Duotone<Tone<Color>>?>(
            "duotone", .duotone(of: .tone(.color)), "what black and white become")
    }

    /// A colour or a paint for an icon.
    @nonexhaustive public enum Tone<Value: Sendable & Equatable>: Sendable, Equatable {
        /// That of the letters around it.
        case text
        /// One of its own.
        case own(Value)
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Icon: ExpressibleByStringLiteral {
    /// By default an icon is one font size high, in its own colours.
    public init(_ image: ImageSource) {
        values = KeyValues(.icon)
        self.image = image
    }

    /// The file at that path.
    public init(stringLiteral path: String) { self.init(.file(path)) }
}

extension ValueKind<[String: Icon]> {
    private static let expected = "tokens with their images"
    private static let hint = #"write {":gold:": "gold.png"}"#

    /// A null drops the icon that an included file has for its token. It is kept as one with no image.
    private static let icon = ValueKind<Icon>(form: .oneOf([.text, .object { .icon }])) { json, reader in
        guard json.members != nil else {
            var values = KeyValues(.icon, json: json)
            if !json.isNull {
                values.entries = [KeyValues.Entry(Icon.keys.image, try json.asImageSource(in: reader.folder(of: json)))]
            }
            return Icon(values: values)
        }
        guard json.value(readAs: Icon.keys.image) != nil else {
            throw Failure(
                .invalidValue, #"the icon \#(reader.item.dropFirst().dropLast()) has no "image""#, hint: "add that key")
        }
        return Icon(values: try reader.object(json, keys: .icon))
    } write: { icon, nested in
        nested(icon.values)
    }

    static let icons: ValueKind = icon.byName(expected, hint: hint).checked { icons in
        guard icons[""] == nil else { throw JSON(.object([])).mismatch(expected, hint) }
        return icons
    }
}

extension ValueKind {
    fileprivate static func tone<Own>(_ own: ValueKind<Own>) -> ValueKind where Value == Icon.Tone<Own> {
        let word = "text"
        return ValueKind(form: .oneOf([own.form, .names([word])])) { json, reader in
            json.isWord(word) ? .text : try own.read(json, reader).map(Icon.Tone.own)
        } write: { tone, nested in
            guard case .own(let value) = tone else { return JSON(word) }
            return own.write(value, nested)
        }
    }
}
