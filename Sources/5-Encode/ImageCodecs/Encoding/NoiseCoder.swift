/// Deflates the filtered rows of a photo with Huffman codes alone, and runs of zeros where the background shows.
///
/// Grain does not repeat, so searching it for matches, as ISA-L does, takes most of a card's time and gains nothing.
struct NoiseCoder {
    /// Four codes and the bits left over from before must fit one word.
    private static let longestCode = 14
    private static let symbolCount = 286
    /// For each symbol: its bits at the top of the word, in the order they are written, and their number at the bottom.
    private let codes: [UInt64]
    private let bytes: UnsafeRawPointer
    private let count: Int

    /// Looks at a sample. Nil when the bytes do repeat, as those of drawings, text and patterns do.
    init?(_ bytes: UnsafeRawPointer, count: Int) {
        var (counts, sampled) = ([Int](repeating: 0, count: Self.symbolCount), [Int]())
        // A step that is a multiple of neither 3 nor 4 visits every channel.
        let step = 61
        counts.withUnsafeMutableBufferPointer { counts in
            for offset in stride(from: 0, to: count - 16, by: step) {
                let word = bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
                guard word != 0 else { continue }
                sampled.append(offset)
                for place in 0..<UInt64(8) { counts[Int(word &>> (8 * place) & 255)] &+= 1 }
            }
        }
        // With mostly zeros, one bit a byte is too much to pay.
        guard sampled.count >= 150, counts[0] < sampled.count * 8 * 2 / 3 else { return nil }
        let repeats = (1...4).count { Self.recurs(bytes, at: sampled[sampled.count * $0 / 5]) }
        guard repeats < 2 else { return nil }
        counts[285] = (count / step - sampled.count) / 32
        (self.bytes, self.count, codes) = (bytes, count, Self.codes(lengths: Self.lengths(for: counts)))
    }

