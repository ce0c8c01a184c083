import CardPressSupport
import Testing

struct DigestTests {
    /// A builder keeps its first words apart from the others.
    @Test(arguments: [0, 1, 15, 16, 17, 300])
    func partsGiveTheDigestOfTheirBytes(count: Int) {
        let numbers = Array(1..<count + 1)
        let built = Digest { builder in
            for number in numbers {
                builder.add(number)
            }
        }
        #expect(built == numbers.withUnsafeBytes { Digest(bytes: $0) })
    }
}
