/// Works through a sequence on several threads and hands the results back in order.
/// Workers run only a bounded way ahead of the reader, so memory does not follow the sequence's length.
package final class Pipeline<Output>: Sequence, IteratorProtocol, @unchecked Sendable {
    private struct State {
        var started = 0
        var delivered = 0
        /// Whether no more work will be started.
        var isDrained = false
        /// Results that wait for their turn, by their place in the sequence.
        var finished: [Int: Output] = [:]

        var canDeliver: Bool {
            finished[delivered] != nil || (isDrained && delivered == started)
        }

        func canStart(lead: Int) -> Bool {
            isDrained || started - delivered < lead
        }

        mutating func start<Input>(from source: () -> Input?) -> (index: Int, input: Input)? {
            guard !isDrained, !Cancellation.isRequested, let input = source() else {
                isDrained = true
                return nil
            }
            defer { started += 1 }
            return (started, input)
        }
    }

    private let state = Monitor(State())
    private var workers: [WorkerThread] = []
    /// Does the work for one input. False when there is none left.
    private let workOnNext: () -> Bool

    /// `source` is called by one thread at a time. At most `lead` inputs are started and not yet delivered.
    /// With one job, the work is done by the reader as it asks.
    package init<Input>(jobs: Int, lead: Int, source: @escaping () -> Input?, work: @escaping (Input) -> Output) {
        let workOnNext = { [state] () -> Bool in
            let next = state.with(when: { $0.canStart(lead: lead) }) { $0.start(from: source) }
            guard let next else { return false }
            let output = work(next.input)
            state.with { $0.finished[next.index] = output }
            return true
        }
        self.workOnNext = workOnNext

        guard jobs > 1 else { return }
        workers = WorkerThread.team(of: jobs) {
            while workOnNext() {}
        }
    }

    deinit {
        cancel()
        for worker in workers {
            worker.join()
        }
    }

    /// Starts no more work. What has been started is still delivered.
    package func cancel() {
        state.with { $0.isDrained = true }
    }

    package func next() -> Output? {
        if workers.isEmpty { _ = workOnNext() }
        return state.with(when: { $0.canDeliver }) { state in
            guard let output = state.finished.removeValue(forKey: state.delivered) else { return nil }
            state.delivered += 1
            return output
        }
    }
}
