import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension GoldenRun {
    /// How one picture fared. It holds no pixels, since the results of a whole deck are kept for the report.
    package struct Result: Sendable {
        /// The golden's path within its folder.
        package let name: String
        package let status: GoldenCheck.Status
        package let message: String
        /// The file and row of its card, or else the picture's own file.
        package var location: Diagnostic.Location?
        package private(set) var changes: [Change] = []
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
