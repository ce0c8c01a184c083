internal import CardPressCUnicode
import CardPressSupport

/// A way of saving text as bytes, under any name that ICU has for it.
package struct TextEncoding {
    private typealias Sink = (_ piece: UnsafeBufferPointer<UInt8>, _ consumed: Int) -> Void

    let name: String

    /// As on the web, Latin-1 stands for Windows-1252, which has `€` and curly quotes where it has control codes.
    package init(name: String) {
        self.name = ["latin1", "iso88591"].contains(name.folded) ? "windows-1252" : name
    }

    var isKnown: Bool { icu_knows_encoding(name) }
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
