import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What lies under a field's name: nothing, one value, or the items of a list.
package struct FieldValues: Sendable {
    package var items: [JSON]
    /// True for a list of any length.
    package var isList: Bool

    package static let nothing: FieldValues = FieldValues([], isList: false)

    package init(_ items: [JSON], isList: Bool) {
        self.items = items
        self.isList = isList
    }

    /// A list is opened, and null is nothing.
    package init(_ json: JSON) {
        self.init((json.items ?? [json]).filter { !$0.isNull }, isList: json.items != nil)
    }

    /// As an empty cell is.
    package var isBlank: Bool { items.isEmpty || (!isList && items[0].text?.trimmed.isEmpty == true) }

    /// Without white space at the ends of its texts.
    package var trimmed: FieldValues {
        var trimmed = self
        for index in items.indices {
            if let text = items[index].string { trimmed.items[index].value = .string(text.trimmed) }
        }
        return trimmed
    }

    /// As one value. Nothing is an empty text.
    package var json: JSON { isList ? JSON(items) : items.first ?? JSON("") }
}

extension JSON {
    /// The values under a name such as `parks.name`, which takes the name of each park, or `parks.0.name`.
    package func values(at name: String) -> FieldValues {
        // A key may have a dot of its own, so the whole name is tried before its parts.
        if let whole = field(named: name) { return FieldValues(whole.value) }

        let first = String(name.prefix { $0 != "." })
        let rest = first.utf8.count < name.utf8.count ? String(name.dropFirst(first.count + 1)) : nil

        let inner: JSON?
        if let items {
            // Digits may also be a key of the items, such as a year.
            guard let index = Int(first), !items.contains(where: { $0.field(named: first) != nil }) else {
                return FieldValues(items.flatMap { $0.values(at: name).items }, isList: true)
            }
            inner = items.indices.contains(index) ? items[index] : nil
        } else {
            inner = rest == nil ? nil : field(named: first)?.value
        }

        guard let inner else { return .nothing }
        return rest.map(inner.values(at:)) ?? FieldValues(inner)
    }

    /// Keys with spaces around them are rare, so they are left to a second try.
    func field(named name: String) -> Member? {
        guard let members else { return nil }
        return members.last(named: name) { $0.key } ?? members.last(named: name) { $0.key.trimmed }
    }
}
