import CardPressBatch
import CardPressDrawing
import CardPressModel
import CardPressRendering
import CardPressSupport

/// What `cardpress sheet` can make of a whole deck.
@nonexhaustive public enum SheetKind: Sendable {
    /// A PDF to print and cut.
    case pdf(PrintOptions = PrintOptions())
    /// One picture of every card with its name. It is a PNG file, unless its name ends as a JPEG's or a WebP's does.
    case contact
    /// A folder with the files of a Tabletop Simulator deck, whose names start with `name`. `baseURL` is where the
    /// pictures will be hosted.
    case tabletop(name: String, baseURL: String? = nil)
}

extension SheetKind {
    /// What is written if the sheet goes to `path`.
    package func output(at path: String) -> Output {
        var destination = Destination.file(path)
        if case .tabletop(let name, _) = self {
            destination = .files(
                in: path, prefixes: ["-faces-", "-backs-", ".tts.json"].map { FilePath.safeName(name) + $0 })
        }
        var profiles: [String] = []
        if case .pdf(let options) = self, let profile = options.cmykProfile { profiles = [profile] }
        return Output("the sheet", at: destination, option: .output, reading: profiles)
    }

    /// Those of the sides that it can take.
    package func sides(among wanted: [Side]) -> [Side] {
        switch self {
        case .pdf(let options) where options.pairsSides: Side.allCases
        case .pdf(let options) where options.isOneSided && wanted.count > 1: [.front]
        case .tabletop: Side.allCases
        case .pdf, .contact: wanted
        }
    }

    /// Makes the folder that it goes in, and an empty sheet. A PDF goes to `file` if there is one.
    package func start(
        at path: String,
        file: (any ByteSink)? = nil,
        plan: Plan,
        engine: RenderEngine,
        options: inout RenderOptions
    ) throws -> any Sheet {
        switch self {
        case .pdf(let printing):
            try printing.requireAgreement()
            try printing.validate()
            options.surface = .paper
            return try PrintSheet(path: path, file: file, options: printing, plan: plan, engine: engine)
        case .contact:
            try Files.makeFolder(FilePath.folder(of: path))
            return try ContactSheet(path: path, plan: plan, engine: engine, options: options)
        case .tabletop(let name, let baseURL):
            options.surface = .paper
            return try TabletopSheet(
                folder: path, name: FilePath.safeName(name), baseURL: baseURL, plan: plan, engine: engine,
                options: options)
        }
    }
}

/// Something made of a whole deck. Cards are drawn on all cores and added in order.
package protocol Sheet {
    associatedtype Drawer: CardDrawer

    var drawer: Drawer { get }
    /// The card has at least one face and at least one copy.
    mutating func add(_ card: DrawnCard<Drawer.Picture>) throws
    /// Returns the files written.
    mutating func finish() throws -> [String]
}

extension Sheet {
    /// Returns the files written. A card that fails is left out.
    /// `each` hears of every card; if it throws, the run ends and nothing more is written.
    package mutating func make(
        from plan: Plan,
        options: RenderOptions,
        each: (CardSummary) throws -> Void
    ) throws -> [String] {
        for card in drawer.drawCards(of: plan, options: options) {
            try each(card.summary)
            if !card.faces.isEmpty, card.summary.copies > 0 { try add(card) }
        }
        // A cancelled run ends early, and a part of a deck must not be taken for the whole.
        try Cancellation.check()
        return try finish()
    }
}

extension Failure {
    static let emptySheet: Failure = Failure(
        .noCards, "there is no card to put on the sheet",
        hint: "check the messages, the counts, \(OptionName.only) and \(OptionName.sides)")
}

/// Draws cards in the form that one kind of sheet needs. It is apart from the sheet because all threads share it.
package protocol CardDrawer: Sendable {
    associatedtype Picture: Sendable

    /// The card's problems go into its summary.
    func draw(_ entry: DeckEntry, options: RenderOptions) -> DrawnCard<Picture>
}

extension CardDrawer {
    /// In the deck's order.
    func drawCards(of plan: Plan, options: RenderOptions) -> Pipeline<DrawnCard<Picture>> {
        plan.run(options: options, lead: .pictures) { entry, options in
            draw(entry, options: options)
        }
    }
}

/// A card of a deck, with a picture of each side that a sheet takes.
package struct DrawnCard<Picture: Sendable>: Sendable {
    struct Face: Sendable {
        let side: Side
        let picture: Picture
    }

    let summary: CardSummary
    /// The front comes before the back. There are none if the card has failed.
    let faces: [Face]

    /// An error that `paint` throws fails the card.
    init(_ prepared: consuming PreparedCard, paint: (PreparedCard.Face) throws -> Picture) {
        faces = prepared.draw { face in
            Face(side: face.side, picture: try paint(face))
        }
        summary = prepared.summary
    }
}

/// A card that can only share a grid with cards of its own size.
protocol GridCard {
    func hasSameSize(as other: Self) -> Bool
}

/// The cards that have not yet filled a grid, grouped by size.
struct WaitingCards<Card: GridCard> {
    /// In the order of their first cards. None is empty.
    private(set) var groups: [[Card]] = []

    /// If the card fills its group, the group is taken out and returned.
    /// `capacity` says how many cards a group holds, going by its first.
    mutating func add(_ card: Card, capacity: (_ first: Card) throws -> Int) rethrows -> [Card]? {
        let index = groups.firstIndex { $0[0].hasSameSize(as: card) } ?? groups.count
        if index == groups.count { groups.append([]) }
        groups[index].append(card)

        guard try groups[index].count == capacity(groups[index][0]) else { return nil }
        return groups.remove(at: index)
    }
}
