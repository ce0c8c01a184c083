import ImageCodecs
import TestSupport
import Testing

struct HuffmanEncoderTests {
    /// Nil if the encoder declines.
    private func deflated(_ bytes: [UInt8]) -> [UInt8]? {
        bytes.withUnsafeBytes { input in
            guard let start = input.baseAddress, let encoder = HuffmanEncoder(start, count: input.count) else {
                return nil
            }
            var out = [UInt8](repeating: 0, count: 2 * input.count + 200)
            let size = encoder.write(to: &out)
            return Array(out.prefix(size))
        }
    }

    private static func grain(count: Int, values: ClosedRange<UInt8> = 1...16) -> [UInt8] {
        var random = Seeded(state: UInt64(count))
        return (0..<count).map { _ in UInt8.random(in: values, using: &random) }
    }

    @Test(arguments: 12000..<12008, [UInt8(3), 40, 255])
    func grainOfAnyLengthComesBack(count: Int, largest: UInt8) throws {
        let bytes = Self.grain(count: count, values: 0...largest)
        #expect(try inflate(blocks: #require(deflated(bytes)), count: count) == bytes)
    }

    @Test func runsOfZerosOfEveryLengthComeBack() throws {
        let bytes = (0...300).flatMap { length in
            [UInt8](repeating: 0, count: length) + Self.grain(count: 50 + length)
        }
        #expect(try inflate(blocks: #require(deflated(bytes)), count: bytes.count) == bytes)
    }

    @Test func zerosAtBothEndsComeBackAndCostLittle() throws {
        let zeros = [UInt8](repeating: 0, count: 20000)
        let grain = Self.grain(count: 12000)
        let bytes = zeros + grain + zeros
        let blocks = try #require(deflated(bytes))
        #expect(inflate(blocks: blocks, count: bytes.count) == bytes)
        #expect(try blocks.count < #require(deflated(grain)).count + 500)
    }

    /// Each value is half as common as the one before, which would make the deepest tree, and the rare ones come
    /// together so that four of the longest codes meet in one word.
    @Test func valuesThatTheSampleMissedComeBack() throws {
        var random = Seeded(state: 1)
        var bytes = (0..<200_000).map { _ in UInt8(1 + random.next().leadingZeroBitCount) }
        bytes += 100...255
        #expect(try inflate(blocks: #require(deflated(bytes)), count: bytes.count) == bytes)
    }

    @Test func sixteenValuesTakeAboutFourBitsEach() throws {
        let size = try #require(deflated(Self.grain(count: 40000))).count
        #expect((20000..<21000).contains(size))
    }

    @Test func tooFewBytesAreDeclined() {
        #expect(deflated(Self.grain(count: 9000)) == nil)
    }

    @Test func aPatternIsDeclined() {
        let tiles = repeatElement(Self.grain(count: 120), count: 200)
        #expect(deflated(Array(tiles.joined())) == nil)
    }

    @Test func bytesThatAreMostlyZeroAreDeclined() {
        let sparse = Self.grain(count: 40000, values: 0...255).map { $0 < 200 ? 0 : $0 }
        #expect(deflated(sparse) == nil)
    }
}
