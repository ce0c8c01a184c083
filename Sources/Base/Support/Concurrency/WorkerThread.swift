internal import CardPressCPlatform

/// A plain thread. Jobs block on files and on each other, which Swift's cooperative pool does not allow.
struct WorkerThread {
    /// Carries a closure through C's context pointer.
    private final class Work {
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

        let work = Unmanaged.passRetained(Work(body))
        let status = pthread_create(
            .init(OpaquePointer(slot)),
            &attributes,
            { context in
                guard let context = context as UnsafeMutableRawPointer? else { return nil }
                cp_prefer_huge_pages()
                Unmanaged<Work>.fromOpaque(context).takeRetainedValue().run()
                return nil
            },
            work.toOpaque())
        guard status == 0 else {
            work.release()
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
