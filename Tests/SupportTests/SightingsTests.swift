import CardPressSupport
import Testing

struct SightingsTests {
    @Test(arguments: [Digest.zero, Digest("glyph")])
    func onlyTheFirstSightingIsNew(digest: Digest) {
        let sightings = Sightings(slotCount: 8)
        #expect((0..<3).map { _ in sightings.isRepeat(digest) } == [false, true, true])
    }

    @Test func aDigestIsNewAgainOnceAnotherHasTakenItsSlot() {
        let sightings = Sightings(slotCount: 1)
        #expect(["a", "b", "a"].map { sightings.isRepeat(Digest($0)) } == [false, false, false])
    }
}
