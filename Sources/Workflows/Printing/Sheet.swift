import CardPressBatch
import CardPressDrawing
import CardPressFormats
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

extension DeckJob where Picture == Void, Outcome == [String] {
    /// Makes a sheet of the whole deck, as `cardpress sheet` does, and gives the paths of its files. Cards that fail
    /// are left out of it.
    public static func sheet(_ kind: SheetKind, to path: String) -> Self {
        Self { deck, engine, options, report in
            try kind.make(of: deck, at: path, file: nil, engine: engine, options: options, report: report)
        }
    }
}

extension DeckJob where Picture == Void, Outcome == [UInt8] {
    /// The same for a PDF that is kept in memory.
    public static func pdf(_ printing: PrintOptions = PrintOptions()) -> Self {
        Self { deck, engine, options, report in
            let file = MemoryFile()
            _ = try SheetKind.pdf(printing).make(
                of: deck, at: "", file: file, engine: engine, options: options, report: report)
            return file.bytes
        }
    }
}

extension SheetKind {
    /// Returns the files written. A PDF goes to `file` if there is one.
    fileprivate func make<Outcome>(
        of whole: Deck, at path: String, file: MemoryFile?, engine: RenderEngine, options given: RenderOptions,
        report: (DeckEvent<Void, Outcome>) throws -> Void
    ) throws -> [String] {
        var options = given
        options.surface = surface
        let deck = whole.taking(sides: sides(among: whole.options.takenSides))
        let plan = try Plan(deck, engine: engine, options: options, writing: file == nil ? [output(at: path)] : [])
        try plan.requireNoConflicts()
        try plan.requireCards()

        func fill(_ empty: consuming some Sheet) throws -> [String] {
            var sheet = empty
            try report(plan.startEvent())
            for card in plan.draw(with: engine, lead: lead, sheet.draw) {
                try report(.card(card.with(pictures: card.pictures.mapValues { _ in })))
                if !card.pictures.isEmpty, card.copies > 0 { try sheet.add(card) }
            }
            // A cancelled run ends early, and a part of a deck must not be taken for the whole.
            try Cancellation.check()
            return try sheet.finish()
        }

        switch self {
        case .pdf(let printing):
            return try fill(
                PrintSheet(
                    path: path, file: file, options: printing, sides: whole.options.takenSides, plan: plan,
                    engine: engine, rendering: options))
        case .contact:
            return try fill(ContactSheet(path: path, plan: plan, engine: engine, options: options))
        case .tabletop(let name, let baseURL):
            let name = FilePath.safeName(name)
            return try fill(
                TabletopSheet(folder: path, name: name, baseURL: baseURL, plan: plan, engine: engine, options: options))
        }
    }

    private var lead: Plan.Lead {
        if case .pdf = self { .documents } else { .pictures }
    }

    private var surface: CardDrawing.Surface {
        if case .contact = self { .screen } else { .paper }
    }

    /// What is written if the sheet goes to `path`.
    private func output(at path: String) -> Output {
        if case .tabletop(let name, _) = self {
            let prefixes = ["-faces-", "-backs-", ".tts.json"].map { FilePath.safeName(name) + $0 }
            return Output("the sheet", .starting(with: prefixes), in: path, option: .output)
        }
        var output = Output("the sheet", file: path, option: .output)
        if case .pdf(let options) = self, let profile = options.cmykProfile { output.inputs = [profile] }
        return output
    }

    /// Those of the sides that it takes.
    private func sides(among wanted: [Side]) -> [Side] {
        switch self {
        case .pdf(let options) where options.pairsSides: Side.allCases
        case .pdf(let options) where options.leavesBacksOut && wanted.count > 1: [.front]
        case .tabletop: Side.allCases
        case .pdf, .contact: wanted
        }
    }
}

/// Something made of a whole deck. Cards are drawn on all cores and added in order.
protocol Sheet {
    associatedtype Picture: Sendable

    /// Draws a card in the form that the sheet needs. All threads share it.
    var draw: @Sendable (inout DeckCard) -> [Side: Picture] { get }
    /// The card has at least one picture and at least one copy.
    mutating func add(_ card: CardResult<Picture>) throws
    /// Returns the files written.
    mutating func finish() throws -> [String]
}

extension Failure {
    static let emptySheet: Failure = Failure(
        .noCards, "there is no card to put on the sheet",
        hint: "check the messages, the counts, \(OptionName.only) and \(OptionName.sides)")
}

/// The cards that have not yet filled a grid. Only cards of one size can share a grid.
struct WaitingCards<Card> {
    let haveSameSize: (Card, Card) -> Bool
    /// In the order of their first cards. None is empty.
    private(set) var groups: [[Card]] = []

    /// If the card fills its group, the group is taken out and returned.
    /// `capacity` says how many cards a group holds, going by its first.
    mutating func add(_ card: Card, capacity: (_ first: Card) throws -> Int) rethrows -> [Card]? {
        let index = groups.firstIndex { haveSameSize($0[0], card) } ?? groups.count
        if index == groups.count { groups.append([]) }
        groups[index].append(card)

        guard try groups[index].count == capacity(groups[index][0]) else { return nil }
        return groups.remove(at: index)
    }
}
