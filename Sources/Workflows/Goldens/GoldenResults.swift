import CardPressModel
import CardPressSupport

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
                name: $0.name, isMatch: !$0.isFailure, message: $0.message, changes: $0.changes.map(ElementChange.init))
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
