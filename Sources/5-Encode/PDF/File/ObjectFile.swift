import CardPressCodecs
import CardPressSupport

/// The numbered objects of a PDF, each written as soon as it is made (ISO 32000-1, 7.5).
final class ObjectFile {
    /// A comment whose bytes beyond ASCII tell other programs that the file is binary (7.5.2).
    private static let binaryMark = "%éé"
    /// The digits of an offset in the cross-reference table (7.5.4).
    private static let offsetDigits = 10

    private let file: any ByteSink
    /// Where each object starts, by its number less one.
    private var offsets: [Int] = []
    /// The objects that may be shared, by their content.
    private var shared: [Digest: Int] = [:]
    private let compressor = Libdeflate.Compressor(.quick)

    var byteCount: Int { file.count }

    init(_ file: any ByteSink, version: String) throws {
        self.file = file
        try file.append("%PDF-\(version)\n\(Self.binaryMark)\n")
    }

    /// A number for an object that others point to before it can be written.
    func reserve() -> Int {
        offsets.append(0)
        return offsets.count
    }

    /// Writes a dictionary with these entries and perhaps a stream, and returns its number.
    @discardableResult
    func write(_ entries: String, stream: [[UInt8]]? = nil, as reserved: Int? = nil) throws -> Int {
        let object = reserved ?? reserve()
        offsets[object - 1] = file.count

        let start = "\(object) 0 obj\n<<\(entries)"
        if let stream {
            let opening = "\(start)/Length \(stream.reduce(0) { $0 + $1.count })>>\nstream\n"
            try file.append([Array(opening.utf8)] + stream + [Array("\nendstream\nendobj\n".utf8)])
        } else {
            try file.append("\(start)>>\nendobj\n")
        }
        return object
    }

    /// The same, unless an equal object has been shared before. The `content` is deflated.
    func share(_ entries: String, content: [UInt8]? = nil) throws -> Int {
        guard let content else { return try object(for: Digest(entries)) { try write(entries) } }
        return try object(for: Digest(combining: entries, Digest(content))) {
            try write(entries + "/Filter/FlateDecode", stream: [Zlib.stream(of: content, with: compressor)])
        }
    }

    /// The same for a stream that is compressed already.
    func share(_ entries: String, stream: [[UInt8]]) throws -> Int {
        try object(for: Digest(combining: entries, stream.map(Digest.init))) { try write(entries, stream: stream) }
    }

    private func object(for digest: Digest, write: () throws -> Int) rethrows -> Int {
        let object = try shared[digest] ?? write()
        shared[digest] = object
        return object
    }

    /// Writes the table of the objects' offsets (7.5.4) and the trailer (7.5.5). The file appears only then.
    func finish(trailer: String) throws {
        // The table starts with an entry for object 0, which is always free.
        let entryCount = offsets.count + 1
        var text = "xref\n0 \(entryCount)\n0000000000 65535 f \n"
        for offset in offsets {
            text += "\(String(offset).padded(to: Self.offsetDigits)) 00000 n \n"
        }

        text += "trailer\n<</Size \(entryCount)\(trailer)>>\n"
        text += "startxref\n\(file.count)\n%%EOF\n"
        try file.append(text)
        try file.commit()
    }
}
