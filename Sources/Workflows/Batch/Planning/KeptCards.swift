import CardPressResolve

/// The first cards of a deck as planning resolved them, since it is worth some memory not to do that twice.
struct KeptCards: Sendable {
    /// They take some 10 MB.
    private static let usualElements = 4000
    /// Resolving is nearly all the work of an incremental run in which little has changed.
    private static let incrementalElements = 12_000
    /// A batch of cards is resolved before any is counted, so a large one is not held at all.
    private static let mostElementsOfCard = 200
    /// A card itself takes as much as this many elements.
    private static let elementsPerCard = 2

    /// By their places in the deck.
    private(set) var cards: [Int: ResolvedCard] = [:]
    /// How many more elements may be kept.
    private var room: Int

    init(isIncremental: Bool) {
        room = isIncremental ? Self.incrementalElements : Self.usualElements
    }

    static func mayKeep(_ card: ResolvedCard) -> Bool {
        size(of: card) <= mostElementsOfCard
    }

    mutating func keep(_ card: ResolvedCard, at place: Int) {
        guard room > 0 else { return }
        room -= Self.size(of: card)
        cards[place] = card
    }

    private static func size(of card: ResolvedCard) -> Int {
        card.faces.reduce(elementsPerCard) { $0 + $1.elementCount }
    }
}
