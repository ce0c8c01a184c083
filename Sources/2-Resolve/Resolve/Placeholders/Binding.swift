import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// A field that `with` or `each` gives to an element and to what is inside it.
struct Binding: Sendable {
    /// The place of a repeat's item, from 1.
    static let positionField = "@position"
    static let standardItemName = "item"

    let name: String
    let value: JSON
    /// The field of the record that it is, or is an item of.
    var recordField: String?

    /// What follows `name` in a field's name: nothing, or a dot and more. Nil if the field starts with another.
    static func tail(of field: String, after name: String) -> String? {
        if name.equalsIgnoringCase(field) { return "" }
        guard let dot = field.firstIndex(of: "."), name.equalsIgnoringCase(String(field[..<dot])) else { return nil }
        return String(field[dot...])
    }

    func values(at tail: String) -> FieldValues {
        tail.isEmpty ? FieldValues(value) : value.values(at: String(tail.dropFirst()))
    }
}

/// The fields that one `with`, one repeat, the `variables` or the settings give.
typealias Bindings = NameIndex<Binding>

extension Bindings {
    init(_ bindings: [Binding]) {
        self.init(bindings, by: \.name)
    }

    init(members: [JSON.Member]) {
        self.init(members.map { Binding(name: $0.key.singleSpaced, value: $0.value) })
    }

    /// The last that has the field.
    func binding(of field: String) -> (binding: Binding, tail: String)? {
        guard !elements.isEmpty else { return nil }
        let whole = lastPlace(of: field)
        if let dot = field.firstIndex(of: "."), let place = lastPlace(of: String(field[..<dot])), place > whole ?? -1 {
            return (elements[place], String(field[dot...]))
        }
        return whole.map { (elements[$0], "") }
    }

    /// Nil if none has the field.
    func values(of field: String) -> FieldValues? {
        binding(of: field).map { $0.binding.values(at: $0.tail) }
    }
}
