import CardPress
import Glibc

/// Measures the library as a server would use it, and prints a Markdown table. With a number as its argument, it only
/// serves that many requests, which is for a run under ThreadSanitizer.
@main
enum LibraryBenchmark {
    static func main() async throws {
        let renderer = try Renderer()
        if let count = CommandLine.arguments.dropFirst().first.flatMap({ Int($0) }) {
            try await Requests(renderer).serve(0..<count)
            return
        }

        print("| Measure | Result |\n|---|---|")
        try await measureMemory(of: renderer)
        try await measureHeartbeat(beside: renderer)
        try await measureCancelling(of: renderer)
    }

    private static func measureMemory(of renderer: Renderer) async throws {
        let requests = try Requests(renderer)
        var megabytes: [String] = []
        for start in stride(from: 0, to: 10_000, by: 2000) {
            try await requests.serve(start..<start + 2000)
            megabytes.append(String(peakMegabytes))
        }
        print("| peak MB after each 2,000 of 10,000 requests | \(megabytes.joined(separator: ", ")) |")
    }

    private static func measureHeartbeat(beside renderer: Renderer) async throws {
        let blocking = try await longestHeartbeatDelay { try renderer.png(.large(number: $0)).count }
        let awaiting = try await longestHeartbeatDelay { try await renderer.export(.large(number: 8 + $0)).bytes.count }
        print("| longest delay of a 5 ms heartbeat while tasks call `png` on eight large cards | \(blocking.text) |")
        print("| the same with `await export` | \(awaiting.text) |")
    }

    private static func longestHeartbeatDelay(during draw: @escaping @Sendable (Int) async throws -> Int) async throws
        -> Duration
    {
        let beat = Duration.milliseconds(5)
        let heartbeat = Task {
            var longest = Duration.zero
            while !Task.isCancelled {
                let slept = await ContinuousClock().measure { try? await Task.sleep(for: beat) }
                longest = max(longest, slept - beat)
            }
            return longest
        }
        try await Task.sleep(for: beat * 4)
        try await withThrowingTaskGroup { group in
            for number in 0..<8 {
                group.addTask { try await draw(number) }
            }
            try await group.waitForAll()
        }
        heartbeat.cancel()
        return await heartbeat.value
    }

    /// A large card is cancelled at moments from its start to near its end.
    private static func measureCancelling(of renderer: Renderer) async throws {
        let whole = try await ContinuousClock().measure { _ = try await renderer.export(.large(number: 20)) }
        var longestThrow = Duration.zero
        var longestWork = Duration.zero
        for twentieth in 0..<16 {
            let task = Task { try await renderer.export(.large(number: 21 + twentieth)) }
            try await Task.sleep(for: whole * twentieth / 20)

            let start = ContinuousClock.now
            task.cancel()
            _ = await task.result
            longestThrow = max(longestThrow, start.duration(to: .now))
            longestWork = max(longestWork, try await start.duration(to: lastBusyMoment()))
        }
        print("| one large card | \(whole.text) |")
        print("| longest time from cancelling it to `CancellationError`, of 16 moments | \(longestThrow.text) |")
        print("| longest time from cancelling it until the process is idle | \(longestWork.text) |")
    }

    /// Waits until the process has used next to no processor time for a while.
    private static func lastBusyMoment() async throws -> ContinuousClock.Instant {
        let step = Duration.milliseconds(2)
        var lastBusy = ContinuousClock.now
        while lastBusy.duration(to: .now) < step * 25 {
            let before = clock()
            try await Task.sleep(for: step)
            if .microseconds(clock() - before) > step / 2 { lastBusy = .now }
        }
        return lastBusy
    }

    private static var peakMegabytes: Int {
        var usage = rusage()
        getrusage(RUSAGE_SELF.rawValue, &usage)
        return usage.ru_maxrss >> 10
    }
}

extension Duration {
    fileprivate var text: String { "\((self / .microseconds(100)).rounded() / 10) ms" }
}

extension Card {
    /// 24 megapixels. Cards with different numbers share no strip and no shadow.
    fileprivate static func large(number: Int) -> Card {
        Card(size: CardSize(width: 4000, height: 6000), background: .linear([.white, Color(hex: number)])) {
            ImageElement("fixtures/collage/photos/cat.jpg", contentMode: .fill)
                .with(\.transform, Transform(size: [3600, 4400], rotation: 1 + Double(number) / 10))
                .with(\.shadow, Shadow(radius: 8))
            TextElement("Card number \(number)").with(\.effects.blur, 2)
        }
    }
}
