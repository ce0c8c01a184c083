import CardPressSupport
import CardPressTextFormats

/// A card, or a part of one: a JSON object whose keys are its properties, as in `text.fontSize`.
///
/// A property that is not set, or that holds a placeholder where a number belongs, reads as its default. Setting one
/// changes that key alone. Values are checked when the card is drawn or stored.
@dynamicMemberLookup public protocol KeyedObject: Sendable, Equatable {
    /// The declarations of its own keys.
    associatedtype Keys: KeyTable

    /// The declarations of its own keys.
    static var keys: Keys { get }
    /// Where it keeps its keys. Use its properties instead.
    var values: KeyValues { get set }
}

extension KeyedObject {
    /// The value of one of its keys. Such subscripts are inlined, so that no key path is followed at run time.
    @inlinable public subscript<Value>(dynamicMember key: KeyPath<Keys, Key<Value>>) -> Value {
        get { values[Self.keys[keyPath: key]] }
        set { values[Self.keys[keyPath: key]] = newValue }
    }

    /// A copy with one property set, as in `.with(\.lineLimit, 1)`.
    public func with<Value>(_ property: WritableKeyPath<Self, Value>, _ value: Value) -> Self {
        var copy = self
        copy[keyPath: property] = value
        return copy
    }

    /// Takes a key out, as in `unset(TextStyle.keys.textColor)`, so that a style, a group or its default decides.
    public mutating func unset(_ key: AnyKey) { values.unset(key) }
}

/// An object of the card format as it is written, with what has been read from it.
public struct KeyValues: Sendable {
    /// The value of one key.
    struct Entry: Sendable {
        let key: ObjectIdentifier
        fileprivate let storage: any AnyObject & Sendable

        init<Value>(_ key: Key<Value>, _ value: Value) {
            self.key = ObjectIdentifier(key)
            storage = Storage(value)
        }
    }

    /// Only a `Key<Value>` makes one, so only that type comes out again.
    @usableFromInline final class Storage<Value: Sendable>: Sendable {
        @usableFromInline let value: Value

        init(_ value: Value) { self.value = value }
    }

    /// All that it says: it is this that is saved, and drawn. A mask or an icon may be a path alone.
    package private(set) var json: JSON
    package let keys: KeySet
    /// Its place in the card, such as `elements[2]`. It is empty for the card itself, and for what was made in code.
    var label = ""
    /// Of two for one key, the first counts. There is none for a value that could not be read.
    var entries: [Entry] = []

    package init(_ keys: KeySet, json: JSON = JSON(.object([]))) {
        self.keys = keys
        self.json = json
    }

    /// Whether the key has a value, so that its default does not count.
    package func has(_ key: AnyKey) -> Bool { storage(for: key) != nil }

    @inlinable package subscript<Value>(key: Key<Value>) -> Value {
        get { storage(for: key).map { unsafeDowncast($0, to: Storage<Value>.self).value } ?? key.defaultValue }
        set { set(key, to: newValue) }
    }

    @usableFromInline mutating func set<Value>(_ key: Key<Value>, to newValue: Value) {
        let wasSet = has(key)
        let old = key.json(in: self, nested: \.json)
        var members = members
        entries.removeAll { $0.key == ObjectIdentifier(key) }
        entries.append(Entry(key, newValue))

        // A null switches off what a style says.
        let nothing = key.isDirective || !json.sets(Element.keys.style) ? nil : JSON(.null)
        guard var new = key.json(in: self, nested: \.json) ?? nothing else { return unset(key) }
        if new.isNull { entries.removeLast() }
        // The same value keeps its spelling, and an empty `transform` says nothing.
        if new == old, wasSet || new.members?.isEmpty == true { return }

        if let place = members.lastIndex(where: { $0.isRead(as: key) }) {
            new.position = members[place].value.position
            members[place].value = new
        } else {
            members.append(JSON.Member(key.name, new))
        }
        json.value = .object(members)
    }

    fileprivate mutating func unset(_ key: AnyKey) {
        json.value = .object(members.filter { !$0.isRead(as: key) })
        entries.removeAll { $0.key == ObjectIdentifier(key) }
    }

