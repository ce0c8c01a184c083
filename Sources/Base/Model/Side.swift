/// Which side of a card.
public enum Side: String, Sendable, CaseIterable {
    /// The card itself.
    case front
    /// Its `back`.
    case back
}
