import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// How some pictures compare with their goldens, as `cardpress test` and `cardpress diff` find it.
public struct GoldenResults: Sendable {
    /// How one picture fared.
    public struct Picture: Sendable {
        /// Its golden's path within the folder.
        public let name: String
        /// Whether it matches, or has just been recorded.
        public let isMatch: Bool
        /// One line for people.
        public let message: String
        /// With causes before what they pushed aside. It is empty if the golden has no description.
        public let changes: [ElementChange]
    }

    /// In order. A card that could not be drawn stands as one picture that does not match.
    public let pictures: [Picture]
    /// The goldens that no picture was held against. Those of a card that cannot be read are among them.
    public let unusedGoldens: [String]
    /// What did not keep the cards from being drawn.
    public let warnings: [Diagnostic]

    /// Whether every picture matches.
    public var isMatch: Bool { pictures.allSatisfy(\.isMatch) }

    package init(_ results: [GoldenRun.Result], unusedGoldens: [String], runWarnings: [Diagnostic] = []) {
        pictures = results.map {
            Picture(
                name: $0.name, isMatch: !$0.isFailure, message: $0.message, changes: $0.changes)
        }
        self.unusedGoldens = unusedGoldens
        warnings = runWarnings + results.flatMap(\.warnings)
    }

    /// Compares two folders of pictures, at every depth and on all cores. With `updating`, a picture that
    /// does not match is copied to `expected`. It throws `CardError` if `actual` has no pictures, and refuses to
    /// update if one folder lies in the other or a pair is reached through a linked folder.
    public init(
        expectedFolder expected: String, actualFolder actual: String, tolerance: Tolerance = Tolerance(),
        updating: Bool = false
    ) throws {
        var folders = try CardError.wrapping { try FolderRun(expected: expected, actual: actual, updates: updating) }
        folders.tolerance = tolerance
        guard !folders.names.isEmpty else { throw CardError([FolderRun.noPictures]) }
        self.init(Array(folders.run(jobs: Environment.usableCores)), unusedGoldens: folders.strays)
    }
}

extension GoldenRun {
    /// How one picture fared. It holds no pixels, since the results of a whole deck are kept for the report.
    package struct Result: Sendable {
        /// The golden's path within its folder.
        package let name: String
        package let status: GoldenCheck.Status
        package let message: String
        /// The file and row of its card, or else the picture's own file.
        package var location: Diagnostic.Location?
        package private(set) var changes: [ElementChange] = []
        /// How much differs, as in `1,807 pixels differ`.
        package private(set) var headline: String = ""
        /// The installed fonts that the picture uses, which another machine may lack.
        package internal(set) var systemFonts: [String] = []
        /// Those of its card. Only the card's first result has them.
        package var warnings: [Diagnostic] = []
        /// Those that were written for the report.
        package internal(set) var pictures: [ReportPicture] = []
        /// What the comparison found, if there was one.
        private var details: [JSON.Member] = []

        package init(name: String, status: GoldenCheck.Status, message: String) {
            self.name = name
            self.status = status
            self.message = message
        }

        package init(name: String, check: GoldenCheck) {
            self.init(name: name, status: check.status, message: check.message)
            guard let comparison = check.comparison else { return }
            changes = comparison.changes
            headline = (status == .updated ? "updated: " : "") + comparison.headline
            details = comparison.members
        }

        /// For a golden in `folder` that has no picture.
        package init(unused name: String, in folder: String, message: String) {
            self.init(name: name, status: .unused, message: message)
            location = Diagnostic.Location(file: FilePath.join(folder, name))
        }

        /// Stands for a run that has nothing to compare, which must not read as a success.
        package init(problem: Diagnostic) {
            self.init(name: "no cards", status: .error, message: problem.description)
        }

        package var isFailure: Bool { status.isFailure }

        /// The fields that `--json` gives a picture.
        package var members: [JSON.Member] {
            let own = [
                JSON.Member("name", JSON(name)),
                JSON.Member("status", JSON(status.rawValue)),
                JSON.Member("message", JSON(message)),
                JSON.Member("systemFonts", systemFonts.json),
                JSON.Member("warnings", warnings.map(\.description).json),
            ]
            let hasChanges = isFailure || status == .updated
            return own + details + (hasChanges ? [JSON.Member("changes", JSON(changes.map(\.json)))] : [])
        }

        package var json: JSON { JSON(.object(members)) }
    }
}

/// What a run of `test`, or of `diff` on two folders, has found.
package struct Findings: Sendable {
    package var results: [GoldenRun.Result]
    /// The goldens that have no picture, whether or not that fails the run.
    package var unusedGoldens: [String] = []
    /// Those that had none, and have been deleted.
    package var prunedGoldens: [String] = []
    /// What has another version than when the goldens were recorded, which may explain a failure.
    package var changedVersions: [String] = []
    /// Those that belong to no card.
    package let runWarnings: [Diagnostic]

    package init(results: [GoldenRun.Result], runWarnings: [Diagnostic] = []) {
        self.results = results
        self.runWarnings = runWarnings
    }

    /// Of the run and of its cards. One of a template comes once, for the first card that has it.
    package var warnings: [Diagnostic] {
        var seen = Set<Diagnostic>()
        return (runWarnings + results.flatMap(\.warnings)).filter { seen.insert($0.withoutCard).inserted }
    }

    package var failed: Int { results.count(where: \.isFailure) }
    package var updated: Int { results.count { $0.status == .updated } }
    package var passed: Int { results.count { $0.status == .passed } }

    /// As in `3 matched, 1 failed`.
    package var tally: String {
        var tally = "\(passed.grouped) matched, \(failed.grouped) failed"
        if updated > 0 { tally += ", \(updated.grouped) updated" }
        if !prunedGoldens.isEmpty { tally += ", \(prunedGoldens.count.grouped) deleted" }
        return tally
    }

    package var versionNotes: [String] {
        changedVersions.map { "changed since the goldens were recorded: \($0)" }
    }
}

/// Some results, with each change that many of them share told once.
package struct GroupedChanges: Sendable {
    package struct Shared: Sendable {
        /// As `ElementChange.description`.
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
            for change in Set(result.changes.filter(\.isCause).map(\.description)) {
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
            let changes = result.changes.filter { !$0.isCause || ranks[$0.description] == nil }
            if changes.count == result.changes.count { return (result.name, result.message) }
            return changes.contains(where: \.isCause) ? (result.name, "\(result.headline): \(changes.summary)") : nil
        }
    }

    /// The change that sets a picture apart, and so needs the closest look: a cause of its own, or else the rarest
    /// that it shares.
    package func telling(_ result: GoldenRun.Result) -> ElementChange? {
        let causes = result.changes.filter(\.isCause)
        return causes.max { ranks[$0.description, default: .max] < ranks[$1.description, default: .max] }
    }

    /// The place in `shared` of the change that a picture is listed under.
    package func group(of result: GoldenRun.Result) -> Int? {
        telling(result).flatMap { ranks[$0.description] }
    }
}
