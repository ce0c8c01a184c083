import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// Records with a prompt and an answer, drawn in the built-in design.
struct Flashcards: Sendable {
    private let records: Records
    private let front: TemplateText
    private let back: TemplateText
    private let tagField: String
    /// Those that an Anki export gives to every note.
    private let sharedTags: [String]
    /// Counting takes a pass over the file, so this is 0 unless a side asks for it.
    private let total: Int
    /// Whether the fields hold Anki's HTML.
    private let isHTML: Bool
    /// Of what its cards have from the file as a whole.
    private let digest: Digest
    private let folder: String
    private let files: FileSource
    private let resolver: CardResolver

    init(_ source: Records, folder: String, options: ReadingOptions, files: FileSource) throws {
        let columns = FlashcardColumns(source, options: options)
        let sides = try columns.sides()
        records = columns.records
        tagField = columns.tagField
        sharedTags = Self.tags(in: source.table?.anki?.tags ?? "")
        isHTML = source.table?.anki?.isHTML ?? false
        front = try Self.template(of: sides.front, isRaw: isHTML)
        back = try Self.template(of: sides.back, isRaw: isHTML)

        let used = front.fieldNames + back.fieldNames
        resolver = CardResolver(files: files, options: options)
        resolver.noteUse(of: Set(used))
        for name in used where resolver.context.settings.binding(of: name) == nil {
            if let problem = records.problem(withField: name) { throw problem }
        }
        total = RecordContext.isTotal(among: used) ? records.count : 0

        digest = Digest(combining: sides.front, sides.back, records.fieldNames, tagField, sharedTags, total, isHTML)
        self.folder = folder
        self.files = files
    }

    /// The names that help to find a table's header.
    static func wantedNames(_ options: ReadingOptions) -> Set<String> {
        let given = [options.front, options.back].compactMap { side in
            side.flatMap { try? template(of: $0, isRaw: false) }
        }
        let usual = given.count == 2 ? [] : FlashcardColumns.usualPairs.flatMap { [$0.front, $0.back] }
        return Set(given.flatMap(\.fieldNames) + usual)
    }

    /// Whether a JSON list holds flashcards, and not cards.
    static func recognises(_ list: JSONList, options: ReadingOptions) -> Bool {
        let first = list.values().lazy.compactMap { try? $0.get() }.first
        guard let first, !CardReader.looksLikeCard(first) else { return false }
        // A `back` alone is no sign, since a card may have one too.
        let names = FlashcardColumns.usualPairs.flatMap { [$0.front, $0.back] }.filter { $0 != Card.keys.back.name }
        return options.front != nil || names.contains { first[$0] != nil }
    }

    /// A record gives one card, or one for each number among its cloze deletions.
    func pendingCards() -> AnyIterator<PendingCard> {
        let records = records.all()
        var record: Record?
        var clozeNumbers: ArraySlice<Int> = []
        var count = 0
        return AnyIterator {
            if clozeNumbers.isEmpty {
                record = records.next()
                clozeNumbers = record.flatMap(cloze(of:))?.numbers[...] ?? []
            }
            guard let record else { return nil }

            count += 1
            let clozeNumber = clozeNumbers.popFirst()
            return pendingCard(of: record, clozeNumber: clozeNumber, number: count)
        }
    }

    private func pendingCard(of record: Record, clozeNumber: Int?, number: Int) -> PendingCard {
        var card = PendingCard(location: record.location, number: number) { _ in
            resolve(record, clozeNumber: clozeNumber, number: number)
        }
        card.fingerprint = {
            let content = Digest(combining: digest, record.digest, record.number, clozeNumber ?? -1, number)
            return PendingCard.Fingerprint(content: content, places: { record.digestOfPlaces })
        }
        return card
    }

    /// `side` is a template already, or the name of a column.
    private static func template(of side: String, isRaw: Bool) throws -> TemplateText {
        if side.hasPlaceholder { return try TemplateText(side, lookups: NameIndex()) }
        return try TemplateText(isRaw ? "{{{\(side)}}}" : "{{\(side)}}", lookups: NameIndex())
    }

