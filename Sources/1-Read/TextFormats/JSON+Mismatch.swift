import CardModel
import Support

extension JSON {
    package func mismatch(_ expected: String, _ hint: String) -> Failure {
        let found = text?.quoted ?? items.map { "a list of \($0.count)" } ?? (isNull ? "null" : "an object")
        return Failure("expected \(expected), found \(found)", hint: hint)
    }
}
