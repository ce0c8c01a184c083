import Geometry
import Support

extension Stack.Arranged {
    /// A stack is larger than its box by this many units at least before that is told.
    private static let toldOverflow = 0.01

    /// Nil if it fits.
    func overflowFailure(hasText: Bool) -> Failure? {
        var excesses: [String] = []
        if overflow.x >= Self.toldOverflow { excesses.append("\(overflow.x.short(2)) px too wide") }
        if overflow.y >= Self.toldOverflow { excesses.append("\(overflow.y.short(2)) px too high") }
        guard !excesses.isEmpty else { return nil }

        let despite = hasText ? ", and shrinking its texts is not enough" : ""
        return Failure(
            .overflow, "the stack's elements are \(excesses.joined(separator: " and ")) for its box\(despite)",
            hint: #"enlarge it, make one of its elements smaller, or give one "grow" so that it can shrink; "#
                + "an image in a group shrinks with it only if it is stretched")
    }
}
