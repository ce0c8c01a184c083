import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One `<ul>` or `<ol>`, which gives its items their markers.
struct MarkupList {
    /// The bullets of browsers: a disc, a circle inside one list, and a square inside more.
    private static let bullets: [String] = ["•", "◦", "▪"]
    private static let starts: ClosedRange<Double> = 0...1e9

    /// The number of the list that it is nested in.
    let parent: Int?
    /// How many lists it is nested in.
    let depth: Int
    /// Nil for a list with bullets.
    var nextNumber: Int?

    /// From an `<ol>`'s `start`.
    static func firstNumber(of tag: MarkupToken.Tag) throws -> Int {
        try tag["start"].map { try JSON($0).asWholeNumber(in: starts) } ?? 1
    }

    mutating func nextMarker() -> String {
        guard let number = nextNumber else { return Self.bullets[min(depth, Self.bullets.count - 1)] }
        nextNumber = number + 1
        return "\(number)."
    }
}
