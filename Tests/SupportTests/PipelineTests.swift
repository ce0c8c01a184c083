import CardPressSupport
import Testing

struct PipelineTests {
    /// Gives 0, 1, 2 and so on, and counts how many were taken.
    final class Counter: Sendable {
        let taken = Monitor(0)
        let limit: Int

        init(limit: Int) {
            self.limit = limit
        }

        func next() -> Int? {
            taken.with { taken in
                guard taken < limit else { return nil }
                taken += 1
                return taken - 1
            }
        }
    }

    @Test(arguments: [1, 2, 9]) func resultsComeInTheOrderOfTheSource(jobs: Int) {
        let pipeline = Pipeline(jobs: jobs, lead: 20, source: Counter(limit: 300).next) { $0 * $0 }
        #expect(Array(pipeline) == (0..<300).map { $0 * $0 })
    }

    @Test func aResultThatIsReadyEarlyWaitsForItsTurn() {
        let secondIsDone = Monitor(false)
        let pipeline = Pipeline(jobs: 2, lead: 2, source: Counter(limit: 2).next) { number in
            if number == 0 {
                secondIsDone.with(when: { $0 }) { _ in }
            } else {
                secondIsDone.with { $0 = true }
            }
            return number
        }
        #expect(Array(pipeline) == [0, 1])
    }

    @Test(arguments: [1, 4]) func workersStayWithinTheirLead(jobs: Int) {
        let source = Counter(limit: 200)
        let pipeline = Pipeline(jobs: jobs, lead: 5, source: source.next) { $0 }
        let leads = pipeline.map { number in source.taken.with { $0 } - (number + 1) }
        #expect(leads.allSatisfy { $0 <= 5 })
    }

    @Test func cancellingDeliversWhatWasStartedAndNoMore() {
        let source = Counter(limit: .max)
        let pipeline = Pipeline(jobs: 3, lead: 4, source: source.next) { $0 }
        source.taken.with(when: { $0 == 4 }) { _ in }
        pipeline.cancel()
        #expect(Array(pipeline) == [0, 1, 2, 3])
    }

    @Test(arguments: [1, 4]) func anEmptySourceEndsAtOnce(jobs: Int) {
        let pipeline = Pipeline(jobs: jobs, lead: 1, source: Counter(limit: 0).next) { $0 }
        #expect(pipeline.next() == nil)
    }
}
