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

struct SteppedPipelineTests {
    private typealias Counter = PipelineTests.Counter

    /// Each step adds a letter.
    private func work(
        batchSize: Int, onStep: @escaping (String) -> Void = { _ in }
    ) -> SteppedWork<Int, String, String> {
        func add(_ letter: String, to draft: inout String) {
            draft += letter
            onStep(draft)
        }
        return SteppedWork(batchSize: batchSize, start: { String($0) }) {
            add("a", to: &$0)
        } finish: {
            add("b", to: &$0)
            return $0 + "!"
        }
    }

    @Test(arguments: [1, 2, 9], [0, 1, 7, 50])
    func everyInputTakesEachStepOnceAndComesInItsTurn(jobs: Int, batchSize: Int) {
        let pipeline = Pipeline(
            jobs: jobs, lead: 20, source: Counter(limit: 300).next, work: work(batchSize: batchSize))
        #expect(Array(pipeline) == (0..<300).map { "\($0)ab!" })
    }

    @Test func aSlowStepEndsTheBatchAndTheRestIsDoneInputByInput() {
        var taken: [String] = []
        let slow = work(batchSize: 3) { draft in
            taken.append(draft)
            usleep(41_000)
        }
        let results = Array(Pipeline(jobs: 1, lead: 3, source: Counter(limit: 3).next, work: slow))
        #expect(results == ["0ab!", "1ab!", "2ab!"])
        #expect(taken == ["0a", "0ab", "1a", "1ab", "2a", "2ab"])
    }

    @Test func aBatchStaysWithinTheLead() {
        let source = Counter(limit: 200)
        let pipeline = Pipeline(jobs: 3, lead: 5, source: source.next, work: work(batchSize: 50))
        let leads = pipeline.enumerated().map { index, _ in source.taken.with { $0 } - (index + 1) }
        #expect(leads.count == 200)
        #expect(leads.allSatisfy { $0 <= 5 })
    }

    @Test func aReaderThatLeavesHasNoMoreOfTheBatchFinished() {
        var finishedCount = 0
        let work = SteppedWork<Int, Int, Void>(batchSize: 8, start: { $0 }, finish: { _ in finishedCount += 1 })
        _ = Pipeline(jobs: 1, lead: 8, source: Counter(limit: 8).next, work: work).next()
        #expect(finishedCount == 1)
    }
}
