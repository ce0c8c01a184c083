import CardPressSupport
import CardPressTables

extension Records {
    private static let mostFieldsListed = 60
    /// In characters. A file that is no table may have one huge name.
    private static let longestListed = 200

    /// For a message.
    var fieldList: String {
        fieldNames.prefix(Self.mostFieldsListed).map { String($0.prefix(Self.longestListed)) }.joinedAsList
    }

    /// Why a placeholder cannot ask for that field. Nil when it can. `others` are the names that it may be a slip for.
    func problem(withField name: String, besides others: @autoclosure () -> [String] = []) -> Failure? {
        guard columns(named: name).isEmpty else { return ambiguity(ofField: name) }

        // The places in `attacks.0.name` are no part of a field's name.
        let withoutPlaces = name.split(separator: ".").filter { Int($0) == nil }.joined(separator: ".")
        if table == nil, !columns(named: withoutPlaces).isEmpty { return nil }

        let guess = name.guess(among: fieldNames + others())
        return Failure(
            .unknownField, "unknown field \(name.quoted)", hint: "\(guess)the fields of \(path) are: \(fieldList)")
    }

    /// The names within a field, such as `name` for `attacks.name`.
    func fieldNames(within field: String) -> [String] {
        fieldNames.compactMap { Binding.tail(of: $0, after: field) }.filter { !$0.isEmpty }.map {
            String($0.dropFirst())
        }
    }

    /// Nil unless several columns have that name.
    func ambiguity(ofField name: String) -> Failure? {
        guard columns(named: name).count > 1 else { return nil }
        return Failure(.invalidData, "\(path) has more than one column \(name.quoted)", hint: "rename one of them")
    }

    private func columns(named name: String) -> [String] {
        (fieldNames + RecordContext.builtInFields).all(named: name) { $0 }
    }
}
