import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTextFormats

/// A card with `{{placeholders}}`, to be filled in with a program's own records. Its `data`, if it has any, is not used.
///
/// Its own JSON is read when it is made. The files that it names are read by the `Renderer` that fills it.
public struct CardTemplate: Sendable {
    private let json: JSON
    private var origin: Origin

    /// Reads a template from a file. It throws `CardError` if that does not hold one JSON object.
    public init(contentsOfFile path: String) throws {
        try self.init(origin: Origin(file: path)) { try FileSource().openInput(path).blob() }
    }

    /// Reads a template from JSON whose paths are relative to `folder`.
    public init(json: String, folder: String = ".") throws {
        try self.init(origin: Origin(file: "<json>")) { Blob(Array(json.utf8)) }
        origin.folder = folder
    }

    /// Takes a card whose texts and paths have placeholders.
    public init(_ card: Card) {
        json = card.json
        origin = Origin()
        origin.file = card.origin.file
        origin.folder = card.folder
    }

    private init(origin: Origin, content: () throws -> Blob) throws {
        let file = origin.file ?? ""
        self.origin = origin
        do {
            json = try JSONParser.parse(TextFile(content(), path: file))
            guard json.members != nil, json["cards"] == nil else {
                throw Failure(.invalidValue, "this is not one card", hint: "give one object with {{fields}} in it")
            }
        } catch {
            throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: file)))
        }
    }

    func opened(with records: [JSON], reading: ReadingOptions, files: FileSource) -> DeckFile {
        DeckFile(template: json, origin: origin, records: records, options: reading, files: files)
    }

    /// A plain card, which keeps the warnings from filling it in.
    package func card(for record: some Encodable, language: String?, files: FileSource) throws -> Card {
        var reading = ReadingOptions()
        reading.language = language
        let file = opened(with: [try JSON(record: record, number: 1)], reading: reading, files: files)
        let resolved = file.pendingCards().next()?.resolve()

        let problems = file.diagnostics + (resolved?.diagnostics ?? [])
        guard var card = resolved?.front?.card, !problems.hasErrors else { throw CardError(problems) }
        card.back = resolved?.back.map { .card($0.card) }
        card.origin.warnings = problems
        return card
    }
}
