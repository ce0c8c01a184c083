import Support
import Testing

struct ThreadTests {
    @Test(arguments: [1, 2, 9]) func eachUseGetsItsOwnPartsInOrder(jobs: Int) throws {
        let needs = (0..<40).map { index in (0..<12).filter { ($0 * 7 + index) % 5 == 0 } } + [[]]
        let results = try Threads.map(needs: needs, parts: 12, jobs: jobs, make: { $0 * $0 }, use: { [$0] + $1 })
        #expect(results == needs.enumerated().map { [$0] + $1.map { $0 * $0 } })
    }

    @Test(arguments: [1, 2, 9]) func aPartThatFailsEndsTheWaitForIt(jobs: Int) {
        struct Broken: Error, Equatable { let part: Int }
        #expect(throws: Broken(part: 1)) {
            try Threads.map(
                needs: Array(repeating: [0, 1, 2], count: 20), parts: 3, jobs: jobs,
                make: { if $0 > 0 { throw Broken(part: $0) } }, use: { index, _ in index })
        }
    }
}
