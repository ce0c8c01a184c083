import Support
import Testing

struct CacheTests {
    @Test func aStreamOfOneOffsIsBoundedAndSparesWhatIsShared() {
        let cache = Cache<Int>(bytes: 1000, entries: 500) { _ in 10 }
        cache.store(1, for: Digest("shared"))
        #expect(cache.find(Digest("shared")) == 1)
        for number in 0..<5000 { cache.store(number, for: Digest(String(number))) }
        #expect(cache.storedBytes <= 1010 && cache.find(Digest("shared")) == 1 && cache.find(Digest("0")) == nil)
    }

    @Test func threadsThatWantOneKeyMakeItOnce() {
        let (cache, made) = (Cache<Int>(bytes: 10, entries: 10) { _ in 1 }, Monitor(0))
        _ = Threads.map(64, jobs: 8) { _ in
            cache.value(for: .zero) {
                made.with { $0 += 1 }
                return 1
            }
        }
        #expect(made.with { $0 } == 1)
    }
}
