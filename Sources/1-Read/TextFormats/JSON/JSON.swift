import CardPressModel
import CardPressSupport

/// A JSON value that knows where it was written. Members keep their order and numbers their spelling.
package struct JSON: Sendable {
    package enum Value: Sendable {
        case null
        case bool(Bool)
        case number(String)
        case string(String)
        indirect case standIn(any StringStandIn)
        case array([JSON])
        case object([Member])
    }

    /// Counted from 1. Both are 0 for a value that was made in code.
    package struct Position: Sendable, Hashable {
        package var line: Int32
        package var column: Int32
        /// 0 for the card's own file, or else which of `Origin.sources`, counted from 1.
        package var source: Int32 = 0

        package init(line: Int32 = 0, column: Int32 = 0) {
            self.line = line
            self.column = column
        }
    }

    package struct Member: Sendable {
        package var key: String
        package var value: JSON
        package var position: Position

        package init(_ key: String, _ value: JSON, at position: Position = Position()) {
            self.key = key
            self.value = value
            self.position = position
        }
    }

    /// Who is to blame if the value is wrong.
    package enum Provenance: Sendable {
        /// It was written where its position says.
        case file
        /// A template filled it in from a record.
        case data
        /// A template could not fill it in, has said why, and left it empty.
        case unfilled
    }

    package var value: Value
    package var provenance: Provenance = .file
    package var position: Position

    package init(_ value: Value, at position: Position = Position()) {
        self.value = value
        self.position = position
    }

    package var members: [Member]? {
        guard case .object(let members) = value else { return nil }
        return members
    }

    package var items: [JSON]? {
        guard case .array(let items) = value else { return nil }
        return items
    }

    package var string: String? {
        guard case .string(let text) = value else { return nil }
        return text
    }

    package var standIn: (any StringStandIn)? {
        guard case .standIn(let standIn) = value else { return nil }
        return standIn
    }

    package var isNull: Bool {
        guard case .null = value else { return false }
        return true
    }

    /// A string, number or truth value as text.
    package var text: String? {
        switch value {
        case .string(let text), .number(let text): text
        case .bool(let flag): String(flag)
        case .standIn(let standIn): standIn.string
        case .null, .array, .object: nil
        }
    }

    /// The last member with that key, letter case aside.
    package subscript(key: String) -> JSON? {
        guard let members, let index = members.indices.last(where: { members[$0].hasKey(key) }) else { return nil }
        return members[index].value
    }
}

/// What a program or a template gives where a file has a string, such as an image's bytes for their `data:` address.
package protocol StringStandIn: Sendable {
    /// What a file has in its place.
    var string: String { get }
    /// Of all that it holds, which may be more than the string tells.
    var digest: Digest { get }
}

extension JSON: Equatable {
    /// Whatever the places and the order of an object's keys. A number's spelling counts, since it may be drawn as text.
    package static func == (first: JSON, second: JSON) -> Bool {
        switch (first.value, second.value) {
        case (.null, .null): true
        case (.bool(let first), .bool(let second)): first == second
        case (.number(let first), .number(let second)): first == second
        case (.string(let first), .string(let second)): first.utf8.elementsEqual(second.utf8)
        case (.standIn(let first), .standIn(let second)): first.digest == second.digest
        case (.array(let first), .array(let second)): first == second
        case (.object(let first), .object(let second)): first.hasSameMembers(as: second)
        default: false
        }
    }
}

extension [JSON.Member] {
    fileprivate func hasSameMembers(as other: [JSON.Member]) -> Bool {
        let isInOrder = elementsEqual(other) { $0.key == $1.key }
        let (first, second) = isInOrder ? (self, other) : (sortedByKey, other.sortedByKey)
        return first.elementsEqual(second) { $0.key == $1.key && $0.value == $1.value }
    }

    /// Keys that may be spellings of one keep their order, since the later may be the one that counts.
    private var sortedByKey: [JSON.Member] {
        map { (name: $0.key.trimmed.folded, member: $0) }.sorted { $0.name < $1.name }.map(\.member)
    }
}

extension JSON.Member {
    /// Letter case aside.
    package func hasKey(_ wanted: String) -> Bool {
        key.equalsIgnoringCase(wanted)
    }
}

extension JSON.Position {
    package func location(in file: String) -> Diagnostic.Location {
        Diagnostic.Location(file: file, line: Int(line), column: Int(column))
    }
}

extension JSON {
    package init(_ text: String) {
        self.init(.string(text))
    }

    package init(_ flag: Bool) {
        self.init(.bool(flag))
    }

    package init(_ number: Int) {
        self.init(.number(String(number)))
    }

    /// A number that JSON cannot hold becomes a string, which reading refuses.
    package init(_ number: Double) {
        self.init(number.isFinite ? .number(number.plain) : .string(number.description))
    }

    package init(_ items: [JSON]) {
        self.init(.array(items))
    }

    /// An object of the members that are not nil.
    package init(object members: KeyValuePairs<String, JSON?>, and more: [Member] = []) {
        let present = members.compactMap { key, value in value.map { Member(key, $0) } }
        self.init(.object(present + more))
    }

    /// An object whose members are in the order of their names.
    package init(byName values: [String: JSON]) {
        self.init(.object(values.sorted { $0.key < $1.key }.map { Member($0.key, $0.value) }))
    }

    /// With `change` made to the place of every value and key in it.
    package func withPositions(_ change: (inout Position) -> Void) -> JSON {
        var copy = self
        change(&copy.position)
        if let items {
            copy.value = .array(items.map { $0.withPositions(change) })
        } else if let members {
            let changed = members.map { member in
                var position = member.position
                change(&position)
                return Member(member.key, member.value.withPositions(change), at: position)
            }
            copy.value = .object(changed)
        }
        return copy
    }
}

extension JSON {
    /// The failure of finding this value where something else was `expected`.
    package func mismatch(_ expected: String, _ hint: String) -> Failure {
        Failure(.invalidValue, "expected \(expected), found \(summary)", hint: hint)
    }

    private var summary: String {
        switch value {
        case .null: "null"
        case .bool, .number, .string, .standIn: (text ?? "").quoted
        case .array(let items): "a list of \(items.count)"
        case .object: "an object"
        }
    }
}

extension JSON {
    /// Of the content, whatever its layout.
    package var digest: Digest { Digest(of: add) }

    /// The items of a list, or the values of an object.
    package var children: [JSON] { items ?? members?.map(\.value) ?? [] }

    /// Of where it and each value inside it were written.
    package var digestOfPlaces: Digest { Digest(of: addPlaces) }

    private func addPlaces(to digest: inout Digest.Builder) {
        digest.add(Int(position.line))
        digest.add(Int(position.column))
        for value in children {
            value.addPlaces(to: &digest)
        }
    }

    /// One number for both the kind and the length, so that values that nest differently differ:
    /// 0 and up for a list, -1 for a plain value, and -2 and down for an object.
    private var shapeCode: Int {
        switch value {
        case .array(let items): items.count
        case .null, .bool, .number, .string, .standIn: -1
        case .object(let members): -2 - members.count
        }
    }

    private func add(to digest: inout Digest.Builder) {
        digest.add(shapeCode)
        if case .standIn(let standIn) = value { return digest.add(standIn.digest) }
        if let text { digest.add(text) }
        for item in items ?? [] {
            item.add(to: &digest)
        }
        for member in members ?? [] {
            digest.add(member.key)
            member.value.add(to: &digest)
        }
    }
}
