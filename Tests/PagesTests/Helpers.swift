import CardPressModel
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

extension TemporaryFolder {
    /// What a page or a script gives to `update` in its last call.
    func pageData(_ name: String) throws -> JSON {
        let text = try text(name)
        let start = try #require(text.ranges(of: "update({").last).upperBound
        let end = try #require(text.ranges(of: ");").last).lowerBound
        return try JSON(parsing: ("{" + text[start..<end]).utf8)
    }
}

extension JSON {
    /// The texts of a list.
    var texts: [String]? { items?.compactMap(\.text) }
}
