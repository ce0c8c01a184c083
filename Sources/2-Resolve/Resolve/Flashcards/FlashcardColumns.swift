import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables

/// Works out which fields of a file are the two sides of its flashcards.
struct FlashcardColumns {
    struct Pair {
        let front: String
        let back: String

        /// Naming one side by the other's column turns the cards round.
        fileprivate func turned(asAskedBy options: ReadingOptions) -> Pair {
            let isFrontNamedAsBack = options.back?.equalsIgnoringCase(front) == true
            let isBackNamedAsFront = options.front?.equalsIgnoringCase(back) == true
            return isFrontNamedAsBack || isBackNamedAsFront ? Pair(front: back, back: front) : self
        }
    }

    /// The names that need no `--front` and `--back`, best first.
    static let usualPairs: [Pair] = [
        Pair(front: "prompt", back: "answer"),
        Pair(front: "front", back: "back"),
        Pair(front: "term", back: "definition"),
        Pair(front: "question", back: "answer"),
        Pair(front: "word", back: "meaning"),
        Pair(front: "word", back: "translation"),
        Pair(front: "word", back: "definition"),
    ]
    private static let emptySide = #"{{""}}"#

    /// With the first row as a card, if it turned out to be no header.
    private(set) var records: Records
    private var pair: Pair?
    private let options: ReadingOptions

    init(_ records: Records, options: ReadingOptions) {
        self.records = records
        self.options = options
        let names = Set(records.fieldNames.map(\.caseFolded))
        pair = Self.usualPairs.map { $0.turned(asAskedBy: options) }.first { pair in
            (options.front != nil || names.contains(pair.front)) && (options.back != nil || names.contains(pair.back))
        }

        guard var table = records.table, lacksHeader(table) else { return }
        if table.mayBeQuizletExport {
            table.readAsQuizletExport()
        } else {
            table.dropHeader()
        }
        self.records = Records(table)
        let metadata = table.anki?.metadataColumns ?? []
        let fields = zip(1..., table.columns).filter { number, _ in !metadata.contains(number) }.map(\.1)
        if fields.count >= 2 {
            pair = Pair(front: fields[0], back: fields[1]).turned(asAskedBy: options)
        } else if let text = fields.first, table.rows().contains(where: { $0.cells.contains { Cloze($0) != nil } }) {
            // A cloze note needs no second field.
            pair = Pair(front: text, back: Self.emptySide)
        }
    }

    var tagField: String {
        guard let column = records.table?.anki?.column(of: .tags) else { return Card.keys.tags.name }
        return records.fieldNames.dropFirst(column - 1).first ?? ""
    }

    /// A column or a template for each side.
    func sides() throws -> Pair {
        guard !records.fieldNames.isEmpty else { throw Failure(.invalidData, "the file has no rows", hint: "add some") }
        guard let pair else {
            throw Failure(
                .invalidData, "cannot tell the front and the back among the columns \(records.fieldList)",
                hint: """
                    name them with \(OptionName.front) and \(OptionName.back), \
                    add \(OptionName.noHeader) if that row is a card, or use the file as a template's \(OptionName.data)
                    """)
        }
        return Pair(front: options.front ?? pair.front, back: options.back ?? pair.back)
    }

    private func lacksHeader(_ table: Table) -> Bool {
        let hasConvincingHeader = pair != nil && options.front == nil && !table.hasFullRowAboveHeader
        guard !hasConvincingHeader else { return false }
        return table.anki != nil || !options.table.hasHeader || isQuizletExport(table)
    }

    private func isQuizletExport(_ table: Table) -> Bool {
        let namesColumnByNumber = !Flashcards.wantedNames(options).isDisjoint(with: ["1", "2"])
        return table.mayBeQuizletExport && (options.front == nil || namesColumnByNumber)
    }
}
