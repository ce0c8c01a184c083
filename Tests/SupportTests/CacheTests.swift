import CardPressSupport
import Synchronization
import Testing

struct CacheTests {
    @Test func aStreamOfOneOffsIsBoundedAndSparesWhatIsShared() {
        let cache = Cache<Int>(bytes: 1000, entries: 500) { _ in 10 }
        cache.store(1, for: Digest("shared"))
        #expect(cache.find(Digest("shared")) == 1)

        for number in 0..<5000 {
            cache.store(number, for: Digest(String(number)))
        }
        #expect(cache.storedBytes <= 1010)
        #expect(cache.find(Digest("shared")) == 1)
        #expect(cache.find(Digest("0")) == nil)
        #expect(cache.find(Digest("4999")) == 4999)
    }

    @Test func theNumberOfEntriesIsBoundedToo() {
        let cache = Cache<Int>(entries: 16)
        let keys = (0..<100).map { Digest(String($0)) }
        for key in keys {
            cache.store(0, for: key)
        }
        #expect((14...16).contains(keys.compactMap(cache.find).count))
    }

    @Test func aValueLargerThanTheCacheIsNotKept() {
        let cache = Cache<Int>(bytes: 10, entries: 10) { $0 }
        #expect(cache.value(for: .zero) { 11 } == 11)
        #expect(cache.find(.zero) == nil)
    }

    @Test func threadsThatWantOneKeyMakeItOnce() {
        let cache = Cache<Int>(entries: 10)
        let timesMade = Atomic(0)
        _ = Threads.map(64, jobs: 8) { _ in
            cache.value(for: .zero) { timesMade.add(1, ordering: .relaxed).newValue }
        }
        let count = timesMade.load(ordering: .relaxed)
        #expect(count == 1)
    }

    @Test func aKeyTellsWhereEachListEnds() {
        #expect(Digest(combining: [1, 2], [3]) != Digest(combining: [1], [2, 3]))
    }

    @Test func aKeyIsTheSameHoweverItsPartsAreGiven() {
        let built = Digest { digest in
            digest.add("a")
            digest.add(0.5)
        }
        #expect(Digest(combining: "a", 0.5) == built)
    }
}