    /// The front is filled in only if some cell has braces.
    private func cloze(of record: Record) -> Cloze? {
        guard !record.problems.hasErrors, record.fields.hasPlaceholder else { return nil }

        var context = context(for: record)
        return (try? text(of: front, context: &context)).flatMap(Cloze.init)
    }

    private func context(for record: Record) -> RecordContext {
        var context = resolver.context
        context.record = record
        context.total = total
        return context
    }

    /// `number` is the card's place in the deck.
    private func resolve(_ record: Record, clozeNumber: Int?, number: Int) -> ResolvedCard {
        guard !record.problems.hasErrors else { return ResolvedCard(problems: record.problems) }
        var context = context(for: record)
        context.warnings = record.problems
        let sides: FlashcardColumns.Pair
        do {
            sides = try texts(clozeNumber: clozeNumber, context: &context)
        } catch {
            return ResolvedCard(problems: [Diagnostic(error, at: record.location)])
        }

        var prompt = face(showing: sides.front)
        var answer = face(showing: sides.back)
        prompt.fields = fields(of: front, in: prompt, context: context)
        answer.fields = fields(of: back, in: answer, context: context)
        for omission in prompt.omissions.union(answer.omissions).sorted() {
            let lack = Failure(
                lack: .leftOut, "the note has \(omission), which cannot be drawn",
                hint: "put plain text or a picture in its place, or delete the note")
            context.warnings.append(Diagnostic(lack, severity: .warning, at: record.location))
        }
        if prompt.isBlank || answer.isBlank {
            let side: Side = prompt.isBlank ? .front : .back
            let message = "the \(side.rawValue) is blank, so card \(number) is skipped"
            let warning = Diagnostic(
                .warning, .doubtfulData, message, hint: "fill it in or delete the row", at: record.location)
            return ResolvedCard(problems: context.warnings + [warning])
        }

        var origin = Origin()
        origin.folder = folder
        origin.row = record.location
        var card = Card(prompt: prompt, answer: answer, origin: origin)
        card.tags = tags(of: record)
        return resolver.resolve(ReadFace(card: card, diagnostics: context.warnings), of: nil, context: context)
    }

    /// The back of a cloze card has the whole text, and below it what the note adds.
    private func texts(clozeNumber: Int?, context: inout RecordContext) throws -> FlashcardColumns.Pair {
        let frontText = try text(of: front, context: &context)
        var backText = try text(of: back, context: &context)
        if isHTML { backText = AnkiHTML.answer(in: backText, to: frontText) }
        let shownBack = Cloze(backText)?.answer
        guard let clozeNumber, let cloze = Cloze(frontText) else {
            return FlashcardColumns.Pair(front: frontText, back: shownBack ?? backText)
        }

        let lineBreak = isHTML ? "<div>" : "\n"
        return FlashcardColumns.Pair(
            front: cloze.prompt(ofCard: clozeNumber), back: shownBack ?? cloze.answer + lineBreak + backText)
    }

    /// A field of HTML is HTML in two braces too.
    private var escaping: TemplateText.Escaping { isHTML ? .nothing : .values }

    private func text(of side: TemplateText, context: inout RecordContext) throws -> String {
        try side.fill(&context, usage: .words, escaping: escaping).value.asText()
    }

    private func face(showing text: String) -> FlashcardFace {
        if isHTML { return FlashcardFace(html: text, folder: folder, files: files) }
        var face = FlashcardFace(markup: text)
        if records.table?.anki != nil { face.omissions = AnkiHTML.omissions(inProse: text) }
        return face
    }

    /// None once a cloze deletion or Anki's HTML has rewritten what the template gave.
    private func fields(of side: TemplateText, in face: FlashcardFace, context: RecordContext) -> [Range<Int>] {
        guard side.plainField == nil else { return [] }
        var context = context
        guard let filled = try? side.fill(&context, usage: .words, escaping: escaping) else { return [] }
        return filled.value.string?.utf8.elementsEqual(face.markup.utf8) == true ? filled.fields : []
    }

    private func tags(of record: Record) -> [String] {
        let cells = record.values(of: tagField).compactMap(\.text)
        let own = cells.flatMap(Self.tags(in:))
        return own + sharedTags.filter { !own.contains($0) }
    }

    private static func tags(in text: String) -> [String] {
        text.split { $0.isWhitespace || $0 == "," }.map(String.init)
    }
}
