internal import CUnicode
import CardModel
import Support

/// A text file as valid UTF-8, whatever it was saved in.
package struct TextFile: Sendable {
    package let path: String
    package let blob: Blob
    /// Past any byte-order mark.
    package let start: Int
    package private(set) var warnings: [Diagnostic] = []

    package init(_ blob: Blob, path: String, encoding: String? = nil) throws {
        let marks: [(mark: [UInt8], name: String)] = [
            ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
            ([0xFE, 0xFF], "UTF-16BE"),
        ]
        let (head, location) = (blob.bytes.prefix(512), Diagnostic.Location(file: path))
        let zeros = (0..<2).map { side in head.indices.count { $0 & 1 == side && head[$0] == 0 } }
        let unmarked = zeros.contains { $0 * 8 > head.count } ? (zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE") : nil
        var name =
            marks.first { head.starts(with: $0.mark) }?.name
            ?? (head.starts(with: [0xEF, 0xBB, 0xBF]) ? nil : encoding ?? unmarked)
        if name == nil {
            guard !head.contains(0) else {
                throw CardError(
                    "this is not a text file", hint: "give card JSON, or a CSV, TSV or xlsx table", at: location)
            }
            if let line = Self.firstLineNotUTF8(in: blob) {
                name = "windows-1252"
                warnings = [
                    Diagnostic(
                        .warning, "the file is not UTF-8, so it is read as Windows-1252",
                        hint: "save it as UTF-8, or name a table's encoding with --encoding",
                        at: .init(file: path, line: line))
                ]
            }
        }
        self.path = path
        self.blob = try name.map { try Self.convert(blob, from: $0, at: location) } ?? blob
        start = self.blob.bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
    }

    package static func knows(encoding: String) -> Bool {
        var out: [CChar] = [0, 0, 0, 0]
        return icu_to_utf8(encoding, "", 0, &out, 4) != -1
    }

    private static func firstLineNotUTF8(in blob: Blob) -> Int? {
        var (bytes, offset) = (blob.bytes, 0)
        while offset < bytes.count {
            var end = min(bytes.count, offset + 65536)
            while end < min(bytes.count, offset + 65540), bytes[end] & 0xC0 == 0x80 { end += 1 }
            let part = UnsafeBufferPointer(rebasing: bytes[offset..<end])
            if String(validating: part, as: UTF8.self) == nil {
                let good = zip(part, String(decoding: part, as: UTF8.self).utf8).prefix { $0 == $1 }.count
                return bytes[..<(offset + good)].count { $0 == 10 } + 1
            }
            blob.passed(from: offset, to: end)
            offset = end
        }
        return nil
    }

    private static func convert(_ blob: Blob, from name: String, at location: Diagnostic.Location) throws -> Blob {
        guard let source = UnsafeRawPointer(blob.bytes.baseAddress)?.assumingMemoryBound(to: CChar.self) else {
            return blob
        }
        var length: Int32 = 0
        let room = blob.bytes.count * 3 + 4
        let converted = [UInt8](unsafeUninitializedCapacity: room) { buffer, count in
            buffer.withMemoryRebound(to: CChar.self) {
                length = icu_to_utf8(name, source, Int32(blob.bytes.count), $0.baseAddress, Int32(room))
            }
            count = max(0, Int(length))
        }
        guard length >= 0 else {
            throw CardError(
                "the file cannot be read as \(name)", hint: "save it as UTF-8, or name its encoding with --encoding",
                at: location)
        }
        return Blob(converted)
    }
}
