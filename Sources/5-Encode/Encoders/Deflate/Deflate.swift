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
    private static let firstLengthSymbol = 257
    private static let longestMatchSymbol = 285
    static let shortestMatch = 3
    static let longestMatch = 258
    static let distanceSymbolCount = 30
    static let longestDistance = 32_768

    /// Ends a stream: a final block of fixed codes that holds only its end, which is seven zero bits (3.2.6).
    static let emptyFinalBlock: [UInt8] = [UInt8(BlockType.fixedCodes.header(isFinal: true)), 0]

    /// The length of a match as it is written: a symbol for a range of lengths, then the place in that range (3.2.5).
    struct MatchLength {
        let symbol: Int
        let extra: Bits

        /// `length` is from `shortestMatch` to `longestMatch`.
        @inline(__always)
        init(_ length: Int) {
            if length == longestMatch {
                symbol = longestMatchSymbol
                extra = Bits(value: 0, count: 0)
                return
            }
            // Each doubling has four symbols, so the top three bits choose the symbol and the rest are extra.
            let excess = length &- shortestMatch
            extra = Bits(lowest: Int.bitWidth &- (excess | 4).leadingZeroBitCount &- 3, of: excess)
            symbol = firstLengthSymbol &+ 4 &* extra.count &+ (excess &>> extra.count)
        }
    }

    /// How far back a match starts, written likewise, with two symbols for each doubling (3.2.5).
    struct Distance {
        let symbol: Int
        let extra: Bits

        /// `distance` is from 1 to `longestDistance`.
        @inline(__always)
        init(_ distance: Int) {
            let excess = distance &- 1
            extra = Bits(lowest: Int.bitWidth &- (excess | 2).leadingZeroBitCount &- 2, of: excess)
            symbol = 2 &* extra.count &+ (excess &>> extra.count)
        }
    }
}

/// Writes the start of a block that has codes of its own (RFC 1951, 3.2.7). The lengths of those codes are themselves
/// written with run lengths and Huffman codes.
final class BlockHeader {
    typealias Codes = UnsafeMutableBufferPointer<HuffmanCode>

    /// One code length, or several that are alike.
    private struct Entry {
        let symbol: Int
        var extraBits = 0
        var extraBitCount = 0
    }

    /// The symbols that stand for several lengths.
    private struct Repeat {
        static var lengthBefore: Repeat { Repeat(symbol: 16, fewest: 3, extraBitCount: 2) }
        static var fewZeros: Repeat { Repeat(symbol: 17, fewest: 3, extraBitCount: 3) }
        static var manyZeros: Repeat { Repeat(symbol: 18, fewest: 11, extraBitCount: 7) }

        let symbol: Int
        let fewest: Int
        let extraBitCount: Int

        var most: Int { fewest + (1 << extraBitCount) - 1 }

        /// The one that takes the most of `count` equal lengths.
        static func of(length: Int, count: Int) -> Repeat {
            guard length == 0 else { return lengthBefore }
            return count >= manyZeros.fewest ? manyZeros : fewZeros
        }
    }

    /// HLIT, HDIST and HCLEN each give a count, less the least that it can be.
    private static let fewestSymbols = 257
    private static let symbolCountBits = 5
    private static let fewestDistances = 1
    private static let distanceCountBits = 5
    private static let fewestLengthCodes = 4
    private static let lengthCodeCountBits = 4

    /// The lengths of the entries' own codes come in this order, and take three bits each.
    private static let lengthCodeOrder = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]
    private static let lengthCodeLengthBits = 3

    private let table = HuffmanTable(symbolCount: lengthCodeOrder.count, longest: (1 << lengthCodeLengthBits) - 1)
    /// There is room for an entry for each length.
    private let entries = UnsafeMutablePointer<Entry>.allocate(
        capacity: Deflate.symbolCount + Deflate.distanceSymbolCount)

    deinit {
        entries.deallocate()
    }

    /// The block is not the final one.
    func write(codes: Codes, distanceCodes: Codes, to output: inout BitWriter) {
        let symbolCount = max(Self.fewestSymbols, Self.countUsed(of: codes))
        let distanceCount = Self.countUsed(of: distanceCodes)
        var end = self.entries
        Self.addEntries(for: codes, count: symbolCount, at: &end)
        Self.addEntries(for: distanceCodes, count: distanceCount, at: &end)
        let entries = UnsafeBufferPointer(start: self.entries, count: end - self.entries)

        let counts = table.counts
        counts.update(repeating: 0)
        for entry in entries {
            counts[entry.symbol] &+= 1
        }
        table.build()
        let entryCodes = table.codes
        let order = Self.lengthCodeOrder
        let lengthCodeCount = (order.lastIndex { entryCodes[$0].length > 0 } ?? 0) + 1

        var writer = output
        writer.write(Deflate.BlockType.dynamicCodes.header(isFinal: false), bits: Deflate.BlockType.headerBits)
        writer.write(symbolCount - Self.fewestSymbols, bits: Self.symbolCountBits)
        writer.write(distanceCount - Self.fewestDistances, bits: Self.distanceCountBits)
        writer.write(lengthCodeCount - Self.fewestLengthCodes, bits: Self.lengthCodeCountBits)
        for symbol in order.prefix(lengthCodeCount) {
            writer.write(entryCodes[symbol].length, bits: Self.lengthCodeLengthBits)
        }
        for entry in entries {
            writer.write(Bits(entryCodes[entry.symbol]).then(Bits(value: entry.extraBits, count: entry.extraBitCount)))
        }
        output = writer
    }

    /// Up to the last symbol that comes.
    private static func countUsed(of codes: Codes) -> Int {
        (codes.lastIndex { $0.length > 0 } ?? 0) + 1
    }

    private static func addEntries(for codes: Codes, count: Int, at next: inout UnsafeMutablePointer<Entry>) {
        var symbol = 0
        while symbol < count {
            let length = codes[symbol].length
            let alike = Self.countAlike(in: codes, from: symbol, upTo: count)
            if alike == 1 {
                Self.add(Entry(symbol: length), at: &next)
            } else {
                Self.add(length: length, count: alike, at: &next)
            }
            symbol &+= alike
        }
    }

    /// Lengths that are too few for a repeat count as one. They are told from the others with a single branch.
    @inline(__always)
    private static func countAlike(in codes: Codes, from start: Int, upTo end: Int) -> Int {
        let length = codes[start].length
        guard start &+ 2 < end, (codes[start &+ 1].length ^ length) | (codes[start &+ 2].length ^ length) == 0 else {
            return 1
        }
        var alike = 3
        while start &+ alike < end, codes[start &+ alike].length == length {
            alike &+= 1
        }
        return alike
    }

    @inline(__always)
    private static func add(length: Int, count: Int, at next: inout UnsafeMutablePointer<Entry>) {
        var left = count
        if length > 0 {
            add(Entry(symbol: length), at: &next)
            left &-= 1
        }
        while left >= Repeat.lengthBefore.fewest {
            let kind = Repeat.of(length: length, count: left)
            let taken = min(left, kind.most)
            add(
                Entry(symbol: kind.symbol, extraBits: taken - kind.fewest, extraBitCount: kind.extraBitCount), at: &next
            )
            left &-= taken
        }
        for _ in 0..<left {
            add(Entry(symbol: length), at: &next)
        }
    }

    @inline(__always)
    private static func add(_ entry: Entry, at next: inout UnsafeMutablePointer<Entry>) {
        next.initialize(to: entry)
        next += 1
    }
}
