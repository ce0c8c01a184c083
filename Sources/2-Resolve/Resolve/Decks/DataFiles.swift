import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// A data file that a card names, for its `data`, its `join` or a lookup. The name may use variables and settings.
struct NamedData: Sendable {
    let name: DataFileName
    /// Those that its name asks for.
    let fieldNames: [String]
    private let position: JSON.Position
    private let origin: Origin
    /// The file's own name, cut at its placeholders.
    private let literalParts: [String]

    /// `context` has the variables and the settings, and no record.
    init(_ value: JSON, in origin: Origin, context: RecordContext) throws(CardError) {
        var written = value.text ?? ""
        var context = context
        if written.hasPlaceholder {
            do {
                let template = try TemplateText(written, lookups: NameIndex())
                written = try template.fill(&context, usage: .other).value.asPartOfText()
                fieldNames = template.fieldNames
                literalParts = template.literalParts
            } catch {
                var failure = (error as? TemplateFault)?.failure ?? Failure(error)
                if failure.code == .unknownField {
                    failure.hint = #"a file's name can use no record; give it in "variables""#
                }
                throw CardError([origin.diagnostic(.error, failure, at: value.position)])
            }
        } else {
            fieldNames = []
            literalParts = []
        }
        name = DataFileName(FilePath.join(origin.folder, FilePath.join(origin.folder(of: value), written)))
        position = value.position
        self.origin = origin
    }

    /// Its own, and those of the files beside it that other values of its placeholders would name, such as the other
    /// languages. They are data too, so they are no cards of their folder, and nothing may be written over them.
    func paths(in files: FileSource) -> [String] {
        guard let first = literalParts.first, let last = literalParts.last else { return [name.path] }
        let start = first.hasSuffix("/") ? "" : first.split(separator: "/").last.map(String.init) ?? ""
        let end = DataFileName(last).path
        let others = ((try? Files.list(FilePath.folder(of: name.path))) ?? [])
            .filter { !end.isEmpty && $0.hasPrefix(start) && $0.hasSuffix(end) }
            .map { FilePath.join(FilePath.folder(of: name.path), $0) }
        return [name.path] + others.filter { $0 != name.path && files.isInsideRoot($0) && !Self.holdsCards($0) }
    }

    /// `wanted` helps to find a table's header.
    func records(options: TableOptions, wanted: Set<String>, files: FileSource) throws(CardError) -> Records {
        let file: AdmittedFile
        do {
            file = try files.open(name.path, as: .data)
        } catch {
            throw CardError([origin.diagnostic(.error, Failure(error), at: position)])
        }
        return try Records(file, sheet: name.sheet, options: options, wanted: wanted)
    }

    private static func holdsCards(_ path: String) -> Bool {
        guard FileStamp(path)?.isRegular == true, let blob = try? FileSource().openInput(path).blob(),
            Records.isJSON(blob, path: path),
            let list = try? JSONList(TextFile(blob, path: path), isLines: Records.isLines(path))
        else { return false }
        return (try? list.values().next()?.get()).map(CardReader.looksLikeCard) ?? false
    }
}

extension Records {
    init(_ file: AdmittedFile, sheet: String?, options: TableOptions, wanted: Set<String>) throws(CardError) {
        do {
            try self.init(file.blob(), path: file.path, sheet: sheet, options: options, wanted: wanted)
        } catch {
            throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: file.path)))
        }
    }
}

/// Opens the files of lookups for the cards of one deck file, each once.
final class LookupFiles: Sendable {
    private let options: TableOptions
    private let context: RecordContext
    private let tables = Cache<Result<RecordIndex, CardError>>(entries: 64)

    /// `context` has the settings.
    init(options: TableOptions, context: RecordContext) {
        self.options = options
        self.context = context
    }

    func name(_ value: JSON, in origin: Origin, variables: Bindings) throws(CardError) -> NamedData {
        var context = context
        context.variables = variables
        return try NamedData(value, in: origin, context: context)
    }

    func paths(of file: NamedData) -> [String] { file.paths(in: context.files) }

    /// By their first column.
    func rows(of file: NamedData) throws(CardError) -> RecordIndex {
        let found = tables.value(for: Digest(combining: file.name.path, file.name.sheet ?? "")) {
            Result { () throws(CardError) in
                let records = try file.records(options: options, wanted: [], files: context.files).byKeyIfPossible
                return RecordIndex(records, by: records.fieldNames.first ?? "")
            }
        }
        return try found.get()
    }
}

/// The records of a file, found by the value of one field.
struct RecordIndex: Sendable {
    let records: Records
    let field: String
    /// Of rows that cannot be read, and so may have been the one that is looked for.
    private(set) var errors: [Diagnostic] = []
    private var rowsByFoldedKey: [String: [(key: String, record: Record)]] = [:]
    /// For hints.
    private(set) var keys: [String] = []

    /// Rows with an empty key are passed over.
    init(_ records: Records, by field: String) {
        self.records = records
        self.field = field
        for record in records.all() {
            errors += record.problems.filter { $0.severity == .error }
            let key = record.key(in: field)
            guard !key.isEmpty else { continue }
            rowsByFoldedKey[key.caseFolded, default: []].append((key, record))
            keys.append(key)
        }
    }

    func has(key: String) -> Bool { rowsByFoldedKey[key.caseFolded] != nil }

    /// Letter case aside, unless that tells two rows apart. It throws if two have the key.
    func record(for key: String) throws(Failure) -> Record? {
        let rows = rowsByFoldedKey[key.caseFolded]?.all(named: key, by: \.key) ?? []
        guard rows.count > 1 else { return rows.first?.record }
        let lines = rows.prefix(2).map { String($0.record.location.line ?? $0.record.number) }
        throw Failure(
            .invalidData, "\(records.path) has the \(field) \(key.quoted) twice, in lines \(lines[0]) and \(lines[1])",
            hint: "remove or rename one of them")
    }
}

extension Record {
    func key(in field: String) -> String {
        source(of: field).values(of: field).first?.text?.trimmed ?? ""
    }
}
