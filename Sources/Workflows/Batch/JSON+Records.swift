import CardPressModel
import CardPressSupport
import CardPressTextFormats

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension JSON {
    /// A program's value as a record. Messages give its `number` where they would give a line.
    init(record: some Encodable, number: Int) throws(CardError) {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        encoder.outputFormatting = .sortedKeys
        // Bytes are most likely a picture, and as a `data:` address they can be an element's image.
        encoder.dataEncodingStrategy = .custom { data, encoder in
            try ("data:;base64," + data.base64EncodedString()).encode(to: encoder)
        }

        do {
            let file = try TextFile(Blob(Array(encoder.encode(record))), path: "record")
            self = try JSONParser.parse(file).withNulls(of: record)
        } catch {
            throw CardError(
                .invalidData, "record \(number) cannot be encoded: \(error)", hint: "give it only what JSON can hold")
        }
        position = Position(line: Int32(clamping: number))
    }

    /// An encoder leaves out a property that is nil. A template would take it for a misspelt field, so it is put back.
    private func withNulls(of value: Any) -> JSON {
        let mirror = Mirror(reflecting: value)
        if mirror.displayStyle == .optional { return mirror.children.first.map { withNulls(of: $0.value) } ?? self }
        if let items, mirror.displayStyle == .collection, items.count == mirror.children.count {
            return JSON(zip(items, mirror.children).map { $0.withNulls(of: $1.value) })
        }
        guard var members else { return self }

        for case (let name?, let property) in mirror.children {
            if let place = members.firstIndex(where: { $0.key == name }) {
                members[place].value = members[place].value.withNulls(of: property)
            } else if case Optional<Any>.none = property {
                members.append(Member(name, JSON(.null)))
            }
        }
        return JSON(.object(members))
    }
}
