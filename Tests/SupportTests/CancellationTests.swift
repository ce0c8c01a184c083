import CardPressSupport
import Testing

struct CancellationTests {
    @Test func threadsThatTheWorkStartsSeeItToo() {
        let cancellation = Cancellation()
        cancellation.request()
        let seen = cancellation.governing { Threads.map(8, jobs: 4) { _ in Cancellation.isRequested } }
        #expect(seen == Array(repeating: true, count: 8))
        #expect(!Cancellation.isRequested)
    }

    /// The work is held until the task has ended, so a task that waited for it would never end.
    @Test func aCancelledTaskDoesNotWaitForItsWorkWhichThenHearsOfIt() async {
        let isReleased = Monitor(false)
        let (events, event) = AsyncStream.makeStream(of: Bool.self)
        let task = Task {
            try await BlockingWork.run {
                event.yield(Cancellation.isRequested)
                isReleased.with(when: { $0 }) { _ in }
                event.yield(Cancellation.isRequested)
            }
        }

        var heard = events.makeAsyncIterator()
        #expect(await heard.next() == false)
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        isReleased.with { $0 = true }
        #expect(await heard.next() == true)
    }
}
