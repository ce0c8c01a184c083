/// The order in which a file stores the bytes of a number.
enum ByteOrder {
    case bigEndian
    case littleEndian
}

/// Reads and writes the fields of image files. No offset that a file gives can make these trap.
extension [UInt8] {
    /// Whether the bytes at `offset` spell `mark`.
    func has(_ mark: String, at offset: Int) -> Bool {
        dropFirst(offset).starts(with: mark.utf8)
    }

    /// An unsigned number of `size` bytes, or nil past the end.
    func number(at offset: Int, size: Int, order: ByteOrder = .bigEndian) -> Int? {
        guard offset >= 0, offset + size <= count else { return nil }
        var number = 0
        for place in 0..<size {
            let index = order == .bigEndian ? place : size - 1 - place
            number = number << 8 | Int(self[offset + index])
        }
        return number
    }

    /// Appends the low 32 bits of `number`, as PNG and zlib store them.
    mutating func append(bigEndian32 number: Int) {
        Swift.withUnsafeBytes(of: UInt32(truncatingIfNeeded: number).bigEndian) { append(contentsOf: $0) }
    }
}
