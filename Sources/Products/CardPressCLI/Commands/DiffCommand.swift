import CardPress

/// `cardpress diff` compares images as `test` compares a picture with its golden.
enum DiffCommand: Command {
    static let synopsis = "EXPECTED ACTUAL"
    static let summary = "compare two images, or two folders of them"
    static let examples = [
        "diff old.png new.png -o diff.png --threshold 2", "diff expected screenshots --report report",
    ]

    /// Git gives the path, and then the file, hash and mode of the old and of the new side. A renamed or copied file
    /// adds its new path and a text about that. An unmerged one has only its path (git(1), `GIT_EXTERNAL_DIFF`).
    private static let gitOperandCounts = [1, 7, 8, 9]
    /// The file of a side on which the path does not exist.
    private static let absentInGit = "/dev/null"

    private static var folderSettings: [PartialKeyPath<Settings>] {
        [\.testing.reportFolder, \.testing.junitFile, \.testing.markdownFile, \.annotates, \.testing.updates, \.prunes]
    }

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        if arguments.settings.isGitDriver { return try runForGit(arguments) }
        let paths = arguments.operands
        guard paths.count == 2 else {
            throw refusal("diff needs two images or two folders", hint: "as in `cardpress diff old.png new.png`")
        }
        let compare = paths.contains(where: isFolder) ? compareFolders : compareFiles
        return try compare(paths[0], paths[1], arguments, console)
    }

    private static func compareFiles(_ expected: String, _ actual: String, arguments: Arguments, console: Console)
        throws -> ExitStatus
    {
        try arguments.forbid(folderSettings, because: "needs two folders")
        try arguments.forbidWithStandardOutput([\.printsJSON])
        let output = arguments.settings.output
        if let output, output != Arguments.standardStream { try check(output: output, inputs: [expected, actual]) }
        let files = try [expected, actual].map(Toolkit.read)

        console.hasStartedWork = true
        let comparison = try PictureComparison(
            expected: files[0], actual: files[1], tolerance: arguments.settings.testing.tolerance,
            names: (expected, actual))
        if let output { try Toolkit.write(comparison.differencePNG(), to: output) }

        let line = "\(actual): \(comparison)"
        if comparison.isMatch {
            console.inform(comparison.differingPixels > 0 ? line + ", within the tolerance" : line)
        } else {
            console.say(line, color: .red)
        }
        try console.json?.finishWithoutCards(["ok": JSON(comparison.isMatch)], and: JSON(comparison).members)
        return ExitStatus(isOK: comparison.isMatch)
    }

    private static func check(output: String, inputs: [String]) throws {
        guard Toolkit.suffix(of: output) == "png" else {
            throw refusal("the difference is a PNG file", hint: "end its name in .png")
        }
        guard !inputs.map(Toolkit.resolved).contains(Toolkit.resolved(output)) else {
            throw CardError(.nameConflict, "the output \(output) would overwrite an input", hint: "choose another name")
        }
    }

    /// The first folder holds the goldens.
    private static func compareFolders(_ expected: String, _ actual: String, arguments: Arguments, console: Console)
        throws -> ExitStatus
    {
        var reporter = try GoldenReporter(arguments, console: console)
        reporter.options.failsUnused = true
        try arguments.forbid([\.output], because: "is for two images; --report shows the differences of two folders")

        let isFirstRecording = reporter.options.updates && !isTaken(expected)
        for path in isFirstRecording ? [actual] : [expected, actual] where !isFolder(path) {
            let canBeRecorded = path == expected && !isTaken(path)
            throw CardError(
                .missingFile, "there is no folder \(path)",
                hint: canBeRecorded ? "--update makes it from \(actual)" : "give two images or two folders")
        }

        let renderer = try arguments.renderer()
        let results = try renderer.compare(expectedFolder: expected, actualFolder: actual, options: reporter.options) {
            event in
            try reporter.tell(of: event)
            // A card's error comes as a diagnostic, but a picture's is only in its result.
            guard case .card(let card) = event, let result = card.pictures[.front], result.status == .error else {
                return
            }
            console.say("\(result.name): \(result.message)", color: .red)
        }
        return try reporter.summarise(results)
    }

    /// Git runs this for each picture that has changed. It stops at a driver that fails, so whatever the files hold,
    /// this succeeds.
    private static func runForGit(_ arguments: Arguments) throws -> ExitStatus {
        try arguments.forbid(folderSettings + [\.output, \.printsJSON], because: "cannot go with --git")
        let words = arguments.operands
        guard gitOperandCounts.contains(words.count) else {
            throw refusal(
                "--git takes the arguments that git gives a diff driver, and there are \(words.count)",
                hint: "set it up with `git config diff.cardpress.command 'cardpress diff --git --'`")
        }

        var lines = ["unmerged"]
        do {
            let tolerance = arguments.settings.testing.tolerance
            if words.count > 1 { lines = try findings(old: words[1], new: words[4], tolerance: tolerance) }
        } catch let error as CardError {
            lines = [error.diagnostics.first?.message ?? ""]
        }

        let newPath = words.dropFirst(7).first ?? words[0]
        let title = newPath == words[0] ? newPath : "\(words[0]) → \(newPath)"
        try Console.output(lines: ["\(title): \(lines[0])"] + lines.dropFirst())
        return .done
    }

    /// A headline, and below it each change.
    private static func findings(old: String, new: String, tolerance: Tolerance) throws -> [String] {
        if old == absentInGit { return ["added"] }
        if new == absentInGit { return ["removed"] }

        let comparison = try PictureComparison(
            expected: Toolkit.read(old), actual: Toolkit.read(new), tolerance: tolerance,
            names: ("the old file", "the new file"))
        guard !comparison.changes.isEmpty else { return [comparison.description] }
        return [comparison.headline] + comparison.changes.map { "  \($0)" }
    }
}
