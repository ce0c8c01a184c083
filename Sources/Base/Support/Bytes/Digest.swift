internal import CardPressCXXHash

/// A 128-bit fingerprint (XXH3). Equal digests are taken to mean equal content.
@usableFromInline package struct Digest: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline package var high: UInt64
    @usableFromInline package var low: UInt64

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

    @usableFromInline package init(_ text: String) {
        var text = text
        self = text.withUTF8 { Digest(bytes: UnsafeRawBufferPointer($0)) }
    }

    package init(of parts: (inout Builder) -> Void) {
        var builder = Builder()
        parts(&builder)
        self = builder.digest
    }

    @inlinable package init<each Part: Digestible>(combining parts: repeat each Part) {
        var builder = Builder()
        repeat builder.add(each parts)
        self = builder.digest
    }

    @usableFromInline package func hash(into hasher: inout Hasher) { hasher.combine(low) }

    /// Collects the parts of a composite value.
    @usableFromInline package struct Builder {
        @usableFromInline var words: [UInt64] = []

        @usableFromInline package init() { words.reserveCapacity(16) }

        @usableFromInline package var digest: Digest { words.withUnsafeBytes { Digest(bytes: $0) } }

        @inlinable package mutating func add(_ part: some Digestible) { part.add(to: &self) }
    }
}

/// What can be a part of a `Digest`.
@usableFromInline package protocol Digestible {
    func add(to digest: inout Digest.Builder)
}

extension Int: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) {
        digest.words.append(UInt64(truncatingIfNeeded: self))
    }
}

extension Double: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.words.append(bitPattern) }
}

extension Bool: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.words.append(self ? 1 : 0) }
}

extension String: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.add(Digest(self)) }
}

extension Digest: Digestible {
    @inlinable package func add(to digest: inout Builder) {
        digest.words.append(high)
        digest.words.append(low)
    }
}

extension Array: Digestible where Element: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) {
        digest.add(count)
        for element in self {
            digest.add(element)
        }
    }
}
