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
        /// Most digests have few parts, and allocating room for those would take longer than hashing them.
        @usableFromInline var firstWords = SIMD16<UInt64>.zero
        @usableFromInline var count = 0
        /// Empty while `firstWords` has room for them.
        @usableFromInline var allWords: [UInt64] = []

        @inlinable package init() {}

        @usableFromInline package var digest: Digest {
            guard allWords.isEmpty else { return allWords.withUnsafeBytes { Digest(bytes: $0) } }
            return withUnsafeBytes(of: firstWords) { bytes in
                Digest(bytes: UnsafeRawBufferPointer(rebasing: bytes.prefix(count * MemoryLayout<UInt64>.size)))
            }
        }

        @inlinable mutating func add(word: UInt64) {
            guard count < firstWords.scalarCount else { return addFurther(word) }
            withUnsafeMutableBytes(of: &firstWords) {
                $0.storeBytes(of: word, toByteOffset: count &* MemoryLayout<UInt64>.size, as: UInt64.self)
            }
            count &+= 1
        }

        @usableFromInline mutating func addFurther(_ word: UInt64) {
            if allWords.isEmpty {
                allWords.reserveCapacity(8 * count)
                withUnsafeBytes(of: firstWords) { allWords += $0.assumingMemoryBound(to: UInt64.self) }
            }
            allWords.append(word)
        }

        @inlinable package mutating func add(_ part: some Digestible) { part.add(to: &self) }
    }
}

/// What can be a part of a `Digest`.
@usableFromInline package protocol Digestible {
    func add(to digest: inout Digest.Builder)
}

extension Int: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) {
        digest.add(word: UInt64(truncatingIfNeeded: self))
    }
}

extension Double: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.add(word: bitPattern) }
}

extension Bool: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.add(word: self ? 1 : 0) }
}

extension String: Digestible {
    @inlinable package func add(to digest: inout Digest.Builder) { digest.add(Digest(self)) }
}

extension Digest: Digestible {
    @inlinable package func add(to digest: inout Builder) {
        digest.add(word: high)
        digest.add(word: low)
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
