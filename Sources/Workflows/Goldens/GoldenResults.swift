import CardPressBatch
import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// How one picture fared against its golden. It holds no pixels, since the results of a whole deck are kept.
public struct GoldenResult: Sendable {
    /// The raw values are those of `--json`, the report and the JUnit file.
    @nonexhaustive public enum Status: String, Sendable {
        /// It matches.
        case passed
        /// It differs.
        case changed
        /// There is no golden.
        case missing
        /// The golden is damaged.
        case unreadable
        /// It would have failed, and has been written as the golden.
        case updated
        /// The card could not be drawn, or the picture could not be read.
        case error
        /// The golden has no picture to be held against.
        case unused

        package var isFailure: Bool { self != .passed && self != .updated }

        /// Whether an update would make it pass.
        public var isMendedByUpdating: Bool { self == .changed || self == .missing || self == .unreadable }
    }

    /// The golden's path within its folder.
    public let name: String
    /// How it fared.
    public let status: Status
    /// One line for people.
    public let message: String
    /// The file and row of its card, or else the picture's own file.
    public package(set) var location: Diagnostic.Location?
    /// With causes before what they pushed aside. It is empty if the golden has no description.
    public private(set) var changes: [ElementChange] = []
    /// The installed fonts that the picture uses, which another machine may lack.
    public internal(set) var systemFonts: [String] = []
    /// Those of its card. Only the card's first result has them.
    var warnings: [Diagnostic] = []
    /// How much differs, as in `1,807 pixels differ`.
    private(set) var headline: String = ""
    /// Those that were written for the report.
    package private(set) var reportPictures: [ReportPicture] = []
    /// What the comparison found, if there was one.
    private var details: [JSON.Member] = []

    package init(name: String, status: Status, message: String, at location: Diagnostic.Location? = nil) {
        self.name = name
        self.status = status
        self.message = message
        self.location = location
    }

    init(name: String, check: GoldenCheck, reportPictures: [ReportPicture], at location: Diagnostic.Location) {
        self.init(name: name, status: check.status, message: check.message, at: location)
        self.reportPictures = reportPictures
        guard let comparison = check.comparison else { return }
        changes = comparison.changes
        headline = (status == .updated ? "updated: " : "") + comparison.headline
        details = comparison.members
    }

    /// Whether it matches, or has just been recorded.
    public var isMatch: Bool { !status.isFailure }

    /// The fields that `--json` gives a picture.
    package var members: [JSON.Member] {
        let own = [
            JSON.Member("name", JSON(name)),
            JSON.Member("status", JSON(status.rawValue)),
            JSON.Member("message", JSON(message)),
            JSON.Member("systemFonts", systemFonts.json),
            JSON.Member("warnings", warnings.map(\.description).json),
        ]
        return own + details + (status == .passed ? [] : [JSON.Member("changes", JSON(changes.map(\.json)))])
    }
}

/// How some pictures compare with their goldens, as `cardpress test` and `cardpress diff` find it.
public struct GoldenResults: Sendable {
    /// In order. A card that could not be drawn stands as one picture that does not match.
    public package(set) var pictures: [GoldenResult]
    /// The goldens that no picture was held against, whether or not that fails the run.
    public package(set) var unused: UnusedPictures = UnusedPictures()
    /// Why they are unused, as in "no card has this golden".
    public internal(set) var unusedReason: String = ""
    /// Set if there was nothing to compare. That must not read as a success, so it stands as one failed picture too.
    public private(set) var emptiness: Diagnostic?
    /// What has another version than when the goldens were recorded, which may explain a failure.
    public internal(set) var changedVersions: [String] = []
    /// The warnings that belong to no picture.
    public internal(set) var runWarnings: [Diagnostic] = []

    package init(_ pictures: [GoldenResult] = []) {
        self.pictures = pictures
    }

    /// Whether every picture matches.
    public var isMatch: Bool { pictures.allSatisfy(\.isMatch) }

    /// Of the run and of its cards. One of a template comes once, for the first card that has it.
    public var warnings: [Diagnostic] {
        var seen = Set<Diagnostic>()
        return (runWarnings + pictures.flatMap(\.warnings)).filter { seen.insert($0.withoutCard).inserted }
    }

    /// How many pictures do not match.
    public var failedCount: Int { pictures.count { !$0.isMatch } }

    /// The pictures that have that status.
    public func pictures(_ status: GoldenResult.Status) -> [GoldenResult] { pictures.filter { $0.status == status } }

    /// As in `3 matched, 1 failed`.
    public var tally: String {
        var tally = "\(pictures(.passed).count.grouped) matched, \(failedCount.grouped) failed"
        for (count, fate) in [(pictures(.updated).count, "updated"), (unused.deleted.count, "deleted")] where count > 0
        {
            tally += ", \(count.grouped) \(fate)"
        }
        return tally
    }

    /// A line for people on each of the `changedVersions`.
    public var versionNotes: [String] { changedVersions.map { "changed since the goldens were recorded: \($0)" } }

    /// Lines for people on the changes of the pictures with that status. A change that many share is told once.
    public func changeNotes(_ status: GoldenResult.Status) -> [String] {
        let changes = GroupedChanges(pictures(status).filter { !$0.changes.isEmpty })
        return changes.shared.flatMap { [$0.line, "  " + $0.names.abridged] }
            + changes.own.map { "\($0.name): \($0.message)" }
    }

    /// Those that failed for what they show, or could not be drawn.
    var failedPictures: [GoldenResult] { pictures.filter { !$0.isMatch && $0.status != .unused } }

    mutating func fail(asEmpty problem: Diagnostic) {
        emptiness = problem
        pictures = [GoldenResult(name: "no cards", status: .error, message: problem.description)]
    }
}

/// Some results, with each change that many of them share told once.
struct GroupedChanges: Sendable {
    struct Shared: Sendable {
        /// As `ElementChange.description`.
        let change: String
        /// Of the pictures that have it.
        let names: [String]

        var line: String { "\(change), on \(names.count.counted("card"))" }
    }

    /// A change is shared if at least this many pictures have it.
    private static let leastSharers = 3

    /// The most widely shared first.
    let shared: [Shared]
    private let results: [GoldenResult]
    /// The place in `shared` of each change there.
    private let ranks: [String: Int]

    init(_ results: [GoldenResult]) {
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
    var own: [(name: String, message: String)] {
        results.compactMap { result in
            let changes = result.changes.filter { !$0.isCause || ranks[$0.description] == nil }
            if changes.count == result.changes.count { return (result.name, result.message) }
            return changes.contains(where: \.isCause) ? (result.name, "\(result.headline): \(changes.summary)") : nil
        }
    }

    /// The change that sets a picture apart, and so needs the closest look: a cause of its own, or else the rarest
    /// that it shares.
    func telling(_ result: GoldenResult) -> ElementChange? {
        let causes = result.changes.filter(\.isCause)
        return causes.max { ranks[$0.description, default: .max] < ranks[$1.description, default: .max] }
    }

    /// The place in `shared` of the change that a picture is listed under.
    func group(of result: GoldenResult) -> Int? {
        telling(result).flatMap { ranks[$0.description] }
    }
}
