internal import CardPressCXXHash

/// A 128-bit fingerprint (XXH3). Equal digests are taken to mean equal content.
package struct Digest: Hashable, Sendable {
    package var high: UInt64
    package var low: UInt64

    package static let zero: Digest = Digest(high: 0, low: 0)

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    package init(bytes: UnsafeRawBufferPointer) {
        let hash = XXH3_128bits(bytes.baseAddress, bytes.count)
        self.init(high: hash.high64, low: hash.low64)
    }

    package init(_ bytes: [UInt8]) { self = bytes.withUnsafeBytes { Digest(bytes: $0) } }

    package init(_ text: String) {
        var text = text
        self = text.withUTF8 { Digest(bytes: UnsafeRawBufferPointer($0)) }
    }

    package init(of parts: (inout Builder) -> Void) {
        var builder = Builder()
        parts(&builder)
        self = builder.digest
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(low) }

    /// Collects the parts of a composite value.
    package struct Builder {
        private var words: [UInt64] = []

        package init() { words.reserveCapacity(16) }

        package var digest: Digest { words.withUnsafeBytes { Digest(bytes: $0) } }

        package mutating func add(_ value: Int) { words.append(UInt64(truncatingIfNeeded: value)) }
        package mutating func add(_ value: Double) { words.append(value.bitPattern) }
        package mutating func add(_ value: Bool) { words.append(value ? 1 : 0) }
        package mutating func add(_ value: String) { add(Digest(value)) }

        package mutating func add(_ value: Digest) {
            words.append(value.high)
            words.append(value.low)
        }
    }
}
