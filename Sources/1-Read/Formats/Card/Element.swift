import CardPressModel
import CardPressSupport
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// One thing on a card. It has the keys of every kind of element as properties.
public struct Element: HasTextStyle, HasArrangement, HasPanel {
    public final class Keys: KeyTable {
        public let id = Key<String?>("id", .words, "names the element in messages, in golden tests and in a store")
        package let type = Key<ElementKind?>("type", .choice, "its kind, which the other keys usually tell")
        public let transform = Key<Transform>(
            "transform", .transform, default: Transform(values: KeyValues(.transform)), "its size and place")
        public let opacity = Key<Double>("opacity", .factor(0...1), default: 1, "from 0, invisible, to 1")
        public let border = Key<Border?>(
            "border", .object(.border, as: Border.init(values:)), "a line inside its outline, or around its letters",
            .alsoKnownAs(["stroke", "outline", "textStroke", "webkitTextStroke"]))
        public let shadow = Key<[Shadow]>(
            "shadow", .shadows, default: [], "a shadow, or a list with the first on top",
            .alsoKnownAs(["boxShadow", "textShadow", "dropShadow"]))
        public let snap = Key<Bool?>(
            "snap", .flag, "rounds the edges of its box to whole pixels; else its group or card decides")

        public let style = Key<[String]>(
            "style", .names, default: [], "names of the card's styles; later ones win", .directive)
        public let each = Key<FieldValue?>(
            "each", .fieldValue(.oneOf([.text, .number(), .list(.anything)])),
            "repeats it for each item of a list, or for 1 to a number", .directive)
        public let `as` = Key<String>("as", .name, default: "item", "what placeholders call that item", .directive)
        /// `with` is taken by the method.
        public let fields = Key<[String: FieldValue]>(
            "with", .fields, default: [:], "fields for it and for what is inside it", .directive)
        public let `if` = Key<FieldValue?>("if", .fieldValue(.anything), "hides it when empty or false", .directive)
        public let unless = Key<FieldValue?>(
            "unless", .fieldValue(.anything), "hides it unless empty or false", .directive)
    }

    /// What an element shows.
    @nonexhaustive public enum Content: Sendable, Equatable {
        case image(ImageElement)
        case text(TextElement)
        case shape(ShapeElement)
        case group(GroupElement)
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    /// What it was read or made as.
    private var knownKind: ElementKind?

    init(values: KeyValues, kind: ElementKind?) {
        self.values = values
        knownKind = kind
    }

    /// Makes an element with no keys, for a style or for one that takes its keys from a style.
    public init() {
        values = KeyValues(.anyElement)
    }

    /// Makes an element.
    public init(_ content: Content, id: String? = nil, transform: Transform? = nil) {
        (values, knownKind) =
            switch content {
            case .image(let image): (image.values, .image)
            case .text(let text): (text.values, .text)
            case .shape(let shape): (shape.values, .shape)
            case .group(let group): (group.values, .group)
            }
        values.set(Self.keys.id, ifGiven: id)
        values.set(Self.keys.transform, ifGiven: transform)
    }

    /// Makes an element that shows a text, an image, a shape or a group.
    public init(_ content: some ElementContent) { self.init(content.content) }

    /// Nil if only a style will tell.
    public var kind: ElementKind? { knownKind ?? values.json.statedKind }

    /// The keys of its own kind, without those that every element has. Nil if only a style will tell its kind.
    public var content: Content? {
        get {
            var own = values
            own[part: .element] = KeyValues(.element)
            return switch kind {
            case .image: .image(ImageElement(values: own))
            case .text: .text(TextElement(values: own))
            case .shape: .shape(ShapeElement(values: own))
            case .group: .group(GroupElement(values: own))
            case nil: nil
            }
        }
        set {
            let common = values[part: .element]
            self = newValue.map { Element($0) } ?? Element()
            values[part: .element] = common
            if self.type != nil { self.type = knownKind }
        }
    }

    /// What is done to its pixels.
    public var effects: Effects {
        get { Effects(values: values[part: .effects]) }
        set { values[part: .effects] = newValue.values }
    }

