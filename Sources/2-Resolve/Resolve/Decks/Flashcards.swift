import CardFormats
import CardModel
import Support
import Tables
import TextFormats

/// Records with a prompt and an answer, drawn in the built-in design.
struct Flashcards: Sendable {
    private(set) var records: Records
    private var sides: [TemplateText] = []
    private var tagField = "tags"
    private var total = 0
    private let folder: String
    private let isHTML: Bool

    private static let pairs = [
        ("prompt", "answer"), ("front", "back"), ("term", "definition"), ("question", "answer"), ("word", "meaning"),
        ("word", "translation"), ("word", "definition"),
    ]

    private static func template(_ side: String, isRaw: Bool) throws -> TemplateText {
        try TemplateText(TemplateText.isTemplate(side) ? side : isRaw ? "{{{\(side)}}}" : "{{\(side)}}", lookups: [])
    }

    static func wantedNames(_ options: ReadingOptions) -> Set<String> {
        let given = [options.front, options.back].compactMap { $0.flatMap { try? template($0, isRaw: false) } }
        return Set(
            given.flatMap(\.placeholders).flatMap(\.fieldNames) + (given.count == 2 ? [] : pairs.flatMap { [$0, $1] }))
    }

    static func recognises(_ first: JSON, options: ReadingOptions) -> Bool {
        !CardReader.looksLikeCard(first)
            && (options.front != nil || pairs.contains { first[$0.0] != nil || ($0.1 != "back" && first[$0.1] != nil) })
    }

    init(_ source: Records, folder: String, options: ReadingOptions) throws {
        let settings = source.table?.settings ?? [:]
        (records, self.folder, isHTML) = (source, folder, settings["html"]?.trimmed.lowercased() == "true")
        let known = Set(source.fieldNames.map { $0.lowercased() })
        var pair = Self.pairs.first {
            (options.front != nil || known.contains($0.0)) && (options.back != nil || known.contains($0.1))
        }
        if var table = source.table, pair == nil || options.front != nil || table.hasFullRowAboveHeader {
            // Quizlet's export has no header, and no settings to say so.
            let isNumbered = Self.wantedNames(options).contains("1") || Self.wantedNames(options).contains("2")
            let isQuizlet = table.separator == 9 && table.columns.count == 2 && (options.front == nil || isNumbered)
            if isQuizlet || !settings.isEmpty || !options.table.hasHeader {
                table.dropHeader()
                records = Records(table)
                let special = ["guid", "notetype", "deck", "tags"].compactMap {
                    settings["\($0) column"].flatMap { Int($0.trimmed) }
                }
                let fields = table.columns.enumerated().filter { !special.contains($0.offset + 1) }.map(\.element)
                if fields.count >= 2 { pair = (fields[0], fields[1]) }
            }
        }
        if let column = settings["tags column"].flatMap({ Int($0.trimmed) }), column > 0 {
            tagField = records.fieldNames.dropFirst(column - 1).first?.lowercased() ?? ""
        }
        let list = records.fieldNames.prefix(40).joined(separator: ", ")
        guard !list.isEmpty else { throw Failure("the file has no rows", hint: "add some") }
        guard let pair else {
            throw Failure(
                "cannot tell the front and the back among the columns \(list)",
                hint:
                    "name them with --front and --back, add --no-header if that row is a card, or use the file as a template's --data"
            )
        }
        // Naming one side by the other's column turns the cards round.
        let usual =
            options.front?.lowercased() == pair.1 || options.back?.lowercased() == pair.0 ? (pair.1, pair.0) : pair
        sides = try [options.front ?? usual.0, options.back ?? usual.1].map { [isHTML] in
            try Self.template($0, isRaw: isHTML)
        }
        let names = Set(records.fieldNames.map { $0.lowercased() } + ["@index", "@total"])
        if sides.flatMap(\.placeholders).flatMap(\.fieldNames).contains("@total") { total = records.count }
        if let unknown = sides.flatMap(\.placeholders).flatMap(\.fieldNames).first(where: { !names.contains($0) }) {
            throw Failure("unknown field \(unknown.quoted)", hint: "the fields are: \(list)")
        }
    }

    func source(of record: Record) -> CardSource {
        CardSource(
            location: record.location, number: record.number, digest: { read(record).front?.json.digest ?? .zero },
            read: { _ in read(record) })
    }

    private func read(_ record: Record) -> CardSource.Sides {
        var (filling, origin) = (Filling(record: record, total: total), Origin())
        (origin.folder, origin.row) = (folder, record.location)
        var result = CardSource.Sides(front: nil, diagnostics: record.problems)
        guard record.problems.isEmpty else { return result }
        do {
            let faces = try sides.map { side in
                let markup = try side.fill(&filling, escaping: .values).value.asText()
                return isHTML ? FlashcardFace(html: markup, folder: folder) : FlashcardFace(markup: markup)
            }
            result.diagnostics = filling.notes
            if let blank = faces.firstIndex(where: \.isBlank) {
                let message = "the \(blank == 0 ? "front" : "back") is blank, so card \(record.number) is skipped"
                result.diagnostics.append(
                    Diagnostic(.warning, message, hint: "fill it in or delete the row", at: record.location))
                return result
            }
            var card = Card(prompt: faces[0], answer: faces[1], origin: origin)
            card.tags = record.values(of: tagField).compactMap(\.text).flatMap { $0.split { $0 == " " || $0 == "," } }
                .map(String.init)
            result.front = card
            if case .card(let back) = card.back { result.back = back }
        } catch { result.diagnostics.append(Diagnostic(error, at: record.location)) }
        return result
    }
}
