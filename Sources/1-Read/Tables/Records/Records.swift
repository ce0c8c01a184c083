import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A data file as a user or a template names it, such as `deck.csv` or `deck.xlsx#Sheet`.
package struct DataFileName: Equatable, Sendable {
    package let path: String
    package let sheet: String?

    /// A `#` starts the name of a sheet only after a workbook's extension, since both names may hold one.
    package init(_ name: String) {
        let hash = name.utf8.indices.first { index in
            name.utf8[index] == UInt8(ascii: "#") && Self.isWorkbook(String(name[..<index]))
        }
        path = String(name[..<(hash ?? name.endIndex)])
        sheet = hash.map { String(name[name.utf8.index(after: $0)...]) }
    }

    private static func isWorkbook(_ path: String) -> Bool {
        let suffix = FilePath.suffix(of: path)
        return suffix.hasPrefix("xls") || suffix == "ods" || suffix == "fods"
    }
}

/// The records of a data file. They can be gone through any number of times. Those of CSV and JSON are never all in memory.
package struct Records: Sendable {
    private enum Source {
        case table(Table)
        case list(JSONList)
        case values([JSON])
    }

    /// The field that holds a record's key, in data whose records have keys.
    package static let keyField: String = "@key"

    package let path: String
    /// Every field that some record has, nested ones with dots.
    package private(set) var fieldNames: [String]
    /// Those of the files that have been joined to it.
    package private(set) var joinedPaths: [String] = []
    private let source: Source
    /// What the records of a table call its columns.
    private var keys: [String] = []
    private var decimalMarks: DecimalMarks?
    /// Set if the file is just one value, which may be an object of records.
    private var single: JSON?

    /// Reads a table or JSON, whichever the file is. `wanted` are the fields that will be asked for. They find a
    /// table's header, and tell one record from an object of records.
    package init(_ blob: Blob, path: String, sheet: String?, options: TableOptions, wanted: Set<String>) throws {
        if Self.isYAML(path) {
            self.init(yaml: try YAML.documents(in: options.text(of: blob, path: path)), path: path)
        } else if Self.isJSON(blob, path: path) {
            self.init(try JSONList(options.text(of: blob, path: path), isLines: Self.isLines(path)), path: path)
        } else {
            self.init(try Table(blob, path: path, sheet: sheet, options: options, wanted: wanted))
            respellKeys(as: wanted)
        }
        if let keyed, keyed.count(ofFieldsIn: wanted) > count(ofFieldsIn: wanted) { self = keyed }
    }

    /// It has the shapes that JSON has, with a document where JSON Lines have a line.
    private init(yaml documents: [JSON], path: String) {
        self.init(documents.flatMap { $0.items ?? $0[JSONList.listKey]?.items ?? [$0] }, path: path)
        if documents.count == 1, documents[0].members != nil, documents[0][JSONList.listKey]?.items == nil {
            single = documents[0]
        }
    }

    package init(_ table: Table) {
        path = table.path
        fieldNames = table.columns.filter { !$0.isEmpty }
        source = .table(table)
        keys = table.columns
        decimalMarks = DecimalMarks(of: table)
    }

    /// Takes a pass over the file, to find the names of the fields.
    package init(_ list: JSONList, path: String) {
        self.path = path
        fieldNames = FieldNames(of: list.values().lazy.compactMap { try? $0.get() }).names
        source = .list(list)
        if case .single(let json) = list.shape { single = json }
    }

    /// Records that have been read already, from the file at `path`.
    package init(_ values: [JSON], path: String) {
        self.path = path
        fieldNames = FieldNames(of: values).names
        source = .values(values)
    }

    /// Nil when the records are JSON.
    package var table: Table? {
        guard case .table(let table) = source else { return nil }
        return table
    }

    /// Read by key if the file can be, whatever fields are wanted. A key whose value is no object is a record of two fields.
    package var byKeyIfPossible: Records {
        guard let members = single?.members else { return self }
        let pairs = members.map { member in
            JSON(
                .object([JSON.Member(Self.keyField, JSON(member.key)), JSON.Member("value", member.value)]),
                at: member.position)
        }
        return keyed ?? Records(pairs, path: path)
    }

    /// Adds the names of the fields that another file will give its records.
    package mutating func noteJoin(with other: Records) {
        let known = Set(fieldNames.map(\.caseFolded))
        fieldNames += other.fieldNames.filter { !known.contains($0.caseFolded) }
        joinedPaths.append(other.path)
    }

    /// Takes a pass over the file.
    package var count: Int { table?.rows().count { _ in true } ?? all().count { _ in true } }

    /// Starts again from the first record at each call.
    package func all() -> AnyIterator<Record> {
        func numbered<Item>(_ items: some Sequence<Item>, _ make: @escaping (Item, Int) -> Record)
            -> AnyIterator<Record>
        {
            AnyIterator(zip(items, 1...).lazy.map(make).makeIterator())
        }
        return switch source {
        case .table(let table):
            numbered(table.rows()) { Record($0, columns: keys, decimalMarks: decimalMarks, path: path, number: $1) }
        case .list(let list): numbered(list.values()) { Record($0, path: path, number: $1) }
        case .values(let values): numbered(values) { Record(.success($0), path: path, number: $1) }
        }
    }

    /// A name that is spelled as its key is found soonest, and it is looked for in every record.
    private mutating func respellKeys(as wanted: Set<String>) {
        for name in wanted.sorted() {
            let matches = keys.indices.filter { keys[$0].equalsIgnoringCase(name) }
            if matches.count == 1 { keys[matches[0]] = name }
        }
    }

    /// The other reading of a file that is one object of objects. Nil for any other file.
    private var keyed: Records? {
        guard let members = single?.members?.filter({ !$0.hasKey("$schema") }) else { return nil }
        guard members.allSatisfy({ $0.value.members != nil }) else { return nil }
        return Records(members.map(Self.fields(ofKeyed:)), path: path)
    }

    private func count(ofFieldsIn wanted: Set<String>) -> Int {
        wanted.count { name in fieldNames.contains(where: name.equalsIgnoringCase) }
    }

    private static func fields(ofKeyed member: JSON.Member) -> JSON {
        let key = JSON.Member(keyField, JSON(member.key))
        return JSON(.object([key] + (member.value.members ?? [])), at: member.position)
    }
}

