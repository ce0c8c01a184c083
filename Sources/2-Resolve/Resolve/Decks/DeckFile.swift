import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One input, opened: a card, a list of cards, a template with its data, or flashcards.
package struct DeckFile: Sendable {
    /// The files that are parts of its cards, and so may not be cards themselves.
    package struct Parts: Sendable {
        package var backs: Set<String> = []
        package var includes: Set<String> = []
        /// Those of its `data`, its joins and its lookups.
        package var data: Set<String> = []

        fileprivate mutating func add(from card: ResolvedCard) {
            for file in card.files {
                if file.kind == .back { backs.insert(file.path) }
                if file.kind == .include { includes.insert(file.path) }
                if file.kind == .data { data.insert(file.path) }
            }
        }
    }

    /// Problems of the file as a whole.
    package private(set) var diagnostics: [Diagnostic] = []
    /// Goes through the cards from the start.
    package private(set) var pendingCards: @Sendable () -> AnyIterator<PendingCard> = { AnyIterator { nil } }
    /// Whether it is one card, which is cheap to open again.
    package private(set) var isSingleCard: Bool = false
    /// Those that are known before any card is resolved.
    package private(set) var knownParts: Parts = Parts()
    /// How many cards must be resolved to know all of them.
    private var cardsWithOwnParts = 0

    package init(refusing failure: Failure) {
        diagnostics = [Diagnostic(failure)]
    }

    /// `name` may be `deck.xlsx#Sheet`. `content` stands in for the file's own.
    package init(_ name: String, content: Blob? = nil, options: ReadingOptions, files: FileSource) {
        let name = DataFileName(name)
        let input = Input(path: name.path, options: options, files: files)
        do {
            let blob = try content ?? files.openInput(name.path).blob()
            if Records.isJSON(blob, path: name.path) {
                try openJSON(blob, input)
            } else if Records.isYAML(name.path) {
                let wanted = Flashcards.wantedNames(options)
                try openFlashcards(
                    Records(blob, path: input.shownPath, sheet: nil, options: options.table, wanted: wanted), input)
            } else {
                let wanted = Flashcards.wantedNames(options)
                let table = try Table(
                    blob, path: input.shownPath, sheet: name.sheet, options: options.table, wanted: wanted)
                try openFlashcards(Records(table), input)
            }
        } catch {
            diagnostics += Diagnostic.all(in: error, at: Diagnostic.Location(file: input.shownPath))
        }
    }

    /// A template that has been parsed already, with its records.
    package init(template: JSON, origin: Origin, records: [JSON], options: ReadingOptions, files: FileSource) {
        let resolver = CardResolver(files: files, options: options)
        do {
            let card = resolver.compose(template, origin: origin)
            guard card.errors.isEmpty else { throw CardError(card.errors) }
            let joins = try JoinRule.all(of: card, context: resolver.contextOfPaths(in: card))
            let deck = try TemplateDeck(
                card, data: .values(records), joining: joins, options: options, resolver: resolver)
            pendingCards = deck.pendingCards
        } catch {
            diagnostics = Diagnostic.all(in: error)
        }
    }

    /// This may take a pass over all the cards.
    package func parts() -> Parts {
        pendingCards().prefix(cardsWithOwnParts).reduce(into: knownParts) { $0.add(from: $1.resolve()) }
    }
}

extension DeckFile {
    /// What every step of opening needs to know.
    private struct Input {
        let path: String
        let options: ReadingOptions
        let files: FileSource
        let origin: Origin
        let resolver: CardResolver

        init(path: String, options: ReadingOptions, files: FileSource) {
            self.path = path
            self.options = options
            self.files = files
            origin = Origin(file: path)
            resolver = CardResolver(files: files, options: options)
        }

        var shownPath: String { origin.file ?? path }
    }

    private mutating func openJSON(_ blob: Blob, _ input: Input) throws {
        let file = try Self.flashcardText(of: blob, input) ?? TextFile(blob, path: input.shownPath)
        let list = try JSONList(file, isLines: Records.isLines(input.path))
        diagnostics = list.otherMembers.compactMap { Self.problem(besideCards: $0, input) }

        if case .single(let json) = list.shape {
            return try openCardOrTemplate(json, input)
        }
        if Flashcards.recognises(list, options: input.options) {
            try openFlashcards(Records(list, path: input.shownPath), input)
        } else if !diagnostics.hasErrors {
            try openList(list, input)
        }
    }

