import CardPressModel
import CardPressSupport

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
