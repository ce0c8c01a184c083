import CardPressTestSupport
import CardPressTextFormats

extension TemporaryFolder {
    /// What a page or a script gives to `update` in its last call.
    package func pageData(_ name: String) throws -> JSON {
        let call = try text(name).split(separator: "update({").last ?? ""
        let end = call.ranges(of: ");").last?.lowerBound ?? call.endIndex
        return try JSON(parsing: ("{" + call[..<end]).utf8)
    }
}

extension JSON {
    /// The texts of a list.
    package var texts: [String]? { items?.compactMap(\.text) }
}
