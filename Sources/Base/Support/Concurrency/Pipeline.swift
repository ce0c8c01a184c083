/// Work on one input, whose first two steps a `Pipeline` takes for a batch of inputs at a time.
///
/// Resolving a card and laying it out each run through much code once. They are far quicker while the processor's
/// caches still hold that code from the card before.
package struct SteppedWork<Input, Draft, Output> {
    fileprivate let batchSize: Int
    fileprivate let start: (Input) -> Draft
    fileprivate let prepare: (inout Draft) -> Void
    fileprivate let finish: (inout Draft) -> Output

    /// `finish` may take long, so any worker may do it.
    package init(
        batchSize: Int, start: @escaping (Input) -> Draft, prepare: @escaping (inout Draft) -> Void = { _ in },
        finish: @escaping (inout Draft) -> Output
    ) {
        self.batchSize = batchSize
        self.start = start
        self.prepare = prepare
        self.finish = finish
    }

    /// Slow inputs gain nothing from a batch, and would hold up other workers and fill the memory.
    private static var longestBatch: Duration { .milliseconds(40) }

    /// Starts inputs and prepares them while there is time, and returns what is left to do for each.
    fileprivate func startBatch(from next: () -> (index: Int, input: Input)?) -> [Unfinished<Output>] {
        let end = ContinuousClock.now + Self.longestBatch
        var batch: [(index: Int, draft: Draft)] = []
        while let (index, input) = next() {
            batch.append((index, start(input)))
            if batch.count >= batchSize || ContinuousClock.now >= end { break }
        }

        return batch.map { index, started in
            var draft = started
            let isInTime = ContinuousClock.now < end
            if isInTime { prepare(&draft) }
            return Unfinished(index: index) {
                if !isInTime { prepare(&draft) }
                return finish(&draft)
            }
        }
    }
}

private struct Unfinished<Output> {
    /// Its input's place in the sequence.
    let index: Int
    let finish: () -> Output
}

/// Works through a sequence on several threads and hands the results back in order.
/// Workers run only a bounded way ahead of the reader, so memory does not follow the sequence's length.
package final class Pipeline<Output>: Sequence, IteratorProtocol, @unchecked Sendable {
    private struct State {
        let lead: Int
        var started = 0
        var delivered = 0
        /// Whether no more work will be started.
        var isDrained = false
        /// Whether nobody is left to read the results.
        var isAbandoned = false
        /// How many inputs are in some worker's batch.
        var inBatches = 0
        var unfinished: [Unfinished<Output>] = []
        /// Results that wait for their turn, by their place in the sequence.
        var finished: [Int: Output] = [:]

        var canDeliver: Bool {
            finished[delivered] != nil || (isDrained && delivered == started)
        }

        var canStart: Bool { !isDrained && started - delivered < lead }
        var isOver: Bool { isAbandoned || (isDrained && inBatches == 0 && unfinished.isEmpty) }

        mutating func start<Input>(from source: () -> Input?) -> (index: Int, input: Input)? {
            guard canStart else { return nil }
            guard !Cancellation.isRequested, let input = source() else {
                isDrained = true
                return nil
            }
            defer { started += 1 }
            inBatches += 1
            return (started, input)
        }

        mutating func takeUnfinished() -> Unfinished<Output>? {
            isAbandoned || unfinished.isEmpty ? nil : unfinished.removeFirst()
        }
    }

    private let state: Monitor<State>
    private var workers: [WorkerThread] = []
    /// Finishes one input, or else starts a batch. False when there is nothing left to do.
    private let goOn: () -> Bool

    /// `source` is called by one thread at a time. At most `lead` inputs are started and not yet delivered.
    /// With one job, the work is done by the reader as it asks.
    package init<Input, Draft>(
        jobs: Int, lead: Int, source: @escaping () -> Input?, work: SteppedWork<Input, Draft, Output>
    ) {
        let state = Monitor(State(lead: lead))
        func goOn() -> Bool {
            let (next, isOver) = state.with(when: { $0.canStart || $0.isOver || !$0.unfinished.isEmpty }) {
                ($0.takeUnfinished(), $0.isOver)
            }
            if let next {
                let output = next.finish()
                state.with { $0.finished[next.index] = output }
            } else {
                let batch = work.startBatch { state.with { $0.start(from: source) } }
                state.with { state in
                    state.inBatches -= batch.count
                    state.unfinished += batch
                }
            }
            return !isOver
        }
        self.state = state
        self.goOn = goOn

        guard jobs > 1 else { return }
        workers = WorkerThread.team(of: jobs) {
            while goOn() {}
        }
    }

    /// For work that is all one step.
    package convenience init<Input>(
        jobs: Int, lead: Int, source: @escaping () -> Input?, work: @escaping (Input) -> Output
    ) {
        let stepped = SteppedWork(batchSize: 1, start: work, finish: { $0 })
        self.init(jobs: jobs, lead: lead, source: source, work: stepped)
    }

    deinit {
        state.with { state in
            state.isDrained = true
            state.isAbandoned = true
        }
        for worker in workers {
            worker.join()
        }
    }

    /// Starts no more work. What has been started is still delivered.
    package func cancel() {
        state.with { $0.isDrained = true }
    }

    package func next() -> Output? {
        while workers.isEmpty, !state.with({ $0.canDeliver }), goOn() {}
        return state.with(when: { $0.canDeliver }) { state in
            guard let output = state.finished.removeValue(forKey: state.delivered) else { return nil }
            state.delivered += 1
            return output
        }
    }
}
