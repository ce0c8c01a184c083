import CardFormats
import CardModel
import TextFormats

extension GoldenRun {
    /// How one picture fared. It holds no pixels, since the results of a whole deck are kept for the report.
    package struct Result: Sendable {
        /// The golden's file name.
        package let name: String
        package let status: GoldenCheck.Status
        package let message: String
        /// The installed fonts that the picture uses, which another machine may lack.
        package internal(set) var systemFonts: [String] = []
        /// Those that were written for the report.
        package internal(set) var pictures: [ReportPicture] = []
        /// What the comparison found, if there was one.
        var details: [JSON.Member] = []

        package init(name: String, status: GoldenCheck.Status, message: String) {
            self.name = name
            self.status = status
            self.message = message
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
            ]
            return own + details
        }

        package var json: JSON { JSON(.object(members)) }
    }
}
