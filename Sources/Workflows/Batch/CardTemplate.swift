import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTextFormats

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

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
        json = card.values.json
        origin = card.origin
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
        guard let card = resolved?.plainCard, !problems.hasErrors else { throw CardError(problems) }
        return card
    }
}

extension JSON {
    /// A program's value as a record. Messages give its `number` where they would give a line.
    init(record: some Encodable, number: Int) throws(CardError) {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        encoder.outputFormatting = .sortedKeys
        // Bytes are most likely a picture, and as a `data:` address they can be an element's image.
        encoder.dataEncodingStrategy = .custom { data, encoder in
            try ("data:;base64," + data.base64EncodedString()).encode(to: encoder)
        }

        do {
            let file = try TextFile(Blob(Array(encoder.encode(record))), path: "record")
            self = try JSONParser.parse(file).withNulls(of: record)
        } catch {
            throw CardError(
                .invalidData, "record \(number) cannot be encoded: \(error)", hint: "give it only what JSON can hold")
        }
        position = Position(line: Int32(clamping: number))
    }

    /// An encoder leaves out a property that is nil. A template would take it for a misspelt field, so it is put back.
    private func withNulls(of value: Any) -> JSON {
        let mirror = Mirror(reflecting: value)
        if mirror.displayStyle == .optional { return mirror.children.first.map { withNulls(of: $0.value) } ?? self }
        if let items, mirror.displayStyle == .collection, items.count == mirror.children.count {
            return JSON(zip(items, mirror.children).map { $0.withNulls(of: $1.value) })
        }
        guard var members else { return self }

        for case (let name?, let property) in mirror.children {
            if let place = members.firstIndex(where: { $0.key == name }) {
                members[place].value = members[place].value.withNulls(of: property)
            } else if case Optional<Any>.none = property {
                members.append(Member(name, JSON(.null)))
            }
        }
        return JSON(.object(members))
    }
}
