/// Random numbers that are the same in every run.
package struct Seeded: RandomNumberGenerator {
    private var state: UInt64

    package init(state: UInt64) {
        self.state = state
    }

    /// Knuth's linear congruential generator, with its weak low bits mixed away.
    package mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return (state ^ state >> 32) &* 0x9E37_79B9_7F4A_7C15
    }
}
