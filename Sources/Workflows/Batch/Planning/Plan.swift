import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport

/// The first pass over a deck, before anything is written. It resolves every card, those of other shards too, to learn
/// which ones this run takes and whether writing them is safe. Only a card whose text may continue is laid out. One that
/// `--only` leaves out is just skimmed, unless a file is at stake that it might name.
package struct Plan: Sendable {
    /// How many cards each worker may run ahead of the reader of the results.
    package enum Lead: Int, Sendable {
        /// For results that hold pictures or scenes.
        case pictures = 2
        /// For results that are mostly small and quick, and that the reader has work with.
        case documents = 8
        /// For results that only say what was done.
        case summaries = 64
    }

    /// The first cards stay resolved, so that a usual deck is resolved once. So many elements take some 10 MB.
    private static let mostKeptElements = 4000
    /// Both within its lead and in the whole deck, so that no worker waits for another's batch.
    private static let leastBatchesPerWorker = 4

    package let selection: Deck.Options
    /// Of the cards that this run takes.
    package private(set) var cardCount: Int = 0
    package private(set) var pictureCount: Int = 0
    /// All that keeps the plan from being carried out: outputs that share a name, and the `obstacles`.
    package private(set) var conflicts: [Diagnostic] = []
    /// Of what an output would replace and must not: an input, another output, or a stranger's file.
    private(set) var obstacles: [Diagnostic] = []
    private let deck: OpenDeck
    private let options: RenderOptions
    /// For each record of the deck. One that is known from an earlier round is taken, but not drawn.
    private var isDrawn: [Bool] = []
    private var drawnCount = 0
    /// By their places in the deck.
    private var kept: [Int: ResolvedCard] = [:]
    private var keptElements = 0
    /// How many cards each record gives whose text may continue, by its place in the deck.
    private var continuedCounts: [Int: Int] = [:]
    /// The number of selected cards, counting those that other shards take.
    private var selectedCount = 0
    private var outputNames = OutputNames()
    private var hasClaimedSharedBack = false
    /// The names of the inputs that lie in the folder of the pictures.
    private var inputsAmongPictures: Set<String> = []
    /// The records that are taken, if there is a `memory`.
    private(set) var slots: [CardMemory.Slot] = []

    /// Without `outputs`, no conflicts are looked for. If there is a picture for each card, those come first.
    package init(
        _ given: Deck, engine: RenderEngine, options: RenderOptions, writing outputs: [Output] = [],
        memory: CardMemory? = nil
    ) throws {
        deck = try given.open(for: options)
        selection = given.options
        self.options = options
        var inputGuard = InputGuard(outputs)
        inputGuard.protect(deck.paths + options.fonts + outputs.flatMap(\.inputs))

        func plan(_ entry: DeckEntry) -> PlannedCard { PlannedCard(entry, engine: engine, options: options) }
        var hasSkimmed = false
        if let memory {
            let slots = Threads.mapInBatches(deck.entries(), jobs: options.jobs) { entry in
                memory.slot(for: entry) { plan(entry) }
            }
            for slot in slots {
                try add(slot.plan, in: slot, for: outputs, guarding: &inputGuard)
            }
        } else {
            let cards = Threads.mapInBatches(deck.entries(), jobs: options.jobs) { entry in
                PlannedCard(skimming: entry, leftOutOf: given.options) ?? plan(entry)
            }
            for card in cards {
                try add(card, in: nil, for: outputs, guarding: &inputGuard)
                hasSkimmed = hasSkimmed || card.isSkimmed
            }
        }
        if hasSkimmed, outputs.contains(where: outputNames.hasFileAtStake) {
            for files in Threads.mapInBatches(deck.entries(), jobs: options.jobs, { $0.pending.resolve().files }) {
                try Cancellation.check()
                inputGuard.protect(files.map(\.path))
            }
        }

        obstacles = inputGuard.conflicts(with: outputNames) + Output.collisions(among: outputs)
        // An input is a stranger's file too, and is told of once.
        if obstacles.isEmpty {
            obstacles = StrangerGuard(cardFolders: deck.cardFolders, pictures: outputNames).conflicts(with: outputs)
        }
        conflicts += obstacles
        inputsAmongPictures = inputGuard.inputsAtFirstOutput

        // These belong to no card, so it is the run that they fail.
        if options.isStrict, !warnings.isEmpty { throw CardError(options.reported(warnings, card: nil)) }
    }

    /// Of the run as a whole.
    package var warnings: [Diagnostic] { deck.warningsOfUnusedSettings }

    /// Only a shard may have nothing to do, since there may be more shards than cards.
    package var mayBeEmpty: Bool { selectedCount > 0 && selection.shard != nil }

    /// What to say when there is nothing to do.
    package var noCards: Failure {
        guard selection.only.isEmpty else {
            return Failure(
                .noCards, "no card matches \(OptionName.only.set(to: selection.only.joined(separator: ", ")))",
                hint: "\(OptionName.measure) lists names and tags")
        }
        guard !deck.givenPaths.isEmpty else {
            return Failure(.noCards, "there are no cards in the deck", hint: "give it a card or a record")
        }
        return Failure(
            .noCards, "there are no cards in \(deck.givenPaths.joined(separator: ", "))",
            hint: "a folder stands for its .json, .jsonl and .rwcard files; name a table itself")
    }

    /// Throws unless it is safe to write.
    package func requireNoConflicts() throws(CardError) {
        if !conflicts.isEmpty { throw CardError(conflicts) }
    }

    /// Doing nothing must not read as a success, so this throws unless some card is selected, in whichever shard.
    package func requireCards() throws(Failure) {
        if selectedCount == 0 { throw noCards }
    }

    /// Whether one of the deck's card files lies in that folder.
    func hasCardFile(in folder: String) -> Bool { deck.cardFolders.contains(FilePath.resolved(folder)) }

    /// The names in the pictures' folder that no card of the deck, selected or not, either draws or reads.
    package func unusedNames(in folder: String) -> [String] {
        outputNames.unclaimed(among: (try? Files.list(folder)) ?? []).filter { !inputsAmongPictures.contains($0) }
    }

    package func startEvent<Picture, Outcome>() -> DeckEvent<Picture, Outcome> {
        let diagnostics = (warnings + conflicts).map { $0.respelled(as: options.optionNames) }
        return .started(cardCount: cardCount, diagnostics: diagnostics)
    }

    /// Does `work` for each card taken, on all the threads, and gives the results in the deck's order. With fewer
    /// cards than threads, each card may use several. Without `sides`, those of the selection are taken.
    /// `layingOut` does that first, which is quicker for a batch of cards than for each in its `work`.
    package func draw<Picture>(
        with engine: RenderEngine,
        sides: [Side]? = nil,
        lead: Lead,
        layingOut laysOut: Bool = false,
        _ work: @escaping @Sendable (inout DeckCard) -> [Side: Picture]
    ) -> Pipeline<CardResult<Picture>> {
        let sides = sides ?? selection.takenSides
        let workers = max(1, min(options.jobs, drawnCount))
        var cardOptions = options
        cardOptions.jobs = options.jobs / workers

        let entries = deck.entries()
        var places = 0..<(isDrawn.lastIndex(of: true).map { $0 + 1 } ?? 0)
        func nextDrawn() -> (entry: DeckEntry, place: Int)? {
            while let place = places.popFirst(), let entry = entries.next() {
                if isDrawn[place] { return (entry, place) }
            }
            return nil
        }

        var last: DeckEntry?
        func next() -> DeckEntry? {
            if let continued = last?.continued, continued.index + 1 < continued.count {
                last?.continued?.index += 1
                return last
            }
            guard case (var entry, let place)? = nextDrawn() else { return nil }
            if let card = kept[place] { entry.pending.resolvePart = { _ in card } }
            if let count = continuedCounts[place] {
                let continuation = Continuation(pending: entry.pending, engine: engine, options: options)
                entry.continued = (Lazy { continuation.cards() }, 0, count)
            }
            last = entry
            return entry
        }

        let stepped = SteppedWork(
            batchSize: min(lead.rawValue, drawnCount / workers) / Self.leastBatchesPerWorker,
            start: { DeckCard($0, sides: sides, engine: engine, options: cardOptions) },
            prepare: { if laysOut { $0.layOut() } },
            finish: { card in
                let pictures = work(&card)
                return card.result.with(pictures: pictures)
            })
        return Pipeline(jobs: workers, lead: lead.rawValue * workers, source: next, work: stepped)
    }

    private mutating func add(
        _ card: PlannedCard, in slot: CardMemory.Slot?, for outputs: [Output], guarding inputs: inout InputGuard
    ) throws {
        try Cancellation.check()
        let isSelected = select(card, in: slot)
        inputs.protect(card.paths)
        if case .pictures(let suffix) = outputs.first?.files {
            claimNames(of: card, suffix: suffix, isSelected: isSelected)
        }
    }

    /// Counts the card, and says whether it is selected in some shard.
    private mutating func select(_ card: PlannedCard, in slot: CardMemory.Slot?) -> Bool {
        // A file that cannot be read may hold any card, so it is always reported.
        let isUnreadableFile = card.pictures.isEmpty && card.number == nil
        let place = isDrawn.count
        let number = card.number ?? place + 1
        let isSelected = isUnreadableFile || selection.admits(names: card.names, tags: card.tags, number: number)
        let isTaken = isSelected && selection.isInShard(selectedCount)

        isDrawn.append(isTaken && slot?.known == nil)
        if isSelected { selectedCount += 1 }
        guard isTaken else { return isSelected }

        cardCount += card.cardCount
        pictureCount += card.pictures.map(\.side).count(where: selection.sides.contains)
        continuedCounts[place] = card.continuedCount
        if isDrawn[place] { drawnCount += card.cardCount }
        if let resolved = card.resolved, keptElements < Self.mostKeptElements {
            kept[place] = resolved
            keptElements += resolved.weight
        }
        if let slot { slots.append(slot) }
        return true
    }

    private mutating func claimNames(of card: PlannedCard, suffix: String, isSelected: Bool) {
        for (name, side) in card.pictures {
            let file = selection.pictureName(of: side, ofCard: name) + "." + suffix
            let isWritten = isSelected && selection.sides.contains(side)
            if selection.isShared(side) {
                guard isWritten, !hasClaimedSharedBack else { continue }
                hasClaimedSharedBack = true
            }
            guard let rival = outputNames.claim(file, for: card.location, isWritten: isWritten) else { continue }

            let hint =
                card.number == nil
                ? "rename one of the files, or render them into different folders"
                : #"give each card its own name, as in "{{name}}-{{@index}}""#
            let message = "this card and the one at \(rival) would both be written to \(file)"
            conflicts.append(Diagnostic(.error, .nameConflict, message, hint: hint, at: card.location))
        }
    }
}
