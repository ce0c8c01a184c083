/// The encoding of `data:` addresses.
package enum Base64 {
    private static let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

    package static func encode(_ bytes: [UInt8]) -> String {
        var text: [UInt8] = []
        for start in stride(from: 0, to: bytes.count, by: 3) {
            let count = min(3, bytes.count - start)
            let group = (0..<3).reduce(0) { $0 << 8 | ($1 < count ? Int(bytes[start + $1]) : 0) }
            for place in 0..<4 { text.append(place <= count ? alphabet[group >> (18 - 6 * place) & 63] : 61) }
        }
        return String(decoding: text, as: UTF8.self)
    }

    package static func decode(_ text: Substring) -> [UInt8]? {
        var values = [Int](repeating: -1, count: 256)
        for (value, letter) in alphabet.enumerated() { values[Int(letter)] = value }
        var (bytes, pending, bits) = ([UInt8](), 0, 0)
        for letter in text.utf8 where letter > 32 && letter != 61 {
            guard values[Int(letter)] >= 0 else { return nil }
            (pending, bits) = ((pending << 6 | values[Int(letter)]) & 0xFFFF, bits + 6)
            guard bits >= 8 else { continue }
            bits -= 8
            bytes.append(UInt8(truncatingIfNeeded: pending >> bits))
        }
        return bytes
    }
}
