import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Reads one object by the declarations of its keys. A bad value is logged and counts as absent, so that one mistake
/// does not hide the next.
final class ObjectReader {
    let log: ReadingLog
    /// Whether the element that is being read lies in a stack. Nil if it has no neighbours, as a mask has none.
    let isInStack: Bool?
    /// Those of the keys that have been read so far.
    private(set) var values: KeyValues
    /// Which of a key's values is being read, if it has several, as in `[1]`.
    var item = ""
    /// The members that count, by the places of their keys in the set, in that order.
    private var given: [(place: Int, json: JSON)] = []
    private var keyName = ""

    /// Warns of unknown and repeated keys. It throws if `json` is not an object.
    init(_ json: JSON, keys: KeySet, label: String, isInStack: Bool? = nil, log: ReadingLog) throws {
        guard let members = json.members else {
            throw json.mismatch("an object", "write it as {\(keys.all[0].name.quoted): …}")
        }
        self.log = log
        self.isInStack = isInStack
        values = KeyValues(keys, json: json)
        values.label = label
        values.entries.reserveCapacity(members.count)
        given.reserveCapacity(members.count)

        for member in members {
            guard let place = keys.place(of: member.key) else {
                warn(.unknownKey, "unknown key", of: member, hint: keys.hint(forUnknown: member.key))
                continue
            }
            if keys.all[place].isDirective, !member.hasKey(keys.all[place]) { continue }

            let index = given.firstIndex { $0.place >= place } ?? given.count
            if index < given.count, given[index].place == place {
                warn(.ignoredKey, "repeated key", of: member, hint: "the last one counts, so remove the other")
                given.remove(at: index)
            }
            given.insert((place, member.value), at: index)
        }
    }

    /// The place in the card of the value that is being read, such as `elements[2].fontSize`.
    var label: String { label(ofKey: keyName) }

    func read() -> KeyValues {
        for (place, json) in given where !json.isAbsent {
            let key = values.keys.all[place]
            keyName = key.name
            item = ""
            let lacking = key.requirement.flatMap { self[$0.key] == nil ? $0.wording : nil }
            if let lacking { warn(ofIdle: key, without: lacking) }
            do {
                if let entry = try key.read(json, with: self) { values.entries.append(entry) }
            } catch {
                // A key that does nothing has been told of already.
                if lacking == nil { log.fail(error, label: label, in: json) }
            }
        }
        return values
    }

    /// What is written under a key, even if that is an empty cell.
    subscript(name: String) -> JSON? {
        let place = values.keys.place(of: name)
        return given.first { $0.place == place }?.json
    }

    /// An object within this one.
    func object(_ json: JSON, keys: KeySet) throws -> KeyValues {
        try ObjectReader(json, keys: keys, label: label + item, isInStack: isInStack, log: log).read()
    }

    /// For an object that is one value, such as a gradient. Nil unless all of it could be read.
    func wholeObject(_ json: JSON, keys: KeySet) throws -> KeyValues? {
        let earlierFailures = log.failureCount
        let values = try object(json, keys: keys)
        return log.failureCount == earlierFailures ? values : nil
    }

    /// The folder that a path in `value` starts from, itself from the card's folder.
    func folder(of value: JSON) -> String { log.origin.folder(of: value) }

    /// Warns that a key does nothing, if it is there. A style's may well be meant for another of its uses.
    func warn(ofIdle key: AnyKey, without needed: String) {
        guard let value = self[key.name], !value.isAbsent, log.origin.source(of: value.position).style == nil else {
            return
        }
        let cause = "\(label(ofKey: key.name)) does nothing without \(needed)"
        log.warn(Failure(.ignoredKey, cause, hint: "add that, or remove this key"), at: value.position)
    }

    private func label(ofKey name: String) -> String {
        values.label.isEmpty ? name : values.label + "." + name
    }

    private func warn(_ code: DiagnosticCode, _ problem: String, of member: JSON.Member, hint: String) {
        let owner = values.label.isEmpty ? "the card" : values.label
        log.warn(Failure(code, "\(problem) \(member.key.quoted) in \(owner)", hint: hint), at: member.position)
    }
}

/// The problems of one card, and how far reading it has got.
final class ReadingLog {
    let origin: Origin
    var diagnostics: [Diagnostic] = []
    /// Counts those that were not told, too.
    private(set) var failureCount = 0
    /// Whether what is being read will be filled in later. A placeholder is then no wrong value.
    private(set) var keepsPlaceholders = false
    /// Of the side that is being read, at any depth.
    var elementCount = 0
    /// How many elements lie around the one that is being read.
    var depth = 0

    init(_ origin: Origin) {
        self.origin = origin
    }

    /// Reads a part of a card in which placeholders are kept if `condition` holds, or if they are around it.
    func keepingPlaceholders<Value>(if condition: Bool, _ read: () throws -> Value) rethrows -> Value {
        let outer = keepsPlaceholders
        keepsPlaceholders = outer || condition
        defer { keepsPlaceholders = outer }
        return try read()
    }

    /// Counts more elements. The limit is thrown only once, and after that this returns false.
    func admit(elements count: Int) throws -> Bool {
        guard elementCount <= Limit.elements else { return false }
        elementCount += count
        guard elementCount <= Limit.elements else { throw Limit.tooManyElements }
        return true
    }

    func warn(_ failure: Failure, at position: JSON.Position) {
        diagnostics.append(origin.diagnostic(.warning, failure, at: position))
    }

    /// `label` is the place of `value` in the card.
    func fail(_ error: any Error, label: String?, in value: JSON) {
        failureCount += 1
        let provenance = value.provenanceOfParts
        // The template has said what is wrong, and that the value is now empty would be no news.
        guard provenance != .unfilled, !(keepsPlaceholders && value.hasPlaceholder) else { return }

        var failure = Failure(error)
        if let label { failure.cause = "\(label): \(failure.cause)" }
        diagnostics.append(origin.diagnostic(.error, failure, at: value.position, provenance: provenance))
    }
}

extension JSON {
    /// A pair, a colour or a list is read as one value, so it is from data if one of its items is.
    fileprivate var provenanceOfParts: Provenance {
        let parts = children
        if parts.contains(where: { $0.provenance == .unfilled }) { return .unfilled }
        return items?.contains { $0.provenance == .data } == true ? .data : provenance
    }
}
