internal import CUnicode
import Support

/// A way of saving text as bytes, under any name that ICU has for it.
struct TextEncoding: Equatable {
    static let utf8 = TextEncoding(name: "UTF-8")
    static let windows1252 = TextEncoding(name: "windows-1252")

    /// One byte of a code page can stand for a character that takes this many in UTF-8.
    private static let greatestGrowth = 3
    /// Leaves room for ICU's terminating zero.
    private static let spareBytes = 4

    let name: String

    var isKnown: Bool { icu_knows_encoding(name) }

    /// The part of a file that tells its encoding.
    static func sample(of blob: Blob) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: blob.bytes.prefix(Int(ICU_SAMPLE_BYTES)))
    }

    /// The encoding to convert a file from, or nil when it should be UTF-8 already.
    /// A byte-order mark wins over what the user has `named`, and that wins over a guess.
    static func of(_ blob: Blob, named: TextEncoding?) -> TextEncoding? {
        let sample = sample(of: blob)
        let detected = icu_detect_encoding(sample.baseAddress, Int32(sample.count))
        let found = detected.name.map { TextEncoding(name: String(cString: $0)) }

        guard detected.isMarked else { return named ?? found }
        return found == .utf8 ? nil : found
    }

    /// Nil when the bytes are not in this encoding.
    func convertToUTF8(_ blob: Blob) -> Blob? {
        guard let source = blob.bytes.baseAddress else { return blob }
        guard let room = Int32(exactly: blob.bytes.count * Self.greatestGrowth + Self.spareBytes) else { return nil }

        var length: Int32 = 0
        let converted = [UInt8](unsafeUninitializedCapacity: Int(room)) { buffer, count in
            length = icu_to_utf8(name, source, Int32(blob.bytes.count), buffer.baseAddress, room)
            count = max(0, Int(length))
        }
        return length >= 0 ? Blob(converted) : nil
    }
}
