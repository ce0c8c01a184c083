/// Huffman's codes for an alphabet. One is made for every strip, so the table keeps its memory from one to the next.
final class HuffmanTable {
    /// A symbol and its weight in one number, which sorts quickly.
    private struct Leaf {
        static let weightBits = 16

        let weight: UInt16
        let symbol: UInt16
    }

    /// Few leaves are heavier.
    private static let heaviestTallied = 127

    /// How often each symbol comes. The caller fills it.
    let counts: UnsafeMutableBufferPointer<UInt32>
    /// By symbol. One that does not come has a length of 0.
    let codes: UnsafeMutableBufferPointer<HuffmanCode>
    /// In bits.
    private let longest: Int

    private let leaves: UnsafeMutableBufferPointer<Leaf>
    private let unsorted: UnsafeMutableBufferPointer<Leaf>
    /// For each branch of the tree: its weight, then the number of its parent, and at last its depth.
    private let branches: UnsafeMutableBufferPointer<Int>
    /// Counts by weight while sorting, and by the length of a code after that.
    private let tally: UnsafeMutableBufferPointer<Int32>

    init(symbolCount: Int, longest: Int) {
        self.longest = longest
        counts = .allocate(capacity: symbolCount)
        codes = .allocate(capacity: symbolCount)
        leaves = .allocate(capacity: symbolCount)
        unsorted = .allocate(capacity: symbolCount)
        branches = .allocate(capacity: symbolCount)
        tally = .allocate(capacity: Self.heaviestTallied + 1)
    }

    deinit {
        counts.deallocate()
        codes.deallocate()
        leaves.deallocate()
        unsorted.deallocate()
        branches.deallocate()
        tally.deallocate()
    }

    /// Makes `codes` from `counts`, in which at least two symbols come.
    func build() {
        let leafCount = gatherLeaves()
        sortLeaves(count: leafCount)
        joinLeaves(count: leafCount)
        tallyLengths(leafCount: leafCount)
        assignCodes()
    }

    /// Returns how many there are.
    private func gatherLeaves() -> Int {
        let allBits = counts.reduce(0, |)
        let shift = UInt32(max(0, UInt32.bitWidth - allBits.leadingZeroBitCount - Leaf.weightBits))
        var leafCount = 0
        for symbol in counts.indices {
            let weight = UInt16(truncatingIfNeeded: max(1, counts[symbol] &>> shift))
            // The leaf of a symbol that does not come is overwritten by the next, which spares a branch.
            // Negating any count but 0 sets the top bit; a comparison would be compiled to a branch again.
            unsorted[leafCount] = Leaf(weight: weight, symbol: UInt16(truncatingIfNeeded: symbol))
            leafCount &+= Int((0 &- UInt64(counts[symbol])) &>> (UInt64.bitWidth - 1))
        }
        return leafCount
    }

    /// By weight, with equals in their order. A counting sort places the light leaves, and the others are inserted.
    private func sortLeaves(count: Int) {
        // Local copies stay in registers.
        let tally = tally
        let leaves = leaves
        let unsorted = unsorted[..<count]

        tally.update(repeating: 0)
        for leaf in unsorted {
            tally[min(Int(leaf.weight), Self.heaviestTallied)] &+= 1
        }
        var start: Int32 = 0
        for weight in tally.indices {
            start &+= exchange(&tally[weight], with: start)
        }
        let firstHeavy = Int(tally[Self.heaviestTallied])
        for leaf in unsorted {
            let weight = min(Int(leaf.weight), Self.heaviestTallied)
            leaves[Int(tally[weight])] = leaf
            tally[weight] &+= 1
        }

        for index in firstHeavy..<count {
            let leaf = leaves[index]
            var place = index
            while place > firstHeavy, leaves[place &- 1].weight > leaf.weight {
                leaves[place] = leaves[place &- 1]
                place &-= 1
            }
            leaves[place] = leaf
        }
    }

