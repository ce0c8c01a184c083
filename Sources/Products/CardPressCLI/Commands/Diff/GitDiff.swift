import CardPressGoldens
import CardPressSupport

/// `cardpress diff --git`, which git runs for each picture that has changed (git(1), `GIT_EXTERNAL_DIFF`).
///
/// Git gives the path, and then the file, hash and mode of the old and of the new side. A renamed or copied file adds
/// its new path and a text about that. An unmerged one has only its path. Git stops at a driver that fails, so whatever
/// the files hold, this succeeds.
struct GitDiff: Work {
    private static let operandCounts = [1, 7, 8, 9]
    /// The file of a side on which the path does not exist.
    private static let absent = "/dev/null"

    private let title: String
    /// Nil for an unmerged path.
    private let files: (old: String, new: String)?
    private let tolerance: Tolerance

    init(_ arguments: Arguments, console: Console) throws {
        try arguments.forbid(Option.reportOptions + [.output, .update, .prune, .json], because: "cannot go with --git")
        tolerance = try Tolerance(arguments)

        let words = arguments.operands
        guard Self.operandCounts.contains(words.count) else {
            throw Failure(
                .invalidOption, "--git takes the arguments that git gives a diff driver, and there are \(words.count)",
                hint: "set it up with `git config diff.cardpress.command 'cardpress diff --git --'`")
        }
        let newPath = words.dropFirst(7).first ?? words[0]
        title = newPath == words[0] ? newPath : "\(words[0]) → \(newPath)"
        files = words.count == 1 ? nil : (words[1], words[4])
    }

    func run() throws -> ExitStatus {
        var lines: [String]
        do {
            lines = try findings()
        } catch {
            lines = [Failure(error).cause]
        }
        lines[0] = "\(title): \(lines[0])"
        try Console.output(lines: lines)
        return .done
    }

    /// A headline, and below it each change.
    private func findings() throws -> [String] {
        guard let files else { return ["unmerged"] }
        if files.old == Self.absent { return ["added"] }
        if files.new == Self.absent { return ["removed"] }

        let old = try Files.read(files.old)
        let new = try Files.read(files.new)
        let comparison = PictureComparison(
            expected: try DescribedPicture(file: old, name: "the old file", comparedWith: new),
            actual: try DescribedPicture(file: new, name: "the new file", comparedWith: old),
            tolerance: tolerance)
        guard !comparison.changes.isEmpty else { return [comparison.description] }
        return [comparison.headline] + comparison.changes.map { "  " + $0.description }
    }
}
