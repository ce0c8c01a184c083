internal import CardPressCKernels

/// One thing for a deflate block to write. Below `Deflate.symbolCount` it is that symbol, so a literal is its own byte.
///
/// A match is two tokens: the symbol of its length, and a tail for the extra bits and the distance. So every token is
/// written by one look-up in one table, with no branch.
package typealias Token = UInt16

enum Tokens {
    /// All tokens are less than this.
    static let kindCount = Int(CP_TOKEN_KINDS)

    /// Only a distance of one is used, whose code is a zero bit.
    static let distanceBits = 1

    /// By length. The lengths that no match can have are there only so that the table can be read without a test.
    nonisolated(unsafe) static let matches: UnsafePointer<cp_match> = {
        let table = UnsafeMutablePointer<cp_match>.allocate(capacity: Deflate.longestMatch + 1)
        for length in 0...Deflate.longestMatch {
            let match = Deflate.MatchLength(max(length, Deflate.shortestMatch))
            table[length] = cp_match(symbol: Token(match.symbol), tail: tail(of: match))
        }
        return UnsafePointer(table)
    }()

    /// Each tail, and the bits that it stands for.
    static var tails: [(token: Token, code: HuffmanCode)] {
        (Deflate.shortestMatch...Deflate.longestMatch).map(Deflate.MatchLength.init).map { match in
            // The code of the distance is zeros.
            (
                tail(of: match),
                HuffmanCode(bits: match.extra.value, length: match.extra.count + distanceBits)
            )
        }
    }

    /// A 1 above the extra bits tells how many there are.
    private static func tail(of match: Deflate.MatchLength) -> Token {
        Token(Deflate.symbolCount + (1 << match.extra.count | match.extra.value))
    }
}

/// Turns bytes into tokens: matches where they repeat the byte before them, and literals for the rest. In filtered rows,
/// the repeats are the plain and the evenly shaded parts.
package final class Tokenizer {
    /// Fewer repeats than this are cheaper as literals.
    private static let shortestRun = 4
    /// The bytes that one word of marks tells of.
    private static let wordBits = 64
    /// How many tokens past the last may be overwritten.
    private static let overrun = 64
    /// Literals are copied so many at a time, since a loop of any length would be mispredicted at every run.
    private typealias Literals = SIMD16<UInt8>

    /// Bit `n`, counted through all words from the lowest bit up, is set if byte `n + 1` equals byte `n`.
    private var marks = UnsafeMutableBufferPointer<UInt64>.allocate(capacity: 0)
    private var tokens = UnsafeMutableBufferPointer<Token>.allocate(capacity: 0)
    private let vectors: Vectors

    package init(vectors: Vectors = .best) {
        self.vectors = vectors
    }

    deinit {
        marks.deallocate()
        tokens.deallocate()
    }

    /// `count` is at least one, and 64 more bytes must be readable. The tokens are valid until the next call.
    package func tokens(of bytes: UnsafePointer<UInt8>, count: Int) -> UnsafeBufferPointer<Token> {
        makeRoom(for: count)
        guard let first = tokens.baseAddress else { return UnsafeBufferPointer(tokens) }
        let tokenCount =
            switch vectors {
            case .none: write(bytes, count: count, to: first)
            case .avx2, .avx512: cp_tokenize(first, bytes, count, Tokens.matches)
            }
        return UnsafeBufferPointer(start: first, count: tokenCount)
    }

    /// Returns how many tokens it wrote.
    private func write(_ bytes: UnsafePointer<UInt8>, count: Int, to first: UnsafeMutablePointer<Token>) -> Int {
        let repeats = markRepeats(in: bytes, pairCount: count - 1)
        let matches = Tokens.matches
        var out = first
        var covered = 0

        while let start = Self.nextRun(in: repeats, from: covered) {
            let end = Self.endOfRun(in: repeats, from: start)
            Self.addLiterals(bytes + covered, count: start &+ 1 &- covered, to: &out)
            Self.forEachMatch(inRun: end &- start) { length in
                out[0] = matches[length].symbol
                out[1] = matches[length].tail
                out += 2
            }
            covered = end &+ 1
        }
        Self.addLiterals(bytes + covered, count: count - covered, to: &out)
        return out - first
    }

    @inline(__always)
    private static func addLiterals(_ bytes: UnsafeRawPointer, count: Int, to out: inout UnsafeMutablePointer<Token>) {
        var done = 0
        repeat {
            let literals = bytes.loadUnaligned(fromByteOffset: done, as: Literals.self)
            UnsafeMutableRawPointer(out + done).storeBytes(
                of: .init(truncatingIfNeeded: literals), as: SIMD16<Token>.self)
            done &+= Literals.scalarCount
        } while done < count
        out += count
    }

    /// Divides a run so that no part is too short for a match.
    @inline(__always)
    private static func forEachMatch(inRun length: Int, _ body: (_ length: Int) -> Void) {
        var left = length
        while left >= Deflate.longestMatch &+ Deflate.shortestMatch {
            body(Deflate.longestMatch)
            left &-= Deflate.longestMatch
        }
        if left > Deflate.longestMatch {
            body(Deflate.shortestMatch)
            left &-= Deflate.shortestMatch
        }
        body(left)
    }

    /// A word of zeros follows the marks, so that no search needs to look for their end.
    private static func wordCount(for pairCount: Int) -> Int { pairCount / wordBits + 2 }

    private func makeRoom(for count: Int) {
        guard tokens.count < count + Self.overrun else { return }
        marks.deallocate()
        tokens.deallocate()
        marks = .allocate(capacity: Self.wordCount(for: count))
        tokens = .allocate(capacity: count + Self.overrun)
    }

    private func markRepeats(in bytes: UnsafePointer<UInt8>, pairCount: Int) -> UnsafeBufferPointer<UInt64> {
        let wordCount = Self.wordCount(for: pairCount)
        for word in 0..<wordCount {
            let first = word * Self.wordBits
            var bits: UInt64 = 0
            for bit in 0..<max(0, min(Self.wordBits, pairCount - first)) {
                bits |= (bytes[first &+ bit] == bytes[first &+ bit &+ 1] ? 1 : 0) &<< UInt64(bit)
            }
            marks[word] = bits
        }
        return UnsafeBufferPointer(rebasing: marks[..<wordCount])
    }

    /// The first bit from `start` on that begins enough set bits.
    @inline(__always)
    private static func nextRun(in repeats: UnsafeBufferPointer<UInt64>, from start: Int) -> Int? {
        var word = start / wordBits
        var wanted = UInt64.max &<< UInt64(truncatingIfNeeded: start)
        while word &+ 1 < repeats.count {
            var starts = repeats[word] & wanted
            for shift in 1..<UInt64(shortestRun) {
                starts &= repeats[word] &>> shift | repeats[word &+ 1] &<< (0 &- shift)
            }
            if starts != 0 { return word &* wordBits &+ starts.trailingZeroBitCount }
            word &+= 1
            wanted = .max
        }
        return nil
    }

    /// The first bit from `start` on that is not set.
    @inline(__always)
    private static func endOfRun(in repeats: UnsafeBufferPointer<UInt64>, from start: Int) -> Int {
        var word = start / wordBits
        var ends = ~repeats[word] & UInt64.max &<< UInt64(truncatingIfNeeded: start)
        while ends == 0 {
            word &+= 1
            ends = ~repeats[word]
        }
        return word &* wordBits &+ ends.trailingZeroBitCount
    }
}