    /// Nil leaves the key unset.
    mutating func set<Value>(_ key: Key<Value>, ifGiven value: Value?) {
        if let value { self[key] = value }
    }

    /// Some of its keys as an object of their own, such as an element's `effects`. Setting it replaces all of those.
    subscript(part part: KeySet) -> KeyValues {
        get {
            var values = KeyValues(part, json: JSON(.object(members.filter { part.key(spelled: $0.key) != nil })))
            values.entries = entries(of: part.all)
            return values
        }
        set {
            let kept = members.filter { part.key(spelled: $0.key) == nil && newValue.json[$0.key] == nil }
            json.value = .object(kept + newValue.members)
            let replaced = entries(of: part.all).map(\.key)
            entries = newValue.entries + entries.filter { !replaced.contains($0.key) }
        }
    }

    /// Takes the label and the positions of the object that it was converted from, for messages to point there.
    /// `renamed` has those of its keys that are called otherwise there.
    mutating func takePlace(of original: KeyValues, renamed: [String: AnyKey] = [:]) {
        let placed = members.map { member in
            let written = original.json[renamed[member.key]?.name ?? member.key] ?? original.json
            return JSON.Member(member.key, JSON(member.value.value, at: written.position))
        }
        json = JSON(.object(placed), at: original.json.position)
        label = original.label
    }

    /// Takes those of `keys` that it does not have from `outer`. Its JSON stays as it was written.
    package mutating func inherit(_ keys: [AnyKey], from outer: KeyValues) {
        entries += outer.entries(of: keys)
    }

    /// Gives a key the value that resolving has settled on. Its JSON stays as it was written.
    package mutating func settle<Value>(_ key: Key<Value>, to value: Value) {
        entries.insert(Entry(key, value), at: 0)
    }

    /// Each member, with the key that it has given a value. That is nil if the key is unknown, if a later member has it
    /// too, or if the value is empty or could not be read.
    package var readMembers: [(member: JSON.Member, key: AnyKey?)] {
        let members = members
        return members.indices.map { place in
            guard let key = keys.key(spelled: members[place].key), has(key),
                members.lastIndex(where: { $0.isRead(as: key) }) == place
            else { return (members[place], nil) }
            return (members[place], key)
        }
    }

    /// A path that stands for a whole object is spelled out.
    private var members: [JSON.Member] {
        json.members
            ?? keys.all.filter(has).compactMap { key in
                key.json(in: self, nested: \.json).map { JSON.Member(key.name, $0) }
            }
    }

    @usableFromInline func storage(for key: AnyKey) -> AnyObject? {
        entries.first { $0.key == ObjectIdentifier(key) }?.storage
    }

    private func entries(of keys: [AnyKey]) -> [Entry] {
        entries.filter { entry in keys.contains { ObjectIdentifier($0) == entry.key } }
    }
}

extension KeyValues: CustomStringConvertible {
    /// Its JSON.
    public var description: String { json.inFixedOrder.written() }
}

extension KeyValues: Equatable {
    /// They say the same, however the values are spelled. A default that is set may override a style or a group, so it
    /// differs from one that is not.
    public static func == (first: KeyValues, second: KeyValues) -> Bool {
        first.json == second.json || first.respelled == second.respelled
    }

    /// With each value that has been read in its usual spelling.
    private var respelled: JSON {
        guard json.members != nil else { return json }
        let members = readMembers.map { member, key in
            // What a placeholder gives depends on how it is written.
            let isFilledIn = (member.value.items ?? [member.value]).contains { $0.string?.hasPlaceholder == true }
            guard let key, member.value.standIn == nil, !isFilledIn else { return member }
            // A key of one word may tell what its object is, and `_text` does not.
            let isSameKey = member.hasKey(key) || key.name.contains(where: \.isUppercase)
            return JSON.Member(
                isSameKey ? key.name : member.key, key.json(in: self, nested: \.respelled) ?? member.value)
        }
        return JSON(.object(members))
    }
}
