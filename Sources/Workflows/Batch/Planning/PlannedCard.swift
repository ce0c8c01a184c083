import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport

/// What planning keeps of a record's cards.
struct PlannedCard: Sendable {
    private static let mostElementsHeld = 200

    var location: Diagnostic.Location
    /// Its place in a deck file; nil when it has a file to itself.
    var number: Int?
    /// The names that `--only` knows it by.
    private(set) var names: [String] = []
    private(set) var tags: [String] = []
    /// False if its pictures are called after its number.
    private(set) var hasName = true
    /// Each with the name of its card. There are none if it cannot be read or is skipped.
    private(set) var pictures: [(name: String, side: Side)] = []
    /// The number of cards that it gives. Nil unless its text may continue.
    private(set) var continuedCount: Int?
    /// Every file that it names, unless it `isSkimmed`.
    private(set) var paths: [String] = []
    private(set) var hasFontFolder = false
    /// Whether only its heading has been read.
    private(set) var isSkimmed = false
    /// For the plan to keep. A batch of cards is resolved before any is counted, so a large one is not held at all.
    var resolved: ResolvedCard?

    var cardCount: Int { continuedCount ?? 1 }

    init(_ entry: DeckEntry, engine: RenderEngine, options: RenderOptions) {
        let resolved = entry.pending.resolve()
        location = entry.pending.location
        number = entry.pending.number
        guard resolved.front?.canContinue == true else {
            add(resolved, of: entry, named: resolved.front?.card, continuedTo: 0)
            if resolved.weight <= Self.mostElementsHeld { self.resolved = resolved }
            return
        }

        let cards = Continuation(pending: entry.pending, engine: engine, options: options).cards()
        continuedCount = cards.count
        for (index, card) in cards.enumerated() {
            add(card.resolved, of: entry, named: cards[0].resolved.front?.card, continuedTo: index)
        }
    }

    /// Nil unless the card's heading shows that `selection` leaves it out.
    init?(skimming entry: DeckEntry, leftOutOf selection: Deck.Options) {
        guard !selection.only.isEmpty, let number = entry.pending.number, let heading = entry.pending.heading() else {
            return nil
        }
        location = entry.pending.location
        self.number = number
        isSkimmed = true
        add(sides: heading.back == nil ? [.front] : Side.allCases, of: entry, named: heading, continuedTo: 0)
        if selection.admits(names: names, tags: tags, number: number) { return nil }
    }

    /// `first` is the front of the record's first card.
    private mutating func add(_ card: ResolvedCard, of entry: DeckEntry, named first: Card?, continuedTo index: Int) {
        add(sides: Side.allCases.filter { card[$0] != nil }, of: entry, named: first, continuedTo: index)
        for file in card.files {
            paths.append(file.path)
            if file.kind == .font, !FontFile.isNamed(by: file.path) { hasFontFolder = true }
        }
    }

    private mutating func add(sides: [Side], of entry: DeckEntry, named first: Card?, continuedTo index: Int) {
        let name = entry.outputName(for: first, continuedTo: index)
        names.append(name)
        if let title = first?.name { names.append(title) }
        hasName = first?.name?.trimmed.isEmpty == false
        tags = first?.tags ?? []
        pictures += sides.map { (name, $0) }
    }
}

extension ResolvedCard {
    /// Roughly its memory, in elements. A card itself takes as much as two.
    var weight: Int { 2 + (front?.elementCount ?? 0) + (back?.elementCount ?? 0) }
}