    /// The encoding that the user names is that of data. So it holds for flashcards, but not for cards and templates.
    private static func flashcardText(of blob: Blob, _ input: Input) -> TextFile? {
        guard let encoding = input.options.table.encoding,
            let file = try? TextFile(blob, path: input.shownPath, encoding: encoding),
            let list = try? JSONList(file, isLines: Records.isLines(input.path))
        else { return nil }
        return Flashcards.recognises(list, options: input.options) ? file : nil
    }

    private static func problem(besideCards member: JSON.Member, _ input: Input) -> Diagnostic? {
        let cause = #"a deck cannot have this \#(member.key.quoted) beside "cards""#
        switch member.key {
        case Card.keys.schema.name:
            return nil
        case Card.keys.version.name:
            guard member.value.text != String(CardReader.version) else { return nil }
            return input.origin.diagnostic(
                .error, Failure(.invalidValue, cause, hint: "update cardpress"), at: member.position)
        default:
            let failure = Failure(.ignoredKey, cause, hint: "set it on each card, or use a template")
            return input.origin.diagnostic(.warning, failure, at: member.position)
        }
    }

    private mutating func openFlashcards(_ records: Records, _ input: Input) throws {
        let flashcards = try Flashcards(
            records, folder: input.origin.folder, options: input.options, files: input.files)
        pendingCards = flashcards.pendingCards
    }

    private mutating func openList(_ list: JSONList, _ input: Input) throws {
        guard input.options.data == nil else {
            throw Failure(
                .invalidOption, "\(OptionName.data) needs a template, and this is a list of cards",
                hint: "give one card with {{fields}}")
        }
        pendingCards = { input.resolver.pendingCards(in: list, from: input.origin) }
        cardsWithOwnParts = .max
    }

    private mutating func openCardOrTemplate(_ json: JSON, _ input: Input) throws {
        let card = input.resolver.compose(json, origin: input.origin)
        noteParts(of: card)
        guard card.errors.isEmpty else { throw CardError(card.errors) }

        let context = input.resolver.contextOfPaths(in: card)
        noteLookups(of: card, context: context)
        guard CardReader.looksLikeCard(json),
            let data = try TemplateDeck.Data(of: card, options: input.options, context: context)
        else {
            let pending = input.resolver.pendingCard(of: json, from: input.origin, number: nil)
            pendingCards = { AnyIterator(CollectionOfOne(pending).makeIterator()) }
            isSingleCard = true
            return
        }

        knownParts.data.formUnion(data.paths(in: input.files))
        let joins = try JoinRule.all(of: card, context: context)
        knownParts.data.formUnion(joins.flatMap { $0.file.paths(in: input.files) })
        let deck = try TemplateDeck(card, data: data, joining: joins, options: input.options, resolver: input.resolver)
        pendingCards = deck.pendingCards
    }

    private mutating func noteLookups(of card: ComposedCard, context: RecordContext) {
        for lookup in card.json[Card.keys.lookups]?.members ?? [] where lookup.value.string != nil {
            // What is wrong with the name is told with the cards.
            let file = try? NamedData(lookup.value, in: card.origin, context: context)
            knownParts.data.formUnion(file?.paths(in: context.files) ?? [])
        }
    }

    private mutating func noteParts(of card: ComposedCard) {
        knownParts.includes = Set(card.includedPaths)
        guard let back = card.json.value(readAs: Card.keys.back), let name = back.string?.trimmed else { return }

        // Only a card shows what its back's file includes.
        cardsWithOwnParts = name.hasPlaceholder ? .max : 1
        if !name.hasPlaceholder { knownParts.backs = [card.path(name, namedBy: back)] }
    }
}

extension FileSource {
    private static let cardSuffixes: Set<String> = ["json", "jsonl", "rwcard"]

    /// The files that a folder stands for as an input. A link that leads nowhere is kept, so that it is reported.
    package func cardPaths(in folder: String) throws(CardError) -> [String] {
        do {
            return try paths(in: folder).filter { path in
                Self.cardSuffixes.contains(FilePath.suffix(of: path)) && FileStamp(path)?.isRegular != false
            }
        } catch {
            throw CardError([Diagnostic(error)])
        }
    }
}
