import Support

extension Blob {
    /// A file is validated in chunks of about this many bytes, so that a large one is never all in memory.
    private static let validationChunkSize = 64 << 10
    private static let longestUTF8Sequence = 4

    /// Counts from 1. Nil when every byte is valid UTF-8.
    func firstLineNotUTF8() -> Int? {
        var start = 0
        while start < bytes.count {
            let end = characterBoundary(from: start + Self.validationChunkSize)
            let chunk = UnsafeBufferPointer(rebasing: bytes[start..<end])
            if String(validating: chunk, as: UTF8.self) == nil {
                let valid = bytes[..<(start + Self.validLength(of: chunk))]
                return valid.count { $0 == .lineFeed } + 1
            }
            passed(from: start, to: end)
            start = end
        }
        return nil
    }

    /// The first offset from `offset` on that does not split a character.
    private func characterBoundary(from offset: Int) -> Int {
        let limit = min(bytes.count, offset + Self.longestUTF8Sequence)
        var boundary = min(bytes.count, offset)
        while boundary < limit, bytes[boundary].isUTF8Continuation {
            boundary += 1
        }
        return boundary
    }

    /// Decoding repairs what is invalid, so the repaired text parts from the bytes where the first fault is.
    private static func validLength(of chunk: UnsafeBufferPointer<UInt8>) -> Int {
        let repaired = String(decoding: chunk, as: UTF8.self).utf8
        return zip(chunk, repaired).prefix { $0 == $1 }.count
    }
}
