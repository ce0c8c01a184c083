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
    /// The row of a joined or looked-up file that it comes from.
    var row: Diagnostic.Location?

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

/// A list whose elements are found by name, letter case aside, in a time that does not grow with its length.
struct NameIndex<Element: Sendable>: Sendable {
    /// Up to this many are compared sooner than one name is folded.
    private static var longestScan: Int { 8 }

    private(set) var elements: [Element] = []
    private var names: [String] = []
    private var placesByFoldedName: [String: [Int]] = [:]

    init() {}

    init(_ elements: some Sequence<Element>, by nameOf: (Element) -> String) {
        for element in elements {
            append(element, named: nameOf(element))
        }
    }

    mutating func append(_ element: Element, named name: String) {
        elements.append(element)
        names.append(name)
        guard names.count > Self.longestScan else { return }

        let firstNew = placesByFoldedName.isEmpty ? 0 : names.count - 1
        for place in firstNew..<names.count {
            placesByFoldedName[names[place].caseFolded, default: []].append(place)
        }
    }

    /// That of the last element with this name in any letter case.
    func lastPlace(of name: String) -> Int? {
        guard names.count > Self.longestScan else { return names.lastIndex(where: name.equalsIgnoringCase) }
        return placesByFoldedName[name.caseFolded]?.last
    }

    /// The last of those whose spelling comes closest.
    func element(named name: String) -> Element? {
        let place =
            names.count > Self.longestScan
            ? placesByFoldedName[name.caseFolded]?.last(named: name) { names[$0] }
            : names.indices.last(named: name) { names[$0] }
        return place.map { elements[$0] }
    }
}
