import CardPressSupport
import CardPressTextFormats

// A key is declared once, as a property of a `KeyTable`. Its reader and writer, its property in Swift, what a template
// makes of a cell under it, its hints and its part of the schema all follow from that declaration.

/// The declarations of some keys. Each of its stored properties is a `Key`. A default must be made without setting a
/// property, since that reads the tables, which would then wait for themselves.
public protocol KeyTable: AnyObject, Sendable {}

extension KeyTable {
    /// In the order in which they are declared.
    package var all: [AnyKey] { Mirror(reflecting: self).children.compactMap { $0.value as? AnyKey } }
}

/// A key of the card format, whatever the type of its value. It never changes.
public class AnyKey: Hashable, @unchecked Sendable {
    /// What only some keys have.
    enum Trait {
        /// What CSS and other tools call it, for the hint at an unknown key.
        case alsoKnownAs([String])
        /// Without that other key it does nothing, which is worth a warning.
        case needs(String, wording: String? = nil)
        /// Resolving applies it, and nothing later sees it.
        case directive
        /// A back that does not have it takes its front's.
        case inheritedByBack
    }

    package let name: String
    package let help: String
    package let form: ValueForm
    package let usage: KeyUsage
    package private(set) var isDirective: Bool = false
    package private(set) var isInheritedByBack: Bool = false
    private(set) var synonyms: [String] = []
    private(set) var requirement: (key: String, wording: String)?

    fileprivate init(name: String, form: ValueForm, help: String, traits: [Trait]) {
        self.name = name
        self.form = form
        self.help = help
        usage = form.usage
        for trait in traits {
            switch trait {
            case .alsoKnownAs(let words): synonyms = words
            case .needs(let key, let wording): requirement = (key, wording ?? "a \(key.quoted)")
            case .directive: isDirective = true
            case .inheritedByBack: isInheritedByBack = true
            }
        }
    }

    /// A key equals only itself, though another kind of object may have one of the same name.
    public static func == (first: AnyKey, second: AnyKey) -> Bool { first === second }
    /// By its identity.
    public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

    /// Nil for a value that counts as absent.
    func read(_ json: JSON, with reader: ObjectReader) throws -> KeyValues.Entry? { nil }

    /// The JSON for its value among `values`, or for its default. `nested` writes the objects inside it.
    /// It is nil where there is neither.
    package func json(in values: KeyValues, nested: (KeyValues) -> JSON) -> JSON? { nil }
}

/// A key of the card format, whose value is a `Value` in Swift.
public final class Key<Value: Sendable>: AnyKey, @unchecked Sendable {
    @usableFromInline let defaultValue: Value
    private let reader: @Sendable (JSON, ObjectReader) throws -> Value?
    private let writer: @Sendable (Value, _ nested: (KeyValues) -> JSON) -> JSON?

    init(_ name: String, _ kind: ValueKind<Value>, default defaultValue: Value, _ help: String, _ traits: Trait...) {
        self.defaultValue = defaultValue
        reader = kind.read
        writer = kind.write
        super.init(name: name, form: kind.form, help: help, traits: traits)
    }

    /// A key that has no default.
    init<Wrapped>(_ name: String, _ kind: ValueKind<Wrapped>, _ help: String, _ traits: Trait...)
    where Value == Wrapped? {
        defaultValue = nil
        reader = { try kind.read($0, $1).map(Optional.some) }
        writer = { value, nested in value.map { kind.write($0, nested) } }
        super.init(name: name, form: kind.form, help: help, traits: traits)
    }

    override func read(_ json: JSON, with objectReader: ObjectReader) throws -> KeyValues.Entry? {
        try reader(json, objectReader).map { KeyValues.Entry(self, $0) }
    }

    override package func json(in values: KeyValues, nested: (KeyValues) -> JSON) -> JSON? {
        writer(values[self], nested)
    }
}

/// The keys that one kind of object may have.
package final class KeySet: Sendable {
    /// In the order in which they are read, so that reading one may depend on an earlier one.
    package let all: [AnyKey]
    private let placesBySpelling: [String: Int]

    /// Of two keys with one name, the first is kept.
    init(_ lists: [AnyKey]...) {
        var names: Set<String> = []
        all = lists.joined().filter { names.insert($0.name).inserted }
        let spellings = all.enumerated().flatMap { [($1.name, $0), ($1.name.folded, $0)] }
        placesBySpelling = Dictionary(spellings) { first, _ in first }
    }

    /// The key that a member of an object sets: `textFont`, `text_font` and `Text Font` are one.
    package func key(spelled spelling: String) -> AnyKey? { place(of: spelling).map { all[$0] } }

    func place(of spelling: String) -> Int? { placesBySpelling[spelling] ?? placesBySpelling[spelling.trimmed.folded] }

    package func contains(_ key: AnyKey) -> Bool { self.key(spelled: key.name) == key }
}

