internal import CardPressCKernels

/// One thing for a deflate block to write. Below `Deflate.symbolCount` it is that symbol, so a literal is its own byte.
///
/// A match is two tokens: the symbol of its length, and a tail for the extra bits and the distance. So every token is
/// written by one look-up in one table, with no branch.
package typealias Token = UInt16

enum Tokens {
    /// All tokens are less than this.
    static let kindCount = Int(CP_TOKEN_KINDS)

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
                HuffmanCode(bits: match.extraBits, length: match.extraBitCount + BlockHeader.distanceBits)
            )
        }
    }

    /// A 1 above the extra bits tells how many there are.
    private static func tail(of match: Deflate.MatchLength) -> Token {
        Token(Deflate.symbolCount + (1 << match.extraBitCount | match.extraBits))
    }
}
