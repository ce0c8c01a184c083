import CardPressEncoders
import CardPressTestSupport
import Testing

struct HuffmanEncoderTests {
    /// Every kind of vector that this processor has must give the bytes that the Swift code does.
    private func deflated(_ bytes: [UInt8]) -> [UInt8] {
        let results = Vectors.available.map { vectors in
            var out = [UInt8](repeating: 0, count: 2 * bytes.count + 700)
            let readable = bytes + repeatElement(bytes[bytes.count - 1], count: 64)
            let size = HuffmanEncoder(vectors: vectors).deflate(readable, count: bytes.count, into: &out)
            return Array(out.prefix(size))
        }
        #expect(Set(results).count == 1)
        return results[0]
    }

    private static func grain(count: Int, values: ClosedRange<UInt8> = 1...16) -> [UInt8] {
        var random = Seeded(state: UInt64(count))
        return (0..<count).map { _ in UInt8.random(in: values, using: &random) }
    }

    @Test(arguments: 12000..<12008, [UInt8(3), 40, 255])
    func grainOfAnyLengthComesBack(count: Int, largest: UInt8) {
        let bytes = Self.grain(count: count, values: 0...largest)
        #expect(inflate(blocks: deflated(bytes), count: count) == bytes)
    }

    /// The other tests try whichever twins there are. This one says so if the widest is not among them.
    @Test(.needs(.avx512)) func theWidestTwinIsTried() {
        let bytes = Self.grain(count: 5000)
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    @Test func runsOfZerosOfEveryLengthComeBack() {
        let bytes = (0...530).flatMap { length in
            [UInt8](repeating: 0, count: length) + Self.grain(count: 1 + length % 9)
        }
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    @Test func zerosAtBothEndsComeBackAndCostLittle() {
        let zeros = [UInt8](repeating: 0, count: 20000)
        let grain = Self.grain(count: 12000)
        let bytes = zeros + grain + zeros
        let blocks = deflated(bytes)
        #expect(inflate(blocks: blocks, count: bytes.count) == bytes)
        #expect(blocks.count < deflated(grain).count + 500)
    }

    /// Each value is half as common as the one before, which would make the deepest tree, and the rare ones come
    /// together so that four of the longest codes meet in one word.
    @Test func valuesThatTheSampleMissedComeBack() {
        var random = Seeded(state: 1)
        var bytes = (0..<200_000).map { _ in UInt8(1 + random.next().leadingZeroBitCount) }
        bytes += 100...255
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    @Test func sixteenValuesTakeAboutFourBitsEach() {
        let size = deflated(Self.grain(count: 40000)).count
        #expect((20000..<21000).contains(size))
    }

    @Test(arguments: 1...70)
    func aFewBytesComeBack(count: Int) {
        for bytes in [Self.grain(count: count, values: 0...1), [UInt8](repeating: 7, count: count)] {
            #expect(inflate(blocks: deflated(bytes), count: count) == bytes)
        }
    }

    /// Counts that grow as Fibonacci's numbers do would give the rarest a code of 17 bits.
    @Test func codesThatWouldBeTooLongAreShortened() {
        let counts = sequence(first: (1, 1)) { ($0.1, $0.0 + $0.1) }.prefix(18).map(\.0)
        var random = Seeded(state: 1)
        let values = counts.enumerated().flatMap { repeatElement(UInt8($0.offset), count: $0.element) }
        let bytes = values.shuffled(using: &random)
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    @Test func aPlainStripTakesTwoBitsForEachLongestMatch() {
        #expect((250..<280).contains(deflated([UInt8](repeating: 0, count: 1 + 1000 * 258)).count))
    }

    @Test(arguments: 1...UInt64(20))
    func runsOfMixedLengthsComeBack(seed: UInt64) {
        var random = Seeded(state: seed)
        let bytes = (0..<200).flatMap { _ in
            repeatElement(UInt8.random(in: 0...3, using: &random), count: 1 << Int.random(in: 0...7, using: &random))
        }
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    @Test(arguments: [64, 128, 4096, 4160, 8192, 16384], -5...5)
    func aRunMayStartOrEndAtTheEdgeOfAVector(edge: Int, offset: Int) {
        let grain = Self.grain(count: edge + offset)
        let zeros = [UInt8](repeating: 0, count: edge + offset)
        for bytes in [zeros, zeros + grain, grain + zeros, grain + zeros.prefix(4) + grain, grain + zeros.prefix(5)] {
            #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
        }
    }

    @Test func runsAsDenseAsTheyCanBeComeBack() {
        let bytes = (0..<5000).flatMap { repeatElement(UInt8($0 % 2), count: 5) }
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }

    /// Zeros then get a code of one bit, and four of them do not fill a byte.
    @Test func theShortestCodesComeBack() {
        let bytes = Self.grain(count: 3000).flatMap { byte -> [UInt8] in [0, 0, 0, 0, byte] }
        #expect(inflate(blocks: deflated(bytes), count: bytes.count) == bytes)
    }
}
