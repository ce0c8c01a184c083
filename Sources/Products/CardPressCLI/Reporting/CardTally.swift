import CardPress

/// Follows the events of any run: it counts the cards, and tells the console of their problems and of the progress.
struct CardTally {
    private(set) var done = 0
    private(set) var failed = 0
    /// Those that belong to no card.
    private(set) var runDiagnostics: [Diagnostic] = []
    /// The cards that have warnings and did not fail.
    private var warned = 0
    private var total = 0
    private var printFaults = PrintFaults()
    private let console: Console

    init(_ console: Console) {
        self.console = console
    }

    var isOK: Bool { failed == 0 }

    /// To follow a summary, as in ", 2 cards failed". It is empty if there were none.
    var troubles: String {
        var text = ""
        if failed > 0 { text += ", \(Toolkit.counted(failed, "card")) failed" }
        if warned > 0 { text += ", \(Toolkit.counted(warned, "card")) with warnings" }
        return text
    }

    /// It throws if the user has interrupted.
    mutating func tell<Picture, Outcome>(of event: DeckEvent<Picture, Outcome>) throws {
        if case .started(let cardCount, let diagnostics) = event {
            total = cardCount
            runDiagnostics = diagnostics
            console.hasStartedWork = true
            console.report(diagnostics.filter { $0.severity == .error } + diagnostics.filter { $0.severity != .error })
        }
        if case .card(let card) = event { try add(card) }
        if case .deleted(let name) = event { console.say("\(name): deleted") }
    }

    private mutating func add<Picture>(_ card: CardResult<Picture>) throws {
        try Interrupt.check()
        done += 1
        if card.hasFailed {
            failed += 1
        } else if !card.diagnostics.isEmpty {
            warned += 1
        }

        console.report(printFaults.take(from: card.diagnostics))
        if done == total { console.report(printFaults.diagnostics) }
        console.showProgress(done: done, of: total)
    }
}

/// Gathers what `check --print` finds, so that one cause on many cards is told once.
private struct PrintFaults {
    /// The first card's message, and the other cards that have its cause.
    private struct Group {
        let first: Diagnostic
        var otherNames: [String] = []
        var otherCount = 0
        /// A card counts once, however many of its elements have the fault.
        var lastCard: Int
    }

    private enum Cause: Hashable {
        /// One element of a template, whose figure may differ from card to card.
        case element(DiagnosticCode, Diagnostic.Location?, usedAt: [Diagnostic.Location]?)
        /// The same words about cards that are files of their own.
        case message(String)
    }

    private static let codes: Set<DiagnosticCode> = [
        .smallText, .nearTrim, .lowResolution, .shortOfBleed, .coveredText,
    ]
    private static let mostNamesTold = 5

    private var groups: [Group] = []
    private var groupOfCause: [Cause: Int] = [:]
    private var cardNumber = 0

    /// One for each cause, in the order in which they were met.
    var diagnostics: [Diagnostic] {
        groups.map { group in
            guard group.otherCount > 0 else { return group.first }
            let names = group.otherNames + (group.otherCount > group.otherNames.count ? ["…"] : [])
            var diagnostic = group.first
            diagnostic.message +=
                " (also on \(Toolkit.counted(group.otherCount, "other card")): \(names.joined(separator: ", ")))"
            return diagnostic
        }
    }

    /// Keeps those of one card's problems that are faults of print, and returns the others.
    mutating func take(from diagnostics: [Diagnostic]) -> [Diagnostic] {
        cardNumber += 1
        for diagnostic in diagnostics where Self.codes.contains(diagnostic.code) {
            add(diagnostic)
        }
        return diagnostics.filter { !Self.codes.contains($0.code) }
    }

    private mutating func add(_ diagnostic: Diagnostic) {
        let causes = Self.causes(of: diagnostic)
        guard let place = causes.compactMap({ groupOfCause[$0] }).first else {
            for cause in causes {
                groupOfCause[cause] = groups.count
            }
            groups.append(Group(first: diagnostic, lastCard: cardNumber))
            return
        }

        guard groups[place].lastCard != cardNumber else { return }
        groups[place].lastCard = cardNumber
        groups[place].otherCount += 1
        if groups[place].otherCount <= Self.mostNamesTold { groups[place].otherNames.append(diagnostic.card ?? "") }
    }

    /// Each coarse picture is a cause of its own, whichever element shows it.
    private static func causes(of diagnostic: Diagnostic) -> [Cause] {
        let place = diagnostic.templateLocation ?? diagnostic.location
        let element = Cause.element(diagnostic.code, place, usedAt: diagnostic.usedAt)
        return [.message(diagnostic.message)] + (diagnostic.code == .lowResolution ? [] : [element])
    }
}
