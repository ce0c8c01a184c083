import CardPressModel
import CardPressSupport

extension JSON {
    /// The failure of finding this value where something else was `expected`.
    package func mismatch(_ expected: String, _ hint: String) -> Failure {
        Failure(.invalidValue, "expected \(expected), found \(summary)", hint: hint)
    }

    private var summary: String {
        switch value {
        case .null: "null"
        case .bool(let flag): String(flag).quoted
        case .number(let text), .string(let text): text.quoted
        case .array(let items): "a list of \(items.count)"
        case .object: "an object"
        }
    }
}