    /// Joins the two lightest nodes until one is left, and leaves each branch's parent in `branches`. They are made in
    /// order of weight, so the lightest node is always the next leaf or the next branch.
    private func joinLeaves(count: Int) {
        var nextLeaf = 0
        var nextBranch = 0
        for parent in 0..<count - 1 {
            var weight = 0
            for _ in 0..<2 {
                if nextLeaf < count, nextBranch == parent || Int(leaves[nextLeaf].weight) <= branches[nextBranch] {
                    weight &+= Int(leaves[nextLeaf].weight)
                    nextLeaf &+= 1
                } else {
                    weight &+= exchange(&branches[nextBranch], with: parent)
                    nextBranch &+= 1
                }
            }
            branches[parent] = weight
        }
    }

    /// Counts the codes of each length. Going down from the root, each branch splits one code into two longer ones.
    /// Where those would be too long, it splits the longest code that may still be split.
    private func tallyLengths(leafCount: Int) {
        for length in 0...longest {
            tally[length] = length == 1 ? 2 : 0
        }
        let root = leafCount - 2
        branches[root] = 0

        for branch in (0..<root).reversed() {
            branches[branch] = branches[branches[branch]] &+ 1
            var length = min(branches[branch], longest &- 1)
            while tally[length] == 0 {
                length &-= 1
            }
            tally[length] &-= 1
            tally[length &+ 1] &+= 2
        }
    }

    /// The lightest leaves get the longest codes, and the codes of one length count up with their symbols
    /// (RFC 1951, 3.2.2).
    private func assignCodes() {
        let lengths = branches
        lengths.update(repeating: 0)
        var leaf = 0
        for length in (1...longest).reversed() {
            for _ in 0..<tally[length] {
                lengths[Int(leaves[leaf].symbol)] = length
                leaf &+= 1
            }
        }

        var firstValue: Int32 = 0
        for length in 1...longest {
            firstValue = (firstValue &+ exchange(&tally[length], with: firstValue)) &* 2
        }
        // A symbol that does not come takes the value 0, and leaves it to the next.
        let tally = tally
        let codes = codes
        for symbol in codes.indices {
            let length = lengths[symbol]
            let value = tally[length]
            codes[symbol] = HuffmanCode(value: Int(value), length: length)
            tally[length] = value &+ Int32(truncatingIfNeeded: length.signum())
        }
    }
}

/// One symbol's code, packed so that `BitWriter` needs a single load for it.
struct HuffmanCode {
    /// In bits. Four codes and the seven bits that may be left over from before must fit one word.
    static let longest = 14
    /// The part of `word` that holds the length.
    static let lengthMask: UInt64 = 0xFF

    /// The code's bits are at the top, in the order in which they are written, and their number is at the bottom.
    let word: UInt64

    /// For a symbol that does not come.
    static var unused: HuffmanCode { HuffmanCode(word: 0) }

    private init(word: UInt64) {
        self.word = word
    }

    /// `bits` are written from the lowest up.
    init(bits: Int, length: Int) {
        word = UInt64(truncatingIfNeeded: bits &<< (UInt64.bitWidth &- length) | length)
    }

    /// `value` is the code as RFC 1951 shows it, to be written from its highest bit down (3.1.1).
    init(value: Int, length: Int) {
        let reversed = UInt64(Self.reversed(UInt16(truncatingIfNeeded: value)))
        word = reversed &<< (UInt64.bitWidth - UInt16.bitWidth) | UInt64(truncatingIfNeeded: length)
    }

    /// Its bits with a 1 above them, which tells their number.
    var marked: UInt16 { UInt16(truncatingIfNeeded: word &>> (0 &- word) | 1 &<< word) }

    /// In bits.
    var length: Int { Int(word & Self.lengthMask) }

    /// Swaps neighbouring bits, then pairs, then nibbles and then bytes.
    private static func reversed(_ value: UInt16) -> UInt16 {
        var bits = ((value & 0x5555) << 1) | ((value >> 1) & 0x5555)
        bits = ((bits & 0x3333) << 2) | ((bits >> 2) & 0x3333)
        bits = ((bits & 0x0F0F) << 4) | ((bits >> 4) & 0x0F0F)
        return bits.byteSwapped
    }
}