    /// How it gives way to a stack.
    public var flex: Flex {
        get { Flex(values: values[part: .flex]) }
        set { values[part: .flex] = newValue.values }
    }

    /// `shadow` as one shadow, which is the usual case. Setting it replaces them all.
    @_disfavoredOverload
    public subscript(dynamicMember key: KeyPath<Keys, Key<[Shadow]>>) -> Shadow? {
        get { values[Self.keys[keyPath: key]].first }
        set { values[Self.keys[keyPath: key]] = newValue.map { [$0] } ?? [] }
    }

    /// What it says counts, and not how it came to say it.
    public static func == (first: Element, second: Element) -> Bool { first.values == second.values }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension Element {
    @inlinable public subscript<Value>(dynamicMember key: KeyPath<Effects.Keys, Key<Value>>) -> Value {
        get { values[Effects.keys[keyPath: key]] }
        set { values[Effects.keys[keyPath: key]] = newValue }
    }

    @inlinable public subscript<Value>(dynamicMember key: KeyPath<Flex.Keys, Key<Value>>) -> Value {
        get { values[Flex.keys[keyPath: key]] }
        set { values[Flex.keys[keyPath: key]] = newValue }
    }

    @inlinable public subscript<Value>(dynamicMember key: KeyPath<TextElement.Keys, Key<Value>>) -> Value {
        get { values[TextElement.keys[keyPath: key]] }
        set { values[TextElement.keys[keyPath: key]] = newValue }
    }

    @inlinable public subscript<Value>(dynamicMember key: KeyPath<ImageElement.Keys, Key<Value>>) -> Value {
        get { values[ImageElement.keys[keyPath: key]] }
        set { values[ImageElement.keys[keyPath: key]] = newValue }
    }

    @inlinable public subscript<Value>(dynamicMember key: KeyPath<ShapeElement.Keys, Key<Value>>) -> Value {
        get { values[ShapeElement.keys[keyPath: key]] }
        set { values[ShapeElement.keys[keyPath: key]] = newValue }
    }

    @inlinable public subscript<Value>(dynamicMember key: KeyPath<GroupElement.Keys, Key<Value>>) -> Value {
        get { values[GroupElement.keys[keyPath: key]] }
        set { values[GroupElement.keys[keyPath: key]] = newValue }
    }
}

extension [Element] {
    /// These and all that are inside them, each group before its children.
    package var flattened: [Element] {
        flatMap { [$0] + $0.elements.flattened }
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// Lists elements in a closure, with `if`, `switch` and `for`, so that a card in Swift reads as its JSON does.
@resultBuilder public enum ElementBuilder {
    public static func buildExpression(_ element: Element) -> [Element] { [element] }
    public static func buildExpression(_ content: some ElementContent) -> [Element] { [Element(content)] }
    public static func buildExpression(_ contents: [some ElementContent]) -> [Element] { contents.map { Element($0) } }
    public static func buildExpression(_ elements: [Element]) -> [Element] { elements }
    public static func buildBlock(_ parts: [Element]...) -> [Element] { buildArray(parts) }
    public static func buildOptional(_ part: [Element]?) -> [Element] { part ?? [] }
    public static func buildEither(first part: [Element]) -> [Element] { part }
    public static func buildEither(second part: [Element]) -> [Element] { part }
    public static func buildArray(_ parts: [[Element]]) -> [Element] { parts.flatMap { $0 } }
}

/// What an element can show: a `TextElement`, an `ImageElement`, a `ShapeElement` or a `GroupElement`.
public protocol ElementContent: KeyedObject {
    /// The same, as an element holds it.
    var content: Element.Content { get }
}

extension ElementContent {
    /// An element that shows it, with one of the properties of every element set, as in `.with(\.grow, 1)`.
    @_disfavoredOverload
    public func with<Value>(_ property: WritableKeyPath<Element, Value>, _ value: Value) -> Element {
        Element(content).with(property, value)
    }
}

extension ValueKind<[Shadow]> {
    fileprivate static let shadows: ValueKind = ValueKind<Shadow>.object(.shadow, as: Shadow.init(values:)).list(
        writesOneAlone: true
    ).checked {
        guard $0.count <= Limit.shadows else { throw Limit.tooManyShadows }
        return $0
    }
}
