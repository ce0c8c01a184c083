import Synchronization

/// Runs work that blocks on threads of its own, so that tasks can await it without holding up the cooperative pool.
/// Only so many jobs run at once, which bounds the memory that they take. The others wait in order.
package enum BlockingWork {
    private struct Queue {
        var waiting: ArraySlice<@Sendable () -> Void> = []
        var threadCount = 0
    }

    /// More than one for each core, so that long jobs leave room for short ones.
    private static let mostThreads = 2 * Environment.usableCores
    private static let queue = Locked(Queue())

    /// If the task is cancelled, this throws `CancellationError` at once, and the work stops at its next check.
    package static func run<Value: Sendable>(
        under cancellation: Cancellation = Cancellation(),
        _ work: @escaping @Sendable () throws -> Value
    ) async throws -> Value {
        let pending = Locked<CheckedContinuation<Value, any Error>?>(nil)
        @Sendable func finish(with result: Result<Value, any Error>) {
            // The work may have wrapped the cancellation in an error of its own.
            pending.withLock { $0.take() }?.resume(
                with: cancellation.isRequested ? .failure(CancellationError()) : result)
        }

        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                pending.withLock { $0 = continuation }
                guard !cancellation.isRequested else { return finish(with: .failure(CancellationError())) }
                start {
                    guard !cancellation.isRequested else { return finish(with: .failure(CancellationError())) }
                    finish(with: Result { try cancellation.governing(work) })
                }
            }
        } onCancel: {
            cancellation.request()
            finish(with: .failure(CancellationError()))
        }
    }

    /// Nobody waits for the job.
    package static func start(_ job: @escaping @Sendable () -> Void) {
        let needsThread = queue.withLock { queue in
            queue.waiting.append(job)
            guard queue.threadCount < mostThreads else { return false }
            queue.threadCount += 1
            return true
        }
        guard needsThread else { return }
        // If the system has no thread to give, blocking this one is all that is left.
        guard let thread = WorkerThread(workWhileJobsWait) else { return workWhileJobsWait() }
        thread.detach()
    }

    private static func workWhileJobsWait() {
        while let job = nextJob() {
            job()
        }
    }

    /// Nil means that the thread has been counted out, and must end.
    private static func nextJob() -> (@Sendable () -> Void)? {
        queue.withLock { queue in
            guard let job = queue.waiting.first else {
                queue.threadCount -= 1
                return nil
            }
            // A slice would go on holding the job, and all that it has captured.
            queue.waiting[queue.waiting.startIndex] = {}
            queue.waiting.removeFirst()
            return job
        }
    }
}

/// Asks some blocking work to stop. It is found through the thread, so that no stage needs to pass it on, and threads
/// that the work starts have it too.
package final class Cancellation: Sendable {
    @TaskLocal static var current: Cancellation?

    private let flag = Atomic(false)

    package init() {}

    /// For the work on this thread.
    package static var isRequested: Bool { current?.isRequested ?? false }

    package static func check() throws(CancellationError) {
        if isRequested { throw CancellationError() }
    }

    package var isRequested: Bool { flag.load(ordering: .relaxed) }

    package func request() {
        flag.store(true, ordering: .relaxed)
    }

    /// Does work that this can stop.
    package func governing<Result>(_ work: () throws -> Result) rethrows -> Result {
        try Self.$current.withValue(self, operation: work)
    }
}
