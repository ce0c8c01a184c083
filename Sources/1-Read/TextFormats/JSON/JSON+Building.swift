import CardModel
import Support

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
}