/// The objects of the card format.
extension KeySet {
    private static let ofText = TextElement.keys.all + textStyle.all + Panel.keys.all
    private static let ofImage = ImageElement.keys.all + [Panel.keys.frame, Panel.keys.cornerRadius]
    private static let ofShape = ShapeElement.keys.all + [Panel.keys.cornerRadius]
    private static let ofContainer = Panel.keys.all + textStyle.all + Arrangement.keys.all

    package static let textStyle: KeySet = KeySet(TextStyle.keys.all)
    static let panel = KeySet([Panel.keys.backgroundColor, Panel.keys.frame, Panel.keys.cornerRadius])
    static let flex = KeySet(Flex.keys.all)
    static let effects = KeySet(Effects.keys.all)
    /// Those that every element has.
    static let element = KeySet(Element.keys.all, flex.all, effects.all)

    package static let card: KeySet = KeySet(Card.keys.all, ofContainer)
    package static let text: KeySet = KeySet(ofText, element.all)
    package static let image: KeySet = KeySet(ofImage, element.all)
    package static let shape: KeySet = KeySet(ofShape, element.all)
    package static let group: KeySet = KeySet(GroupElement.keys.all, ofContainer, element.all)
    /// For a style, and for an element whose kind a style will settle.
    package static let anyElement: KeySet = KeySet(
        Element.keys.all.filter(\.isDirective), ofText, ofImage, ofShape, group.all)

    package static let transform: KeySet = KeySet(Transform.keys.all)
    package static let shadow: KeySet = KeySet(Shadow.keys.all)
    package static let border: KeySet = KeySet(Border.keys.all)
    package static let icon: KeySet = KeySet(Icon.keys.all)
    package static let gradient: KeySet = KeySet(GradientKeys.shared.all)
    package static let sides: KeySet = KeySet(SideKeys.shared.all)
    package static let framePath: KeySet = KeySet([ShapeElement.keys.path, ShapeElement.keys.fillRule])

    /// One key for each name, for who does not know which object a member is in. Cards are written in this order.
    package static let byName: KeySet = {
        let last: [AnyKey] = [Arrangement.keys.elements, Card.keys.back]
        let objects = [anyElement, transform, shadow, border, gradient, sides]
        return KeySet((Card.keys.all + objects.flatMap(\.all)).filter { !last.contains($0) }, last)
    }()
}

extension JSON {
    /// For a key whose mere presence decides what an object is, such as `data`, `if` or `text`. Only letter case may
    /// differ, since people switch such a key off by writing `_data`.
    package subscript(key: AnyKey) -> JSON? { self[key.name] }

    /// Whether the object has that key, with a value other than null.
    package func sets(_ key: AnyKey) -> Bool { self[key]?.isNull == false }

    /// The value that reading takes for a key, however it is spelled.
    package func value(readAs key: AnyKey) -> JSON? { members?.last { $0.isRead(as: key) }?.value }

    /// With the keys of each object in the order of `KeySet.byName`, and any others after them by name.
    var inFixedOrder: JSON {
        var ordered = self
        if let items {
            ordered.value = .array(items.map(\.inFixedOrder))
        } else if let members {
            let ranked = members.map { member in
                (rank: (KeySet.byName.place(of: member.key) ?? .max, member.key.folded), member: member)
            }
            let sorted = ranked.sorted { $0.rank < $1.rank }.map(\.member)
            ordered.value = .object(sorted.map { Member($0.key, $0.value.inFixedOrder) })
        }
        return ordered
    }
}

extension JSON.Member {
    /// Whether `JSON`'s subscript would find this member under `key`.
    package func hasKey(_ key: AnyKey) -> Bool { hasKey(key.name) }

    /// Whether reading takes this member for that key.
    package func isRead(as wanted: AnyKey) -> Bool {
        if hasKey(wanted) { return true }
        guard !wanted.isDirective, !key.utf8.allSatisfy(\.isASCIILetter) else { return false }
        return key.trimmed.folded == wanted.name.folded
    }
}
