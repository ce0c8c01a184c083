internal import CardPressCUnicode
import CardPressModel
import CardPressSupport

/// A text file as valid UTF-8.
package struct TextFile: Sendable {
    package static let standardEncoding: String = "UTF-8"

    private static let byteOrderMark = "\u{FEFF}"
    /// A zero is valid UTF-8, but no text has one. Other files have one within this many bytes.
    private static let openingLength = 512

    package let path: String
    package let blob: Blob

    /// A file is what its byte-order mark says, or else in `encoding`. That is nil for a file whose encoding the user
    /// cannot name, which is then UTF-8.
    package init(_ blob: Blob, path: String, encoding: String? = nil) throws {
        let marked = TextEncoding.marked(in: blob)
        let source = marked ?? TextEncoding(name: encoding ?? Self.standardEncoding)
        let isUTF8 = source.isUTF8
        let zero = isUTF8 ? blob.bytes.prefix(Self.openingLength).firstIndex(of: 0) : nil

        var converted: [UInt8] = []
        let end = source.convert(blob, upTo: zero ?? blob.bytes.count) { if !isUTF8 { converted += $0 } }
        guard end == blob.bytes.count else {
            let byte = String(blob.bytes[end], radix: 16, uppercase: true).padded(to: 2)
            let cause =
                zero == nil
                ? "the byte 0x\(byte) is not \(source.name)" : "this is not a text file in UTF-8: it has a zero byte"
            let hint = Self.hint(isData: encoding != nil, isMarked: marked != nil, hasZeros: zero != nil)
            let place = Self.position(ofByte: end, in: blob, encoding: source).location(in: path)
            throw CardError(.invalidData, cause, hint: hint, at: place)
        }

        self.path = path
        self.blob = isUTF8 ? blob : Blob(converted)
    }

    /// The offset in `blob` of the text, past any byte-order mark.
    package var start: Int {
        blob.bytes.starts(with: Self.byteOrderMark.utf8) ? Self.byteOrderMark.utf8.count : 0
    }

    package static func knows(encoding: String) -> Bool {
        icu_knows_encoding(TextEncoding(name: encoding).name)
    }

    private static func hint(isData: Bool, isMarked: Bool, hasZeros: Bool) -> String {
        guard isData else { return "save the file as UTF-8" }
        let saving = #"save the file as UTF-8 (in a spreadsheet, "CSV UTF-8")"#
        guard !isMarked else { return saving }
        guard !hasZeros else {
            return "\(saving), or name its encoding, as in \(OptionName.encoding.set(to: "utf-16le"))"
        }
        return "if the rest of the file is UTF-8, type that character again; "
            + "otherwise \(saving), or name its encoding, as in \(OptionName.encoding.set(to: "windows-1252"))"
    }

    /// A column is a character, and a byte-order mark is none.
    private static func position(ofByte offset: Int, in blob: Blob, encoding: TextEncoding) -> JSON.Position {
        var line = 1
        var column = offset > 0 && TextEncoding.marked(in: blob) != nil ? 0 : 1
        var previous: UInt8 = 0
        encoding.convert(blob, upTo: offset) { piece in
            for byte in piece where !byte.isUTF8Continuation {
                if byte == .carriageReturn || (byte == .lineFeed && previous != .carriageReturn) { line += 1 }
                column = byte.isLineEnd ? 1 : column + 1
                previous = byte
            }
        }
        return JSON.Position(line: Int32(clamping: line), column: Int32(clamping: column))
    }
}

/// A way of saving text as bytes, under any name that ICU has for it.
package struct TextEncoding {
    private typealias Sink = (_ piece: UnsafeBufferPointer<UInt8>, _ consumed: Int) -> Void

    let name: String

    /// As on the web, Latin-1 stands for Windows-1252, which has `€` and curly quotes where it has control codes.
    package init(name: String) {
        self.name = ["latin1", "iso88591"].contains(name.folded) ? "windows-1252" : name
    }

    var isUTF8: Bool { name.folded == "utf8" }

    /// Nil unless the bytes start with a byte-order mark.
    static func marked(in blob: Blob) -> TextEncoding? {
        icu_marked_encoding(blob.bytes.baseAddress, blob.bytes.count).map { TextEncoding(name: String(cString: $0)) }
    }

    /// Hands the bytes before `end` to `take` as UTF-8, in pieces, so that a large file is never all in memory.
    /// Returns `end`, or the offset of the first byte that is not in this encoding.
    @discardableResult
    func convert(_ blob: Blob, upTo end: Int, take: @escaping (UnsafeBufferPointer<UInt8>) -> Void) -> Int {
        guard end > 0 else { return end }

        var offset = 0
        var sink: Sink = { piece, consumed in
            take(piece)
            blob.passed(from: offset, to: consumed)
            offset = consumed
        }
        let forward: icu_utf8_sink = { sink, piece, count, consumed in
            sink?.assumingMemoryBound(to: Sink.self).pointee(UnsafeBufferPointer(start: piece, count: count), consumed)
        }
        return withUnsafeMutablePointer(to: &sink) { icu_to_utf8(name, blob.bytes.baseAddress, end, forward, $0) }
    }

    /// In an encoding of one byte a character.
    package func character(for byte: UInt8) -> Unicode.Scalar? {
        var converted: [UInt8] = []
        convert(Blob([byte]), upTo: 1) { converted += $0 }
        return String(decoding: converted, as: UTF8.self).unicodeScalars.first
    }
}
