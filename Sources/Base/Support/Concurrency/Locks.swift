/// A value that threads take turns with. It stands in for `Synchronization.Mutex`, which ThreadSanitizer cannot follow
/// on Linux: it would report races in every program that uses this library.
@usableFromInline package final class Locked<State>: @unchecked Sendable {
    @usableFromInline var state: State
    @usableFromInline let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)

    package init(_ state: State) {
        self.state = state
        pthread_mutex_init(mutex, nil)
    }

    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    @inlinable
    package func withLock<Result, Problem>(_ body: (inout State) throws(Problem) -> Result) throws(Problem) -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return try body(&state)
    }
}

/// A value that threads take turns with, and can wait on. Where nobody waits, use `Locked`.
@usableFromInline package final class Monitor<State>: @unchecked Sendable {
    @usableFromInline var state: State
    @usableFromInline let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    @usableFromInline let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

    package init(_ state: State) {
        self.state = state
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(changed, nil)
    }

    deinit {
        pthread_mutex_destroy(mutex)
        pthread_cond_destroy(changed)
        mutex.deallocate()
        changed.deallocate()
    }

    /// Runs `body` alone with the state, once `isReady` holds, then wakes those who wait.
    @inlinable
    package func with<Result>(
        when isReady: (State) -> Bool = { _ in true },
        _ body: (inout State) throws -> Result
    ) rethrows -> Result {
        pthread_mutex_lock(mutex)
        defer {
            pthread_cond_broadcast(changed)
            pthread_mutex_unlock(mutex)
        }
        while !isReady(state) {
            pthread_cond_wait(changed, mutex)
        }
        return try body(&state)
    }
}

/// A value that is made when first asked for, by one thread.
package final class Lazy<Value: Sendable>: Sendable {
    private let stored = Locked<Value?>(nil)
    private let make: @Sendable () -> Value

    package init(_ make: @escaping @Sendable () -> Value) {
        self.make = make
    }

    package func callAsFunction() -> Value {
        stored.withLock { stored in
            let value = stored ?? make()
            stored = value
            return value
        }
    }
}

/// Keeps scratch objects that are costly to make, lending each to one thread at a time.
@usableFromInline package final class Pool<Item>: Sendable {
    /// An item may pass from thread to thread, since no two ever hold it at once.
    @usableFromInline let idle = Locked<[Item]>([])

    package init() {}

    @inlinable
    package func borrow<Result>(or make: () throws -> Item, _ body: (Item) throws -> Result) rethrows -> Result {
        let borrowed = try idle.withLock { $0.popLast() } ?? make()
        defer { idle.withLock { $0.append(borrowed) } }
        return try body(borrowed)
    }
}
