import CardPressCodecs

/// The checksum that ends a zlib stream (RFC 1950, 2.2). Those of a stream's parts can be joined without the bytes.
struct Adler32: Sendable {
    /// The largest prime below 65,536.
    private static let modulus = 65521

    /// One more than the sum of the bytes.
    private var sum = 1
    /// The sum of the values that `sum` had after each byte.
    private var sumOfSums = 0

    /// The checksum of no bytes.
    init() {}

    init(of bytes: UnsafeRawPointer, count: Int) {
        let value = Libdeflate.adler32(of: bytes, count: count)
        sum = value & 0xFFFF
        sumOfSums = value >> 16
    }

    var value: Int { sumOfSums << 16 | sum }

    /// Extends the checksum over `count` more bytes, whose own checksum is `next`.
    mutating func append(_ next: Adler32, count: Int) {
        // Both sums start from one, which must count only once. Adding the modulus keeps the difference positive.
        let sumOfBytes = sum - 1 + Self.modulus
        sumOfSums = (sumOfSums + next.sumOfSums + count * sumOfBytes) % Self.modulus
        sum = (sumOfBytes + next.sum) % Self.modulus
    }
}
