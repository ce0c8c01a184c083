/// The numbers of the deflate format. Sections are those of RFC 1951.
enum Deflate {
    /// How a block's data is coded (3.2.3).
    enum BlockType: Int {
        case stored = 0
        case fixedCodes = 1
        case dynamicCodes = 2

        /// The length of `header(isFinal:)`.
        static let headerBits = 3

        /// The bits that start a block.
        func header(isFinal: Bool) -> Int {
            rawValue << 1 | (isFinal ? 1 : 0)
        }
    }

    /// Symbols below `endOfBlock` are literal bytes, and those above it are lengths of matches (3.2.5).
    static let symbolCount = 286
    static let endOfBlock = 256
    static let firstLengthSymbol = 257
    static let longestMatchSymbol = 285
    static let shortestMatch = 3
    static let longestMatch = 258

    /// Ends a stream: a final block of fixed codes that holds only its end, which is seven zero bits (3.2.6).
    static let emptyFinalBlock: [UInt8] = [UInt8(BlockType.fixedCodes.header(isFinal: true)), 0]

    /// The length of a match as it is written: a symbol for a range of lengths, then the place in that range (3.2.5).
    struct MatchLength {
        let symbol: Int
        let extraBits: Int
        let extraBitCount: Int

        /// `length` is from `shortestMatch` to `longestMatch`.
        init(_ length: Int) {
            if length == longestMatch {
                symbol = longestMatchSymbol
                extraBits = 0
                extraBitCount = 0
                return
            }
            // Each doubling has four symbols, so the top three bits choose the symbol and the rest are extra.
            let excess = length &- shortestMatch
            extraBitCount = max(0, Int.bitWidth &- excess.leadingZeroBitCount &- 3)
            symbol = firstLengthSymbol &+ 4 &* extraBitCount &+ (excess &>> extraBitCount)
            extraBits = excess & ((1 &<< extraBitCount) &- 1)
        }
    }
}