    /// Whether the 16 bytes at `offset` also come shortly before it.
    private static func recurs(_ bytes: UnsafeRawPointer, at offset: Int) -> Bool {
        let word = { (offset: Int) in bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self) }
        let (first, second) = (word(offset), word(offset + 8))
        return (max(0, offset - 2048)..<offset).contains { word($0) == first && word($0 &+ 8) == second }
    }

    /// Huffman's code lengths. Every symbol gets one, since the sample may have missed it.
    private static func lengths(for counts: [Int]) -> [Int] {
        var floor = 1 + (counts.reduce(0, +) * 4) >> longestCode
        while true {
            let leaves = counts.indices.map { max(floor, counts[$0] * 4) << 9 | $0 }.sorted()
            var weights = leaves.map { $0 >> 9 }
            var (parents, leaf, branch) = ([Int](repeating: 0, count: 2 * symbolCount - 1), 0, symbolCount)
            for node in symbolCount..<parents.count {
                var sum = 0
                for _ in 0..<2 {
                    let takesLeaf = leaf < symbolCount && (branch == node || weights[leaf] <= weights[branch])
                    sum += weights[takesLeaf ? leaf : branch]
                    parents[takesLeaf ? leaf : branch] = node
                    if takesLeaf { leaf += 1 } else { branch += 1 }
                }
                weights.append(sum)
            }
            var depths = [Int](repeating: 0, count: parents.count)
            for node in parents.indices.dropLast().reversed() { depths[node] = depths[parents[node]] + 1 }
            if depths[0] <= longestCode {
                var lengths = counts
                for (place, leaf) in leaves.enumerated() { lengths[leaf & 511] = depths[place] }
                return lengths
            }
            floor *= 2
        }
    }

    /// The canonical codes of RFC 1951.
    private static func codes(lengths: [Int]) -> [UInt64] {
        var next = [Int](repeating: 0, count: longestCode + 2)
        for length in lengths { next[length + 1] += 2 }
        for length in 1...longestCode { next[length + 1] += 2 * next[length] }
        return lengths.map { length in
            next[length] += 1
            return UInt64(reversed(next[length] - 1, length: length)) << (64 - length) | UInt64(length)
        }
    }

    private static func reversed(_ code: Int, length: Int) -> Int {
        var bits = (code & 0x5555) << 1 | code >> 1 & 0x5555
        bits = (bits & 0x3333) << 2 | bits >> 2 & 0x3333
        bits = (bits & 0x0F0F) << 4 | bits >> 4 & 0x0F0F
        return Int(UInt16(bits).byteSwapped) >> (16 - length)
    }

    private struct BitWriter {
        var next: UnsafeMutableRawPointer
        var pending: UInt64 = 0
        var pendingCount: UInt64 = 0

        @inline(__always) mutating func add(_ code: UInt64) {
            pending |= (code &>> (0 &- code)) &<< pendingCount
            pendingCount &+= code & 255
        }

        /// Joins four codes into one. What their lengths leave in the low byte of `bits` never reaches the codes.
        @inline(__always) mutating func put(four bytes: UnsafeRawPointer, codes: UnsafeBufferPointer<UInt64>) {
            var (bits, length): (UInt64, UInt64) = (0, 0)
            for place in 0..<4 {
                let code = codes[Int(bytes.load(fromByteOffset: place, as: UInt8.self))]
                (bits, length) = (bits &>> code | code, length &+ code)
            }
            pending |= (bits &>> (0 &- length)) &<< pendingCount
            pendingCount &+= length & 255
            flush()
        }

        @inline(__always) mutating func flush() {
            next.storeBytes(of: pending.littleEndian, as: UInt64.self)
            next += Int(truncatingIfNeeded: pendingCount &>> 3)
            (pending, pendingCount) = (pending &>> (pendingCount & 56), pendingCount & 7)
        }

        @inline(__always) mutating func put(_ value: Int, bits: Int) {
            pending |= UInt64(truncatingIfNeeded: value) &<< pendingCount
            pendingCount &+= UInt64(truncatingIfNeeded: bits)
            flush()
        }
    }

    /// Writes blocks that are not final and end on a whole byte, and returns their size: at most twice the input, plus 200.
    func write(to out: UnsafeMutableRawPointer) -> Int {
        var writer = BitWriter(next: out)
        // A dynamic block with 286 symbols and 2 distances, whose code lengths are written as plain 4-bit numbers.
        for (value, bits) in [(0b100, 3), (Self.symbolCount - 257, 5), (1, 5), (15, 4)] {
            writer.put(value, bits: bits)
        }
        for place in 0..<19 { writer.put(place < 3 ? 0 : 4, bits: 3) }
        for length in codes.map({ Int($0 & 255) }) + [1, 1] { writer.put(Self.reversed(length, length: 4), bits: 4) }
        writer = codes.withUnsafeBufferPointer { [bytes, count] codes in
            var (writer, offset) = (writer, 0)
            let word = { (offset: Int) in bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian }
            while offset &+ 8 <= count {
                let eight = word(offset)
                if eight == 0, offset > 0, bytes.load(fromByteOffset: offset - 1, as: UInt8.self) == 0 {
                    var length = 8
                    while length < 264, offset + length + 8 <= count, word(offset + length) == 0 { length += 8 }
                    if length >= 24 {
                        // The symbol and extra bits of the length, then a 0 bit for a distance of 1.
                        length = min(length, 258)
                        let extra = length == 258 ? 0 : 61 - (length - 3).leadingZeroBitCount
                        writer.add(codes[length == 258 ? 285 : 257 + 4 * extra + (length - 3) >> extra])
                        writer.put((length - 3) & (1 << extra - 1), bits: extra + 1)
                        offset += length
                        continue
                    }
                }
                writer.put(four: bytes + offset, codes: codes)
                writer.put(four: bytes + offset + 4, codes: codes)
                offset &+= 8
            }
            for offset in offset..<count {
                writer.add(codes[Int(bytes.load(fromByteOffset: offset, as: UInt8.self))])
                writer.flush()
            }
            return writer
        }
        // The end of the block, and an empty stored one to reach a whole byte.
        writer.add(codes[256])
        writer.put(0, bits: 3)
        writer.put(0, bits: -Int(writer.pendingCount) & 7)
        writer.put(0, bits: 16)
        writer.put(0xFFFF, bits: 16)
        return writer.next - out
    }
}
