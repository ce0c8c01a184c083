import CardPressSupport
import CardPressTextFormats

/// How one kind of value is read and written.
struct ValueKind<Value: Sendable>: Sendable {
    let form: ValueForm
    /// It throws a `Failure` that says what was expected, and gives nil for a value that counts as absent.
    let read: @Sendable (JSON, ObjectReader) throws -> Value?
    /// `nested` writes the objects inside it.
    let write: @Sendable (Value, _ nested: (KeyValues) -> JSON) -> JSON
}

/// What a value may look like in JSON. The schema is made from this, and so is the way a template fills the value in.
package indirect enum ValueForm: Sendable {
    /// Text that people read, so that its letter case follows the language.
    case words
    /// A path, or some other text that is the same in every language.
    case text
    /// Text that a regular expression describes.
    case pattern(String)
    case flag
    case number(ClosedRange<Double>? = nil)
    case length
    case color
    case names([String])
    case list(ValueForm, count: ClosedRange<Int>? = nil)
    case pair(ValueForm)
    /// An object whose keys are the user's own.
    case map(ValueForm)
    case object(@Sendable () -> KeySet)
    case element
    case anything
    case oneOf([ValueForm])

    var usage: KeyUsage {
        switch self {
        case .words: .words
        case .number, .length, .color: .number
        case .list(let item, _): max(.list, item.usage)
        case .pair(let item), .map(let item): item.usage
        case .oneOf(let forms): forms.map(\.usage).max() ?? .other
        case .text, .pattern, .flag, .names, .object, .element, .anything: .other
        }
    }
}

/// What a key's value is for, which settles how a template fills it in. Of several, the last counts.
package enum KeyUsage: Sendable, Comparable {
    /// It is a path, or one of the format's own names, which are the same in every language.
    case other
    /// It may be several of those.
    case list
    /// Its digits are read as numbers, so a cell gives its number whatever the way it is shown.
    case number
    /// People read it, so its letter case follows the language.
    case words
}

/// Kinds that are made of others.
extension ValueKind {
    /// For a value with no objects in it.
    init(
        _ form: ValueForm, read: @escaping @Sendable (JSON) throws -> Value?, write: @escaping @Sendable (Value) -> JSON
    ) {
        self.init(form: form, read: { json, _ in try read(json) }, write: { value, _ in write(value) })
    }

    /// A list, or one item by itself. Nulls and empty cells in it are passed over.
    func list(writesOneAlone: Bool = false) -> ValueKind<[Value]> {
        ValueKind<[Value]>(
            form: .oneOf([form, .list(form)]),
            read: { json, reader in
                guard let items = json.items else { return try read(json, reader).map { [$0] } ?? [] }
                return try items.enumerated().compactMap { index, item in
                    reader.item = "[\(index)]"
                    return item.isAbsent ? nil : try read(item, reader)
                }
            },
            write: { values, nested in
                writesOneAlone && values.count == 1 ? write(values[0], nested) : JSON(values.map { write($0, nested) })
            })
    }

    /// An object with one such value for each name. `expected` and `hint` are for the message if it is no object.
    func byName(_ expected: String, hint: String) -> ValueKind<[String: Value]> {
        ValueKind<[String: Value]>(form: .map(form)) { json, reader in
            guard let members = json.members else { throw json.mismatch(expected, hint) }
            return try members.reduce(into: [:]) { values, member in
                reader.item = "[\(member.key.quoted)]"
                values[member.key] = try read(member.value, reader)
            }
        } write: { values, nested in
            JSON(byName: values.mapValues { write($0, nested) })
        }
    }

    /// The same, with each value checked or tidied.
    func checked(_ check: @escaping @Sendable (Value) throws -> Value?) -> ValueKind {
        ValueKind(form: form, read: { try read($0, $1).flatMap(check) }, write: write)
    }

    /// Or else that word, which counts as absent.
    func or(_ word: String) -> ValueKind {
        ValueKind(
            form: .oneOf([form, .names([word])]), read: { $0.isWord(word) ? nil : try read($0, $1) }, write: write)
    }

    /// An object with keys of its own.
    static func object(
        _ keys: @autoclosure @escaping @Sendable () -> KeySet, as make: @escaping @Sendable (KeyValues) -> Value
    )
        -> ValueKind where Value: KeyedObject
    {
        ValueKind(form: .object(keys), read: { make(try $1.object($0, keys: keys())) }, write: { $1($0.values) })
    }
}

extension ValueKind where Value: CaseIterable & RawRepresentable<String> {
    /// One of an enum's raw values, letter case and separators aside.
    static var choice: ValueKind {
        ValueKind(.names(Value.allCases.map(\.rawValue)), read: { try $0.asChoice() }, write: { JSON($0.rawValue) })
    }
}

extension ValueKind<String> {
    static let words = ValueKind(.words, read: { try $0.asText() }, write: { JSON($0) })
    /// Without space at either end.
    static let name = ValueKind(.text, read: { try $0.asText().trimmed }, write: { JSON($0) })

    /// A wrong one would go unnoticed, and give the letter forms of another language.
    static let language = ValueKind(
        form: .text,
        read: { json, reader in
            let tag = try json.asText().trimmed
            if !tag.isEmpty, !tag.isLanguageTag, !json.hasPlaceholder {
                let cause = "\(reader.label): \(tag.quoted) is not a language"
                reader.log.warn(
                    Failure(.invalidValue, cause, hint: "write a tag such as de, ja, ko or zh-Hant"), at: json.position)
            }
            return tag
        },
        write: name.write)
}

