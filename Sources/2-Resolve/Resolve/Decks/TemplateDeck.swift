import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// A template with its data: one card for each record.
final class TemplateDeck: Sendable {
    /// Where a template's records are.
    enum Data {
        /// The user names it, so the root does not bind it.
        case given(DataFileName)
        case named(NamedData)
        /// A list in the card, or in a file that it includes.
        case inPlace(JSON)
        /// From a program, in the place of any that the card has.
        case values([JSON])

        /// Nil if the card has no data.
        init?(of card: ComposedCard, options: ReadingOptions, context: RecordContext) throws {
            if let given = options.data {
                self = .given(DataFileName(given))
            } else if let value = card.json[Card.keys.data] {
                self = try Data(value, of: card, context: context)
            } else {
                return nil
            }
        }

        func paths(in files: FileSource) -> [String] {
            switch self {
            case .given(let name): [name.path]
            case .named(let file): file.paths(in: files)
            case .inPlace, .values: []
            }
        }

        private init(_ value: JSON, of card: ComposedCard, context: RecordContext) throws(CardError) {
            if value.text != nil {
                self = .named(try NamedData(value, in: card.origin, context: context))
            } else if let items = value.items, items.isEmpty || items.contains(where: { $0.members != nil }) {
                self = .inPlace(value)
            } else {
                throw CardError([card.origin.diagnostic(.error, Self.mismatch(of: value), at: value.position)])
            }
        }

        private static func mismatch(of value: JSON) -> Failure {
            guard value.items?.allSatisfy({ $0.string != nil }) == true else {
                return value.mismatch("a data file or a list of records", #"write "cards.csv", or [{"name": "Fox"}]"#)
            }
            return Failure(
                .invalidValue, "data takes one file or a list of records, not a list of names",
                hint: #"write "data": "cards.csv", and give each further file a template that includes this one"#)
        }
    }

    /// What messages call records that come from a program, in the place of a file's name.
    private static let valuesName = "records"

    private let template: Template
    private let records: Records
    private let joins: [Join]
    private let slips: LikelySlips
    private let resolver: CardResolver
    /// Each record is put into a copy of it.
    private let context: RecordContext
    /// Of what all its cards are made from, but for the files that they name.
    private let digest: Digest
    /// Whether a card may show its record's number.
    private let showsIndex: Bool

    /// It throws `CardError` if the data or the template cannot be used.
    init(_ card: ComposedCard, data: Data, joining rules: [JoinRule], options: ReadingOptions, resolver: CardResolver)
        throws
    {
        let front = resolver.template(of: card)
        let backPath = card.json.value(readAs: Card.keys.back).flatMap { back in
            back.string.map { card.path($0, namedBy: back) }
        }
        // What is wrong with the back is reported with the cards, not here.
        let back = backPath.flatMap { $0.hasPlaceholder ? nil : try? resolver.template(ofBack: $0, behind: front) }
        let wanted = front.fieldNames.union(back?.fieldNames ?? [])

        var context = resolver.context
        let files = context.files
        var records = try Self.records(
            in: data, of: card, options: options.table, wanted: wanted.union(rules.map(\.ownField)), files: files)
        joins = try rules.map { rule in
            let join = try Join(rule, to: records, options: options.table, wanted: wanted, files: files)
            records.noteJoin(with: join.records)
            return join
        }
        self.records = records
        slips = LikelySlips(
            among: records.fieldNames, wanted: wanted.union(rules.flatMap { [$0.ownField, $0.joinedField] }))
        if case .named(let file) = data { resolver.noteUse(of: Set(file.fieldNames)) }
        resolver.noteUse(of: Set(rules.flatMap(\.file.fieldNames)))

        template = front.checked(against: records, settings: context.settings)
        guard template.errors.isEmpty else { throw CardError(template.errors) }

        // Counting takes a pass over the data. Which back file a record names, and what that asks for, is not known yet.
        let mayWantAnyField = backPath != nil && back == nil
        if mayWantAnyField || RecordContext.isTotal(among: wanted) { context.total = records.count }
        showsIndex = mayWantAnyField || wanted.contains(where: RecordContext.indexField.equalsIgnoringCase)
        digest = Digest(combining: card.json.digest, card.json.digestOfPlaces, records.fieldNames, context.total)
        context.records = records
        context.dataFolder = FilePath.folder(of: records.path)
        self.context = context
        self.resolver = resolver
    }

    func pendingCards() -> AnyIterator<PendingCard> {
        let all = records.all()
        return AnyIterator { all.next().map(self.pendingCard) }
    }

    private func pendingCard(of record: Record) -> PendingCard {
        var card = PendingCard(location: record.location, number: record.number) { [self] part in
            let context = context(for: record).with(part)
            return resolver.resolve(template.card(for: context), of: template, context: context)
        }
        card.heading = { [self] in template.heading(for: context(for: record)) }
        card.fingerprint = { [self] in
            let whole = joined(record)
            return PendingCard.Fingerprint(
                content: Digest(combining: digest, whole.digest, showsIndex ? record.number : 0),
                places: { whole.digestOfPlaces })
        }
        return card
    }

    private func context(for record: Record) -> RecordContext {
        var context = context
        context.record = joined(record)
        return context
    }

    private func joined(_ record: Record) -> Record {
        var whole = joins.reduce(into: record) { $1.apply(to: &$0) }
        // A column that a table lacks is an error already.
        whole.problems += ((records.table == nil ? [record] : []) + whole.joined).flatMap(slips.warnings)
        return whole
    }

    /// `wanted` helps to find a table's header.
    private static func records(
        in data: Data,
        of card: ComposedCard,
        options: TableOptions,
        wanted: Set<String>,
        files: FileSource
    ) throws(CardError) -> Records {
        let records: Records
        var location: Diagnostic.Location?
        switch data {
        case .given(let name):
            records = try Records(files.openInput(name.path), sheet: name.sheet, options: options, wanted: wanted)
        case .named(let file):
            records = try file.records(options: options, wanted: wanted, files: files)
        case .inPlace(let list):
            location = card.origin.location(of: list.position)
            records = Records(list.items ?? [], path: location?.file ?? "")
        case .values(let values):
            records = Records(values, path: valuesName)
        }

        guard records.all().next() != nil else {
            throw CardError(
                .invalidData, "the data has no records",
                hint: records.table == nil ? "add some" : "add rows below the header",
                at: location ?? Diagnostic.Location(file: records.path))
        }
        return records
    }
}
