/// The order in which a file stores the bytes of a number.
package enum ByteOrder {
    case bigEndian
    case littleEndian
}

/// Reads and writes the fields of image files. No offset that a file gives can make these trap.
extension [UInt8] {
    /// Whether the bytes at `offset` spell `mark`.
    package func has(_ mark: String, at offset: Int) -> Bool {
        dropFirst(offset).starts(with: mark.utf8)
    }

    /// An unsigned number of `size` bytes, or nil past the end.
    package func number(at offset: Int, size: Int, order: ByteOrder = .bigEndian) -> Int? {
        guard offset >= 0, offset + size <= count else { return nil }
        var number = 0
        for place in 0..<size {
            let index = order == .bigEndian ? place : size - 1 - place
            number = number << 8 | Int(self[offset + index])
        }
        return number
    }

    /// Appends the low 32 bits of `number`, as PNG and zlib store them.
    package mutating func append(bigEndian32 number: Int) {
        Swift.withUnsafeBytes(of: UInt32(truncatingIfNeeded: number).bigEndian) { append(contentsOf: $0) }
    }
}

/// How the files start that cardpress both reads and writes.
package enum Signature {
    /// PNG, 5.2.
    package static let png: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
    /// The marker for the start of the image, and the first byte of the next marker.
    package static let jpeg: [UInt8] = [0xFF, 0xD8, 0xFF]

    /// A size stands between the two words.
    package static func isWebP(_ file: [UInt8]) -> Bool {
        file.has("RIFF", at: 0) && file.has("WEBP", at: 8)
    }
}
