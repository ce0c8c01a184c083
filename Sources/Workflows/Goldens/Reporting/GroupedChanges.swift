import CardPressSupport

/// Some results, with each change that many of them share told once.
package struct GroupedChanges: Sendable {
    package struct Shared: Sendable {
        /// As `Change.summary`.
        package let change: String
        /// Of the pictures that have it.
        package let names: [String]

        package var line: String { "\(change), on \(names.count.counted("card"))" }
    }

    /// A change is shared if at least this many pictures have it.
    private static let leastSharers = 3

    /// The most widely shared first.
    package let shared: [Shared]
    private let results: [GoldenRun.Result]
    /// The place in `shared` of each change there.
    private let ranks: [String: Int]

    package init(_ results: [GoldenRun.Result]) {
        var names: [String: [String]] = [:]
        for result in results {
            for change in Set(result.changes.filter(\.isCause).map(\.summary)) {
                names[change, default: []].append(result.name)
            }
        }

        self.results = results
        shared = names.filter { $0.value.count >= Self.leastSharers }
            .sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }
            .map { Shared(change: $0.key, names: $0.value) }
        ranks = Dictionary(uniqueKeysWithValues: zip(shared.map(\.change), shared.indices))
    }

    /// What is left to tell of each picture, once the shared changes have been.
    package var own: [(name: String, message: String)] {
        results.compactMap { result in
            let changes = result.changes.filter { !$0.isCause || ranks[$0.summary] == nil }
            if changes.count == result.changes.count { return (result.name, result.message) }
            return changes.contains(where: \.isCause) ? (result.name, "\(result.headline): \(changes.summary)") : nil
        }
    }

    /// The change that sets a picture apart, and so needs the closest look: a cause of its own, or else the rarest
    /// that it shares.
    package func telling(_ result: GoldenRun.Result) -> Change? {
        let causes = result.changes.filter(\.isCause)
        return causes.max { ranks[$0.summary, default: .max] < ranks[$1.summary, default: .max] }
    }

    /// The place in `shared` of the change that a picture is listed under.
    package func group(of result: GoldenRun.Result) -> Int? {
        telling(result).flatMap { ranks[$0.summary] }
    }
}
