import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats
import Synchronization

/// How a deck's files are read, and which of its cards are taken. Programs know it as `Deck.Options`.
public struct ReadingOptions: Sendable {
    /// One of the `fields`, which notes whether some card asks for it.
    package final class Setting: Sendable {
        let binding: Binding
        private let isAskedFor = Atomic(false)

        package init(name: String, value: String) {
            binding = Binding(name: name.singleSpaced, value: JSON(value))
        }

        /// Once every card has been resolved: nil unless no placeholder names it.
        package var warningOfDisuse: Diagnostic? {
            guard !isAskedFor.load(ordering: .relaxed) else { return nil }
            return Diagnostic(
                .warning, .ignoredKey, "no card has a field \(binding.name.quoted) to set", hint: "check its spelling")
        }

        func noteUse(among fields: some Sequence<String>) {
            guard fields.contains(where: { Binding.tail(of: $0, after: binding.name) != nil }) else { return }
            isAskedFor.store(true, ordering: .relaxed)
        }
    }

    /// Fields that every card has, whatever its record and its variables say.
    public var fields: [String: String] = [:]
    /// That of the data, such as `shift_jis`.
    public var encoding: String?
    /// What separates the cells of a table: one ASCII character, or a name such as `tab`.
    public var separator: String?
    /// Without a header, the first row of a table is data, and its fields are `1`, `2` and so on.
    public var hasHeader: Bool = true
    /// The column or the template for the front of flashcards.
    public var front: String?
    /// The same for their back.
    public var back: String?

    /// The cards to take: names with `*` and `?`, numbers, ranges such as `3-7`, or `tag:NAME`. With none, all are.
    public var only: [String] = []
    /// The sides to take.
    public var sides: [Side] = Side.allCases
    /// Takes every `count`th card, starting with card `index`, which counts from 1.
    public var shard: (index: Int, count: Int)?
    /// When pictures are written to a folder, the back that all cards share is written once.
    public var sharesBack: Bool = false

    // The rest is set when the deck is opened.

    /// A data file that takes the place of each template's own.
    package var data: String?
    /// They make every card a template. Of two with one name, the later counts.
    package var settings: [Setting] = []
    /// The language of cards that name none, for `upper` and `lower`.
    package var language: String?
    /// The threads on which files may be opened.
    package var jobs: Int = 1

    /// The defaults.
    public init() {}

    /// Sets one of the `fields`, in place of any whose name differs only in letter case or spacing.
    public mutating func setField(_ name: String, to value: String) {
        fields = fields.filter { !$0.key.singleSpaced.equalsIgnoringCase(name.singleSpaced) }
        fields[name] = value
    }

    /// Throws `CardError` if a value cannot be used, as running the deck would.
    public func validate() throws {
        if let encoding, !TextFile.knows(encoding: encoding) {
            throw CardError(.invalidOption, "unknown encoding \(encoding.quoted)", hint: "name one such as shift_jis")
        }
        if let separator, table.separator == nil {
            throw CardError(
                .invalidOption, "\(separator.quoted) cannot separate cells", hint: "use one such as ; or tab")
        }
        if let (index, count) = shard, index < 1 || index > count {
            throw CardError(.invalidOption, "there is no shard \(index) of \(count)", hint: "count them from 1")
        }
    }

    /// The part that a table's reader needs, which knows nothing of decks.
    var table: TableOptions {
        var table = TableOptions()
        table.encoding = encoding
        table.separator = separator.flatMap(Table.separator(named:))
        table.hasHeader = hasHeader
        return table
    }
}
