import CardPressGeometry
import CardPressSupport

extension Stack {
    /// A stack is larger than its box by this many units at least before that is told.
    private static let toldOverflow = 0.01

    /// Nil if it fits.
    func overflowFailure(of arranged: Arranged) -> Failure? {
        let overflow = arranged.overflow
        var excesses: [String] = []
        if overflow.x >= Self.toldOverflow { excesses.append("\(overflow.x.short(2)) px too wide") }
        if overflow.y >= Self.toldOverflow { excesses.append("\(overflow.y.short(2)) px too high") }
        guard !excesses.isEmpty else { return nil }

        var cause = "the stack's elements are \(excesses.joined(separator: " and ")) for its box"
        var mends = ["enlarge it", "make one of its elements smaller"]
        if boxes.contains(where: \.hasText) {
            cause += ", and shrinking its texts is not enough"
            mends += ["shorten a text", "lower minFontSize"]
        }
        if !boxes.contains(where: { $0.grow > 0 }) { mends.append(#"give one "grow" so that it can shrink"#) }

        var hint = mends.dropLast().joined(separator: ", ") + ", or " + mends[mends.count - 1]
        if boxes.contains(where: { $0.element.source.kind == .group }) {
            hint += "; an image in a group shrinks with it only if it is stretched"
        }
        return Failure(.overflow, cause, hint: hint)
    }
}
