internal import CPlatform

/// Plain threads. Jobs block on files and on each other, which a cooperative pool does not allow.
package enum Threads {
    package static let usableCores: Int = Int(cp_usable_cores())

    /// Seconds on a clock that only goes forward.
    package static var now: Double {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    /// For a process that does nothing but render.
    package static func keepFreedMemory() {
        cp_keep_freed_memory()
        cp_prefer_huge_pages()
    }

    private final class Work {
        var body: (() -> Void)?
        init(_ body: @escaping () -> Void) { self.body = body }
    }

    /// Starts a thread that the caller joins or detaches; nil when the system has none to give.
    static func start(_ body: @escaping () -> Void) -> pthread_t? {
        let work = Unmanaged.passRetained(Work(body))
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        pthread_attr_setstacksize(&attributes, 8 << 20)
        let thread = UnsafeMutablePointer<pthread_t?>.allocate(capacity: 1)
        defer { thread.deallocate() }
        let status = pthread_create(
            .init(OpaquePointer(thread)), &attributes,
            { context in
                guard let context = context as UnsafeMutableRawPointer? else { return nil }
                cp_prefer_huge_pages()
                Unmanaged<Work>.fromOpaque(context).takeRetainedValue().body?()
                return nil
            }, work.toOpaque())
        guard status == 0 else {
            work.release()
            return nil
        }
        return UnsafeRawPointer(thread).load(as: pthread_t.self)
    }

    /// `body` for each of `0..<count` on up to `jobs` threads, the caller's among them.
    /// Of several errors, the one with the lowest index is thrown.
    package static func map<Value, Problem>(_ count: Int, jobs: Int, _ body: (Int) throws(Problem) -> Value)
        throws(Problem) -> [Value]
    {
        guard jobs > 1, count > 1 else { return try (0..<count).map(body) }
        let state = Monitor((next: 0, results: [Result<Value, Problem>?](repeating: nil, count: count)))
        withoutActuallyEscaping(body) { body in
            func drain() {
                while true {
                    let index = state.with { state in
                        state.next += 1
                        return state.next - 1
                    }
                    guard index < count else { return }
                    let result = Result { () throws(Problem) in try body(index) }
                    state.with { $0.results[index] = result }
                }
            }
            let helpers = (1..<min(jobs, count)).compactMap { _ in start(drain) }
            drain()
            for helper in helpers { pthread_join(helper, nil) }
        }
        return try state.with { $0.results }.compactMap { $0 }.map { result throws(Problem) in try result.get() }
    }

    /// Makes each of `0..<parts`, and calls `use` for each of `needs` as soon as the parts that it lists are made.
    package static func map<Part, Value>(
        needs: [[Int]], parts: Int, jobs: Int, make: (Int) throws -> Part, use: (Int, [Part]) throws -> Value
    ) throws -> [Value] {
        guard jobs > 1 else {
            let made = try (0..<parts).map(make)
            return try needs.indices.map { try use($0, needs[$0].map { made[$0] }) }
        }
        let state = Monitor(
            (made: [Part?](repeating: nil, count: parts), waiting: Array(needs.indices), hasFailed: false))
        func firstReady(_ waiting: [Int], _ made: [Part?]) -> Int? {
            waiting.firstIndex { needs[$0].allSatisfy { made[$0] != nil } }
        }
        // Tasks start in order, so whoever waits for a part waits for one that is being made.
        let results = try map(parts + needs.count, jobs: jobs) { task -> (index: Int, value: Value)? in
            guard task >= parts else {
                var part: Part?
                defer { state.with { ($0.made[task], $0.hasFailed) = (part, $0.hasFailed || part == nil) } }
                part = try make(task)
                return nil
            }
            let next = state.with(when: { $0.hasFailed || firstReady($0.waiting, $0.made) != nil }) {
                state -> (Int, [Part])? in
                guard !state.hasFailed, let place = firstReady(state.waiting, state.made) else { return nil }
                let index = state.waiting.remove(at: place)
                return (index, needs[index].compactMap { state.made[$0] })
            }
            return try next.map { ($0, try use($0, $1)) }
        }
        return results.compactMap { $0 }.sorted { $0.index < $1.index }.map(\.value)
    }
}
