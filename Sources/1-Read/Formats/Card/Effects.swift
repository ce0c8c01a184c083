import CardPressModel
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// What is done to the pixels of an element, with its border and all that is inside it.
public struct Effects: KeyedObject {
    public final class Keys: KeyTable {
        public let tint = Key<Paint?>("tint", .paint, "takes the place of its colours; its alpha stays")
        public let duotone = Key<Duotone<Color>?>("duotone", .duotone(of: .color), "what black and white become")
        public let saturation = Key<Double>(
            "saturation", .factor(0...100), default: 1, "0 is grey", .alsoKnownAs(["saturate", "grayscale"]))
        public let brightness = Key<Double>("brightness", .factor(0...100), default: 1, "0 is black")
        public let contrast = Key<Double>("contrast", .factor(0...100), default: 1, "0 is mid grey")
        public let blur = Key<Length>("blur", .length, default: 0, "the standard deviation of a Gaussian blur")
        public let mask = Key<Element?>(
            "mask", .mask, "an image or an element whose alpha lets this one through",
            .alsoKnownAs(["clipPath", "maskImage"]))
        public let blendMode = Key<BlendMode>(
            "blendMode", .choice, default: .normal, "how it combines with what lies under it",
            .alsoKnownAs(["mixBlendMode"]))
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Effects {
    /// Sets no key.
    public init() { values = KeyValues(.effects) }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A blurred copy of an element's silhouette, drawn under it.
public struct Shadow: KeyedObject {
    public final class Keys: KeyTable {
        public let color = Key<Color>("color", .color, default: Color(hex: 0, alpha: 0.4), "its colour")
        public let radius = Key<Length>("radius", .length, default: 16, "how soft it is: twice the standard deviation")
        public let offset = Key<Pair>(
            "offset", .point, default: [0, 0], "how far it falls, on the card's axes however the element is turned")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Shadow {
    /// Sets the keys that are given.
    public init(color: Color? = nil, radius: Length? = nil, offset: Pair? = nil) {
        values = KeyValues(.shadow)
        values.set(Self.keys.color, ifGiven: color)
        values.set(Self.keys.radius, ifGiven: radius)
        values.set(Self.keys.offset, ifGiven: offset)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A line along an element's edge.
public struct Border: KeyedObject {
    public final class Keys: KeyTable {
        public let color = Key<Paint>("color", .paint, default: .black, "its paint; on a line, the line's own")
        public let width = Key<Length>("width", .length, default: 4, "its thickness; on a line, 2")
        public let dash = Key<[Length]>("dash", ValueKind<Length>.length.list(), default: [], "lengths on and off")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Border {
    /// Sets the keys that are given.
    public init(color: Paint? = nil, width: Length? = nil) {
        values = KeyValues(.border)
        values.set(Self.keys.color, ifGiven: color)
        values.set(Self.keys.width, ifGiven: width)
    }
}

extension ValueKind<Element> {
    /// An element, or the path of an image that is stretched over the box.
    fileprivate static let mask: ValueKind = ValueKind(form: .oneOf([.text, .element])) { json, reader in
        guard try reader.log.admit(elements: 1) else { return nil }
        guard json.string != nil else { return CardReader.element(json, label: reader.label, log: reader.log) }

        var values = KeyValues(.image, json: json)
        values.label = reader.label
        values.entries = [
            KeyValues.Entry(ImageElement.keys.image, try json.asImageSource(in: reader.folder(of: json))),
            KeyValues.Entry(ImageElement.keys.contentMode, .stretch),
        ]
        return Element(values: values, kind: .image)
    } write: { mask, nested in
        nested(mask.values)
    }
}
