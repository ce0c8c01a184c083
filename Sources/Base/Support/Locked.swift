/// A value that threads take turns with, and can wait on.
package final class Monitor<State>: @unchecked Sendable {
    private var state: State
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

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
    package func with<Result>(
        when isReady: (State) -> Bool = { _ in true }, _ body: (inout State) throws -> Result
    ) rethrows -> Result {
        pthread_mutex_lock(mutex)
        defer {
            pthread_cond_broadcast(changed)
            pthread_mutex_unlock(mutex)
        }
        while !isReady(state) { pthread_cond_wait(changed, mutex) }
        return try body(&state)
    }
}

/// A value that is made when first asked for, by one thread.
package final class Lazy<Value>: @unchecked Sendable {
    private let value = Monitor<Value?>(nil)
    private let make: () -> Value

    package init(_ make: @escaping () -> Value) { self.make = make }

    package func callAsFunction() -> Value {
        value.with { stored in
            let made = stored ?? make()
            stored = made
            return made
        }
    }
}

/// Keeps scratch objects that are costly to make, lending each to one thread at a time.
package final class Pool<Item>: @unchecked Sendable {
    private let idle = Monitor<[Item]>([])

    package init() {}

    package func borrow<Result>(or make: () throws -> Item, _ body: (Item) throws -> Result) rethrows -> Result {
        let item = try idle.with { $0.popLast() } ?? make()
        defer { idle.with { $0.append(item) } }
        return try body(item)
    }
}
