import CardPressModel
import CardPressSupport

extension JSON {
    /// Of the content, whatever its layout.
    package var digest: Digest { Digest(of: add) }

    /// One number for both the kind and the length, so that values that nest differently differ:
    /// 0 and up for a list, -1 for a plain value, and -2 and down for an object.
    private var shapeCode: Int {
        switch value {
        case .array(let items): items.count
        case .null, .bool, .number, .string: -1
        case .object(let members): -2 - members.count
        }
    }

    private func add(to digest: inout Digest.Builder) {
        digest.add(shapeCode)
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
