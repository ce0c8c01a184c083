import CardPressSupport
import Testing

struct ThreadTests {
    struct Broken: Error, Equatable {
        let index: Int
    }

    @Test(arguments: [1, 2, 9]) func resultsKeepTheirOrder(jobs: Int) {
        #expect(Threads.map(50, jobs: jobs) { $0 * 2 } == Array(stride(from: 0, to: 100, by: 2)))
    }

    @Test(arguments: [1, 2, 9]) func theFirstErrorIsThrown(jobs: Int) {
        #expect(throws: Broken(index: 7)) {
            try Threads.map(50, jobs: jobs) { index in
                if index >= 7 { throw Broken(index: index) }
            }
        }
    }

    @Test(arguments: [1, 2, 9]) func eachUseGetsItsOwnPartsInOrder(jobs: Int) throws {
        let needs = (0..<40).map { index in (0..<12).filter { ($0 * 7 + index) % 5 == 0 } } + [[]]
        let results = try Threads.map(
            needs: needs,
            parts: 12,
            jobs: jobs,
            make: { part in part * part },
            use: { index, parts in [index] + parts })

        let expected = needs.enumerated().map { index, parts in [index] + parts.map { $0 * $0 } }
        #expect(results == expected)
    }

    @Test(arguments: [1, 2, 9]) func aPartThatFailsEndsTheWaitForIt(jobs: Int) {
        #expect(throws: Broken(index: 1)) {
            try Threads.map(
                needs: Array(repeating: [0, 1, 2], count: 20),
                parts: 3,
                jobs: jobs,
                make: { part in if part > 0 { throw Broken(index: part) } },
                use: { index, _ in index })
        }
    }
}
