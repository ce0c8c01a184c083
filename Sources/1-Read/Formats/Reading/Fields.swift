import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// An object's members, matched with the keys it may have. A bad value is logged and read as absent.
struct Fields {
    let log: ReadingLog
    /// The object's place in the card, such as `elements[2]`; empty for the card itself.
    private let label: String
    private let node: JSON
    /// For each member of `node`, the key that it sets; nil if it is unknown, or a later member sets the same.
    private var memberKeys: [Key?] = []
    /// The same as a set. Most keys that are asked for are absent.
    private var presentKeys = KeyMask()
    private let members: [JSON.Member]
    private var unknown: [JSON.Member] = []

    /// Warns of unknown and repeated keys. It throws if `node` is not an object.
    init(_ node: JSON, keys: KeySet, label: String, log: ReadingLog) throws {
        guard let members = node.members else {
            throw node.mismatch("an object", "write it as {\"\(keys.names[0])\": …}")
        }
        self.node = node
        self.label = label
        self.log = log
        self.members = members
        memberKeys.reserveCapacity(members.count)

        for member in members {
            guard let key = Key(spelled: member.key), keys.contains(key) else {
                unknown.append(member)
                memberKeys.append(nil)
                warn(.unknownKey, "unknown key", of: member, hint: keys.hint(forUnknown: member.key))
                continue
            }
            if presentKeys.contains(key), let earlier = memberKeys.firstIndex(of: key) {
                warn(.ignoredKey, "repeated key", of: member, hint: "the last one counts, so remove the other")
                memberKeys[earlier] = nil
            }
            memberKeys.append(key)
            presentKeys.insert(key)
        }
    }

    /// Null and an empty cell of data count as absent.
    subscript(key: Key) -> JSON? {
        guard presentKeys.contains(key), let index = memberKeys.firstIndex(of: key) else { return nil }
        let value = members[index].value
        return value.isNull || value.isEmptyCell ? nil : value
    }

    /// Whether the key is there at all, even for an empty cell.
    func has(_ key: Key) -> Bool { presentKeys.contains(key) }

    func hasAny(of keys: KeySet) -> Bool { keys.meets(presentKeys) }

    /// Nil if the key is absent, or if `convert` throws.
    func read<Value>(_ key: Key, _ convert: (JSON) throws -> Value) -> Value? {
        guard let value = self[key] else { return nil }
        do {
            return try convert(value)
        } catch {
            if log.keepsPlaceholders, value.hasPlaceholder { return nil }
            log.fail(error, label: label(of: key), at: value.position, provenance: value.provenanceOfParts)
            return nil
        }
    }

    /// The fields of an object within this one.
    func object(_ key: Key, keys: KeySet) -> Fields? {
        read(key) { try Fields($0, keys: keys, label: label(of: key), log: log) }
    }

    /// Reads an element that stands alone under its key.
    func element(_ key: Key, _ convert: (JSON, _ label: String) throws -> Element) -> Element? {
        read(key) { json in
            log.elementCount += 1
            return try log.keepingWarnings(in: \.origin) { try convert(json, label(of: key)) }
        }
    }

    /// The fields of each object under a key, which holds one or a list of them. Nulls are passed over.
    func objects(_ key: Key, keys: KeySet) -> [Fields] {
        guard let items = self[key]?.items else { return object(key, keys: keys).map { [$0] } ?? [] }
        return items.enumerated().compactMap { index, item in
            item.isNull || item.isEmptyCell ? nil : object(item, keys: keys, label: "\(label(of: key))[\(index)]")
        }
    }

    /// The fields of an object that lies deeper within this one. Nil, and logged, if it is none.
    func object(_ json: JSON, keys: KeySet, label: String) -> Fields? {
        do {
            return try Fields(json, keys: keys, label: label, log: log)
        } catch {
            if log.keepsPlaceholders, json.hasPlaceholder { return nil }
            log.fail(error, label: label, at: json.position, provenance: json.provenance)
            return nil
        }
    }

    /// Reads a list of elements, passing over nulls and those for which `convert` throws.
    func elements(_ key: Key, _ convert: (JSON, _ label: String) throws -> Element) -> [Element] {
        let items = read(key) { list in
            guard let items = list.items else { throw list.mismatch("a list", "put the elements between [ and ]") }
            // The limit is told once.
            guard log.elementCount <= Limit.elements else { return [JSON]() }
            log.elementCount += items.count { !$0.isNull }
            guard log.elementCount <= Limit.elements else { throw Limit.tooManyElements }
            return items
        }

        var elements: [Element] = []
        for (index, item) in (items ?? []).enumerated() where !item.isNull {
            let itemLabel = "\(label(of: key))[\(index)]"
            do {
                elements.append(try log.keepingWarnings(in: \.origin) { try convert(item, itemLabel) })
            } catch {
                log.fail(error, label: itemLabel, at: item.position, provenance: item.provenance)
            }
        }
        return elements
    }

    /// The folder that a path in `value` starts from, itself from the card's folder.
    func folder(of value: JSON) -> String { log.origin.folder(of: value) }

    /// Warns that keys do nothing, if they are there. A style's may well be meant for another of its uses.
    func warn(ofIdle keys: Key..., without needed: String) {
        for key in keys {
            guard let value = self[key], log.origin.source(of: value.position).style == nil else { continue }
            let cause = "\(label(of: key)) does nothing without \(needed)"
            log.warn(Failure(.ignoredKey, cause, hint: "add that, or remove this key"), at: value.position)
        }
    }

    /// Where the object came from. It keeps for saving the unknown members, and those under `kept`.
    func origin(keeping kept: [Key] = []) -> Origin {
        var origin = log.origin
        origin.node = node
        origin.label = label
        origin.otherKeys = kept.compactMap { key in self[key].map { JSON.Member(key.rawValue, $0) } } + unknown
        return origin
    }

    func label(of key: Key) -> String {
        label.isEmpty ? key.rawValue : "\(label).\(key.rawValue)"
    }

    private func warn(_ code: DiagnosticCode, _ problem: String, of member: JSON.Member, hint: String) {
        let owner = label.isEmpty ? "the card" : label
        log.warn(Failure(code, "\(problem) \(member.key.quoted) in \(owner)", hint: hint), at: member.position)
    }
}

extension JSON {
    /// A pair, a colour or a list is read as one value, so it is from data if one of its items is.
    fileprivate var provenanceOfParts: Provenance {
        let parts = items ?? members?.map(\.value) ?? []
        if parts.contains(where: { $0.provenance == .unfilled }) { return .unfilled }
        return items?.contains { $0.provenance == .data } == true ? .data : provenance
    }
}
