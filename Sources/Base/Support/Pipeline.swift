/// Works through a sequence on several threads and hands the results back in order.
/// Workers run only a bounded way ahead of the reader, so memory does not follow the sequence's length.
package final class Pipeline<Output>: Sequence, IteratorProtocol, @unchecked Sendable {
    private struct State {
        var started = 0
        var delivered = 0
        var isDrained = false
        var finished: [Int: Output] = [:]
    }

    private let state = Monitor(State())
    private var workers: [pthread_t] = []
    private let step: () -> Bool

    /// `source` is called by one thread at a time.
    package init<Input>(
        jobs: Int, lead: Int, source: @escaping () -> Input?, work: @escaping (Input) -> Output
    ) {
        let step: () -> Bool = { [state] in
            let job = state.with(when: { $0.isDrained || $0.started - $0.delivered < lead }) { state -> (Int, Input)? in
                guard !state.isDrained, let input = source() else {
                    state.isDrained = true
                    return nil
                }
                state.started += 1
                return (state.started - 1, input)
            }
            guard let (index, input) = job else { return false }
            let output = work(input)
            state.with { $0.finished[index] = output }
            return true
        }
        self.step = step
        if jobs > 1 { workers = (0..<jobs).compactMap { _ in Threads.start { while step() {} } } }
    }

    deinit {
        cancel()
        for worker in workers { pthread_join(worker, nil) }
    }

    /// Starts no more work. What has been started is still delivered.
    package func cancel() { state.with { $0.isDrained = true } }

    package func next() -> Output? {
        if workers.isEmpty { _ = step() }
        let isReady = { (state: State) in
            state.finished[state.delivered] != nil || (state.isDrained && state.delivered == state.started)
        }
        return state.with(when: isReady) { state in
            guard let output = state.finished.removeValue(forKey: state.delivered) else { return nil }
            state.delivered += 1
            return output
        }
    }
}