extension ValueKind<[String]> {
    static let names = ValueKind<String>.name.checked { $0.isEmpty ? nil : $0 }.list(writesOneAlone: true)
}

extension ValueKind<Bool> {
    static let flag = ValueKind(.flag, read: { try $0.asFlag() }, write: { JSON($0) })
}

extension ValueKind<Int> {
    static func wholeNumber(_ range: ClosedRange<Double>) -> ValueKind {
        ValueKind(.number(range), read: { try $0.asWholeNumber(in: range) }, write: { JSON($0) })
    }
}

extension ValueKind<Double> {
    static func number(_ range: ClosedRange<Double>) -> ValueKind {
        ValueKind(.number(range), read: { try $0.asNumber(in: range) }, write: { JSON($0) })
    }

    /// A number, or a percentage of 1.
    static func factor(_ range: ClosedRange<Double>) -> ValueKind {
        ValueKind(.number(range), read: { try $0.asFactor(in: range) }, write: { JSON($0) })
    }

    /// Degrees, as a number or as the Cards app writes them: `{"degrees": 45}`.
    static let angle = ValueKind(
        .oneOf([.number(), .map(.number())]), read: { try ($0.degrees ?? $0).asNumber() }, write: { JSON($0) })
}

/// Numbers may be in quotes, since data arrives as text.
extension JSON {
    package func asText() throws -> String {
        guard let text else { throw mismatch("text", "put it in double quotes") }
        return text
    }

    func asNumber(in range: ClosedRange<Double> = -1e300...1e300) throws -> Double {
        guard let text, let value = Double(decimal: text.trimmed) else {
            throw mismatch("a number", "write digits, with a point for decimals and no thousands separator")
        }
        guard range.contains(value) else {
            throw Failure(
                .invalidValue, "\(value.plain) is out of range",
                hint: "use a number from \(range.lowerBound.plain) to \(range.upperBound.plain)")
        }
        return value
    }

    /// `range` lies within that of `Int`.
    package func asWholeNumber(in range: ClosedRange<Double>) throws -> Int {
        let value = try asNumber(in: range)
        guard value == value.rounded() else { throw mismatch("a whole number", "leave out the decimals") }
        return Int(value)
    }

    func asFactor(in range: ClosedRange<Double>) throws -> Double {
        guard let text = string?.trimmed, text.last == "%" else { return try asNumber(in: range) }
        return try JSON(String(text.dropLast())).asNumber(in: range.lowerBound * 100...range.upperBound * 100) / 100
    }

    package func asFlag() throws -> Bool {
        if let flag = text?.truthValue { return flag }
        return switch text?.trimmed.lowercased() {
        case "yes", "1": true
        case "no", "0": false
        default: throw mismatch("true or false", "write one of the two")
        }
    }

    func asChoice<Choice: CaseIterable & RawRepresentable<String>>(among choices: [Choice]? = nil) throws -> Choice {
        let name = try asText().trimmed
        if choices == nil, let exact = Choice(rawValue: name) { return exact }
        let choices = choices ?? Array(Choice.allCases)
        if let folded = choices.first(where: { $0.rawValue.folded == name.folded }) { return folded }
        throw Failure(
            .invalidValue, "unknown name \(name.quoted)", hint: name.suggestion(from: choices.map(\.rawValue)))
    }

    /// What `if` asks: anything but nothing and `false`.
    package var isTrue: Bool {
        if let text = text?.trimmed { return !text.isEmpty && text.truthValue != false }
        if let items { return !items.isEmpty }
        return !isNull
    }

    /// Whether a template filled it in with nothing, or it is a pair or an angle of such values alone.
    package var isEmptyCell: Bool {
        if let string { return provenance != .file && string.trimmed.isEmpty }
        if let (x, y) = pair { return x.isEmptyCell && y.isEmptyCell }
        return degrees?.isEmptyCell == true
    }

    /// Whether it is as if its key were not there.
    var isAbsent: Bool { isNull || isEmptyCell }

    /// Whether it has `{{` anywhere in it.
    package var hasPlaceholder: Bool {
        switch value {
        case .string(let text): text.hasPlaceholder
        case .array(let items): items.contains(where: \.hasPlaceholder)
        case .object(let members): members.contains(where: \.value.hasPlaceholder)
        case .null, .bool, .number, .standIn: false
        }
    }

    var pair: (x: JSON, y: JSON)? {
        if let items, items.count == 2 { return (items[0], items[1]) }
        guard members?.count == 2 else { return nil }
        if let x = self["x"], let y = self["y"] { return (x, y) }
        if let width = self["width"], let height = self["height"] { return (width, height) }
        return nil
    }

    func isWord(_ word: String) -> Bool { string?.trimmed.equalsIgnoringCase(word) == true }

    fileprivate var degrees: JSON? { members?.count == 1 ? self["degrees"] : nil }
}

extension String {
    /// Whether it has `{{`.
    package var hasPlaceholder: Bool {
        zip(utf8, utf8.dropFirst()).contains { $0 == .openBrace && $1 == .openBrace }
    }
}
