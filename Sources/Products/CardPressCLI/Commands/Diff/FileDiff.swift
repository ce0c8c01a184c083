import CardPressGoldens
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// `cardpress diff` on two images.
struct FileDiff: Work {
    private let console: Console
    private let tolerance: Tolerance
    private let expectedPath: String
    private let actualPath: String
    /// Where the picture of the difference goes.
    private let output: String?

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        tolerance = try Tolerance(arguments)

        try arguments.forbid(Option.reportOptions + [.update, .prune], because: "needs two folders")
        expectedPath = arguments.operands[0]
        actualPath = arguments.operands[1]

        output = arguments[.output]
        if let output {
            try check(output: output)
            try arguments.forbid(.json, ifStandardOutput: output)
        }
    }

    func run() throws -> ExitStatus {
        let source = FileSource()
        let files = try paths.map { try source.openInput($0).bytes() }

        return try Stop.onError {
            let comparison = try PictureComparison(
                expected: files[0], actual: files[1], tolerance: tolerance, names: (expectedPath, actualPath))
            if let output {
                try Files.makeFolder(FilePath.folder(of: output))
                try OutputFile.write([comparison.differencePNG()], to: output)
            }
            try report(comparison)
            return ExitStatus(isOK: comparison.isMatch)
        }
    }

    private var paths: [String] { [expectedPath, actualPath] }

    private func check(output: String) throws {
        guard output == FilePath.standardStream || FilePath.suffix(of: output) == "png" else {
            throw Failure(.invalidOption, "the difference is a PNG file", hint: "end its name in .png")
        }
        let inputs = paths.map { FilePath.resolved(FileSource().storedPath(ofInput: $0)) }
        guard !inputs.contains(FilePath.resolved(output)) else {
            throw Failure(.nameConflict, "the output \(output) would overwrite an input", hint: "choose another name")
        }
    }

    private func report(_ comparison: PictureComparison) throws {
        let line = "\(actualPath): \(comparison.description)"
        if !comparison.isMatch {
            console.say(line, color: .red)
        } else if comparison.differingPixels > 0 {
            console.inform(line + ", within the tolerance")
        } else {
            console.inform(line)
        }

        // Plain images have no elements to blame.
        let found = comparison
        var measures = found.members.filter { $0.key != "elements" }
        if !found.changes.isEmpty { measures.append(JSON.Member("changes", JSON(found.changes.map(\.json)))) }
        try console.json?.finishWithoutCards(["ok": JSON(comparison.isMatch)], and: measures)
    }
}