/// Telling the format of a data file.
extension Records {
    private static let linesSuffixes: Set<String> = ["jsonl", "ndjson"]
    private static let jsonSuffixes: Set<String> = linesSuffixes.union(["json", "rwcard"])
    /// A bracket alone is not enough, since a table's first cell may start with one.
    private static let jsonOpenings = [#"{""#, "{}", "{/", "[{", "[]", "[/", "//", "/*"]
    /// The opening is looked for within this many bytes.
    private static let openingSearchLength = 4096

    /// The extension decides if it can; `.txt` and unknown ones leave it to the content.
    package static func isJSON(_ blob: Blob, path: String) -> Bool {
        let suffix = FilePath.suffix(of: path)
        if Table.suffixes.contains(suffix) || isYAML(path), suffix != "txt" { return false }
        if jsonSuffixes.contains(suffix) { return true }

        // Without space, byte-order marks and UTF-16's zeros, the opening is the same in every encoding.
        let marks = blob.bytes.prefix(openingSearchLength).filter { $0 > .space && UTF8.isASCII($0) }
        return jsonOpenings.contains { marks.starts(with: $0.utf8) }
    }

    /// Only the extension tells.
    package static func isYAML(_ path: String) -> Bool {
        ["yaml", "yml"].contains(FilePath.suffix(of: path))
    }

    /// Whether the extension is one of JSON Lines.
    package static func isLines(_ path: String) -> Bool {
        linesSuffixes.contains(FilePath.suffix(of: path))
    }
}

/// Gathers the names of the fields of JSON records, in the order and spelling in which they first appear.
private struct FieldNames {
    /// Records whose keys are themselves data would otherwise fill the memory.
    private static let limit = 10_000

    /// Nested ones have dots.
    private(set) var names: [String] = []
    private var lowercasedNames: Set<String> = []

    init(of records: some Sequence<JSON>) {
        for record in records {
            add(from: record)
        }
    }

    private mutating func add(from json: JSON, prefix: String = "") {
        for item in json.items ?? [] {
            add(from: item, prefix: prefix)
        }
        for member in json.members ?? [] where names.count < Self.limit {
            let name = prefix + member.key.trimmed
            if lowercasedNames.insert(name.lowercased()).inserted { names.append(name) }
            if member.value.text == nil { add(from: member.value, prefix: name + ".") }
        }
    }
}
