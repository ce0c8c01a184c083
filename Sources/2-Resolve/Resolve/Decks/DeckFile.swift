import CardFormats
import CardModel
import Support
import Tables
import TextFormats

/// How the files of a deck are read.
package struct ReadingOptions: Sendable {
    /// Takes the place of each template's own data.
    package var data: String?
    package var table: TableOptions = TableOptions()
    /// For flashcards: a column, or a template.
    package var front: String?
    package var back: String?

    package init() {}
}

/// One input: a card, a list of cards, a template with its data, or flashcards.
package struct DeckFile: Sendable {
    /// Problems of the file as a whole.
    package private(set) var diagnostics: [Diagnostic] = []
    package private(set) var dataPath: String?
    /// Goes through the cards from the start.
    package private(set) var sources: @Sendable () -> AnyIterator<CardSource> = { AnyIterator { nil } }
    /// Whether it is one card that can be read again cheaply.
    package private(set) var isSingleCard: Bool = false

    /// The back file that all its cards name.
    package private(set) var sharedBack: String?
    /// Whether the cards must be read to learn their back files.
    package private(set) var hasVaryingBacks: Bool = false

    package init(refusing failure: Failure) { diagnostics = [Diagnostic(failure)] }

    /// `name` may be `deck.xlsx#Sheet`. `content` stands in for the file's own.
    package init(_ name: String, content: Blob? = nil, options: ReadingOptions, access: FileSource) {
        let (path, sheet) = Records.split(name)
        let origin = Origin(file: path)
        let shown = origin.file ?? path
        do {
            _ = access.stamp(of: path)
            let blob = try content ?? Blob.read(path)
            guard Records.isJSON(blob, path: path) else {
                let table = try Table(
                    blob, path: shown, sheet: sheet, options: options.table, wanted: Flashcards.wantedNames(options))
                try useFlashcards(Records(table), origin: origin, options: options)
                return
            }
            let file = try TextFile(blob, path: shown)
            let list = try JSONList(file, isLines: Records.isLines(path))
            diagnostics = file.warnings
            for member in list.otherMembers
            where member.key != "$schema" && (member.key != "version" || member.value.text != "1") {
                diagnostics.append(
                    Diagnostic(
                        member.key == "version" ? .error : .warning,
                        "a deck cannot have this \(member.key.quoted) beside \"cards\"",
                        hint: member.key == "version" ? "update cardpress" : "set it on each card, or use a template",
                        at: member.position.location(in: shown)))
            }
            if case .single(let json) = list.shape {
                try useCard(json, origin: origin, options: options, access: access)
            } else if let first = list.values().lazy.compactMap({ try? $0.get() }).first,
                Flashcards.recognises(first, options: options)
            {
                try useFlashcards(Records(list, path: shown), origin: origin, options: options)
            } else if !diagnostics.hasErrors {
                guard options.data == nil else {
                    throw Failure(
                        "--data needs a template, and this is a list of cards", hint: "give one card with {{fields}}")
                }
                useList(list, origin: origin, access: access)
            }
        } catch {
            diagnostics += Diagnostic.all(in: error, at: Diagnostic.Location(file: shown))
        }
    }

    /// The file that an input or a data name such as `deck.xlsx#Sheet` refers to.
    package static func path(of name: String) -> String { Records.split(name).path }

    private static func source(of json: JSON, origin: Origin, number: Int?, backs: Backs) -> CardSource {
        CardSource(location: json.position.location(in: origin.file ?? ""), number: number, digest: { json.digest }) {
            _ in
            var sides = backs.sides(of: CardReader.read(json, origin: origin))
            if let data = json["data"], number != nil {
                sides.diagnostics.append(
                    origin.diagnostic(
                        .error,
                        Failure("a card in a list cannot have \"data\"", hint: "give the template a file of its own"),
                        at: data.position, provenance: .file))
            }
            return sides
        }
    }

    private mutating func useList(_ list: JSONList, origin: Origin, access: FileSource) {
        let backs = Backs(access: access)
        hasVaryingBacks = true
        sources = {
            let cards = list.values().enumerated().lazy.map { index, value in
                do { return Self.source(of: try value.get(), origin: origin, number: index + 1, backs: backs) } catch {
                    let problems = Diagnostic.all(in: error)
                    return CardSource(
                        problems: problems, at: problems[0].location ?? .init(file: ""), number: index + 1)
                }
            }
            return AnyIterator(cards.makeIterator())
        }
    }

    private mutating func useCard(_ json: JSON, origin: Origin, options: ReadingOptions, access: FileSource) throws {
        let backs = Backs(access: access)
        if let back = json["back"]?.string {
            hasVaryingBacks = TemplateText.isTemplate(back)
            sharedBack = hasVaryingBacks ? nil : FilePath.join(origin.folder, back.trimmed)
        }
        guard CardReader.looksLikeCard(json),
            let name = try options.data ?? json["data"].map({ FilePath.join(origin.folder, try $0.asText()) })
        else {
            let source = Self.source(of: json, origin: origin, number: nil, backs: backs)
            sources = { AnyIterator(CollectionOfOne(source).makeIterator()) }
            isSingleCard = true
            if let text = json["elements"]?.items?.compactMap({ $0["text"] }).first(where: {
                TemplateText.isTemplate($0.text ?? "")
            }) {
                diagnostics.append(
                    origin.diagnostic(
                        .warning,
                        Failure(
                            "the card has no data, so {{…}} is drawn as written", hint: "add \"data\" or use --data"),
                        at: text.position, provenance: .file))
            }
            return
        }
        var template = Template(json, origin: origin)
        let (path, sheet) = Records.split(name)
        dataPath = path
        let records: Records
        do {
            if options.data == nil { _ = try access.open(path, as: .data) } else { _ = access.stamp(of: path) }
        } catch {
            throw CardError([Diagnostic(error, at: json["data"]?.position.location(in: origin.file ?? ""))])
        }
        do {
            records = try Records(
                Blob.read(path), path: path, sheet: sheet, options: options.table,
                wanted: Set(
                    template.uses.map(\.field) + Self.fields(ofBack: json["back"]?.string, of: template, access: access)
                ))
        } catch { throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: path))) }

        guard records.all().next() != nil else {
            throw CardError(
                "the data has no records", hint: "add rows below the header", at: Diagnostic.Location(file: path))
        }
        template.check(against: records)
        diagnostics += records.warnings + template.problems
        guard template.problems.isEmpty else { return }
        let (front, folder) = (template, FilePath.folder(of: path))
        // A back's template is not known yet, and may use the total too.
        let count = front.uses.contains { $0.field == "@total" } || json["back"]?.string != nil ? records.count : 0
        sources = {
            let cards = records.all().lazy.map { record in
                let digest: @Sendable () -> Digest = {
                    Digest { digest in
                        for part in [front.digest, record.fields.digest] { digest.add(part) }
                        for part in [record.number, count, record.problems.count, record.notes.count] {
                            digest.add(part)
                        }
                    }
                }
                return CardSource(location: record.location, number: record.number, digest: digest) { onlyOutline in
                    let fill = { (template: Template) in
                        template.card(for: record, total: count, dataFolder: folder, onlyOutline: onlyOutline)
                    }
                    let prepare = { (json: JSON, origin: Origin) in
                        var back = front.forBack(json, origin: origin)
                        back.check(against: records)
                        return back
                    }
                    return backs.sides(of: fill(front), template: prepare, fill: fill)
                }
            }
            return AnyIterator(cards.makeIterator())
        }
    }

    /// They help to find the header. What is wrong with the back is reported with the cards.
    private static func fields(ofBack name: String?, of template: Template, access: FileSource) -> [String] {
        guard let path = name.map({ FilePath.join(template.origin.folder, $0) }),
            (try? access.open(path, as: .back)) != nil,
            let json = try? JSONParser.parse(TextFile(Blob.read(path), path: path))
        else { return [] }
        return template.forBack(json, origin: Origin()).uses.map(\.field)
    }

    private mutating func useFlashcards(_ records: Records, origin: Origin, options: ReadingOptions) throws {
        let flashcards = try Flashcards(records, folder: origin.folder, options: options)
        diagnostics += records.warnings
        sources = { AnyIterator(flashcards.records.all().lazy.map(flashcards.source).makeIterator()) }
    }
}
