internal import CardPressCPlatform
import Synchronization

/// Shares a fixed amount of work among threads, and returns when all of it is done.
package enum Threads {
    private static let batchSize = 256
    /// Fewer do not pay for a thread.
    private static let leastSmallTasksPerThread = 32

    /// `body` for each of `0..<count` on up to `jobs` threads, the caller's among them. Calls start in order.
    /// Of several errors, the one with the lowest index is thrown.
    package static func map<Value, Problem>(
        _ count: Int,
        jobs: Int,
        _ body: (Int) throws(Problem) -> Value
    ) throws(Problem) -> [Value] {
        guard jobs > 1, count > 1 else { return try (0..<count).map(body) }
        let nextIndex = Atomic(0)
        var results = [Result<Value, Problem>?](repeating: nil, count: count)

        results.withUnsafeMutableBufferPointer { buffer in
            // Each index is taken by one thread, so the results need no lock.
            let results = buffer
            run(onThreads: min(jobs, count)) {
                while case let index = nextIndex.add(1, ordering: .relaxed).oldValue, index < count {
                    results[index] = Result { () throws(Problem) in try body(index) }
                }
            }
        }
        return try results.compactMap { $0 }.map { result throws(Problem) in try result.get() }
    }

    /// For many small tasks. They are done a batch at a time as the results are read, so memory stays flat.
    package static func mapInBatches<Input, Value>(
        _ inputs: some Sequence<Input>,
        jobs: Int,
        _ body: @escaping (Input) -> Value
    ) -> some Sequence<Value> {
        let batches = sequence(state: inputs.makeIterator()) { inputs -> [Input]? in
            let batch = (0..<batchSize).compactMap { _ in inputs.next() }
            return batch.isEmpty ? nil : batch
        }
        return batches.lazy.flatMap { batch in
            map(batch.count, jobs: min(jobs, batch.count / leastSmallTasksPerThread)) { body(batch[$0]) }
        }
    }

    /// Makes each of `0..<parts`, and calls `use` for each of `needs` as soon as the parts that it lists are made.
    package static func map<Part, Value>(
        needs: [[Int]],
        parts: Int,
        jobs: Int,
        make: (Int) throws -> Part,
        use: (Int, [Part]) throws -> Value
    ) throws -> [Value] {
        guard jobs > 1 else {
            let made = try (0..<parts).map(make)
            return try needs.indices.map { index in try use(index, needs[index].map { made[$0] }) }
        }
        let schedule = Monitor(Schedule<Part>(needs: needs, parts: parts))

        // The parts are started first, so whoever waits for one waits for a thread that is making it.
        let results = try map(parts + needs.count, jobs: jobs) { task -> (index: Int, value: Value)? in
            if task < parts {
                // A part that failed may well be the first of many alike.
                guard schedule.with({ !$0.hasFailed }) else { return nil }
                var part: Part?
                defer { schedule.with { $0.finish(task, as: part) } }
                part = try make(task)
                return nil
            }
            let next = schedule.with(when: { $0.canGoOn }) { $0.takeReadyUse() }
            guard let next else { return nil }
            return (next.index, try use(next.index, next.parts))
        }
        return results.compactMap { $0 }.sorted { $0.index < $1.index }.map { $0.value }
    }

    private static func run(onThreads count: Int, _ body: () -> Void) {
        withoutActuallyEscaping(body) { body in
            let helpers = WorkerThread.team(of: count - 1, body)
            body()
            for helper in helpers {
                helper.join()
            }
        }
    }
}

/// Which parts have been made, and which uses still wait for theirs.
private struct Schedule<Part> {
    private let needs: [[Int]]
    private var made: [Part?]
    private var waiting: [Int]
    private(set) var hasFailed = false

    init(needs: [[Int]], parts: Int) {
        self.needs = needs
        made = Array(repeating: nil, count: parts)
        waiting = Array(needs.indices)
    }

    var canGoOn: Bool { hasFailed || firstReady != nil }

    /// A place in `waiting`.
    private var firstReady: Int? {
        waiting.firstIndex { use in needs[use].allSatisfy { made[$0] != nil } }
    }

    /// `part` is nil if it could not be made.
    mutating func finish(_ index: Int, as part: Part?) {
        made[index] = part
        if part == nil { hasFailed = true }
    }

    /// Nil once a part has failed.
    mutating func takeReadyUse() -> (index: Int, parts: [Part])? {
        guard !hasFailed, let place = firstReady else { return nil }
        let index = waiting.remove(at: place)
        return (index, needs[index].compactMap { made[$0] })
    }
}

/// A plain thread. Jobs block on files and on each other, which Swift's cooperative pool does not allow.
struct WorkerThread {
    /// Carries a closure through C's context pointer.
    private final class Closure {
        private let body: () -> Void
        /// That of the thread which starts this one.
        private let cancellation = Cancellation.current

        init(_ body: @escaping () -> Void) {
            self.body = body
        }

        func run() {
            Cancellation.$current.withValue(cancellation, operation: body)
        }
    }

    /// As much as the main thread usually has, so that what nests deeply does so on any thread.
    private static let stackSize = 8 << 20

    private let handle: pthread_t

    /// Starts the thread, which the caller must join or detach. Nil when the system has none to give.
    init?(_ body: @escaping () -> Void) {
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        pthread_attr_setstacksize(&attributes, Self.stackSize)

        // `pthread_t` is a number on Linux and an optional pointer on Darwin; this has room for either.
        let slot = UnsafeMutablePointer<pthread_t?>.allocate(capacity: 1)
        defer { slot.deallocate() }

        let closure = Unmanaged.passRetained(Closure(body))
        let status = pthread_create(
            .init(OpaquePointer(slot)),
            &attributes,
            { context in
                guard let context = context as UnsafeMutableRawPointer? else { return nil }
                cp_prefer_huge_pages()
                Unmanaged<Closure>.fromOpaque(context).takeRetainedValue().run()
                return nil
            },
            closure.toOpaque())
        guard status == 0 else {
            closure.release()
            return nil
        }
        handle = UnsafeRawPointer(slot).load(as: pthread_t.self)
    }

    /// Starts threads that are to run side by side, each on a core of its own. There may be fewer than `count`.
    static func team(of count: Int, _ body: @escaping () -> Void) -> [WorkerThread] {
        (0..<count).compactMap { number in
            let thread = WorkerThread(body)
            if let thread { cp_place_thread(thread.handle, Int32(number + 1)) }
            return thread
        }
    }

    func join() {
        pthread_join(handle, nil)
    }

    func detach() {
        pthread_detach(handle)
    }
}
