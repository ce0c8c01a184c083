import CardPressSupport

/// `cardpress diff` compares images as `test` compares a picture with its golden.
struct DiffCommand: Command {
    static let usage = Usage(
        synopsis: "EXPECTED ACTUAL",
        summary: "compare two images, or two folders of them",
        options: [.output, .update, .prune] + Option.reportOptions + [.git] + Option.toleranceOptions
            + [.jobs, .quiet, .json],
        examples: ["diff old.png new.png -o diff.png --threshold 2", "diff expected screenshots --report report"])

    private let work: any Work

    init(_ arguments: Arguments, console: Console) throws {
        if arguments.has(.git) {
            work = try GitDiff(arguments, console: console)
            return
        }
        guard arguments.operands.count == 2 else {
            throw Failure(
                .invalidOption, "diff needs two images or two folders", hint: "as in `cardpress diff old.png new.png`")
        }
        let hasFolder = arguments.operands.contains { FileStamp($0)?.isFolder == true }
        work = hasFolder ? try FolderDiff(arguments, console: console) : try FileDiff(arguments, console: console)
    }

    func run() throws -> ExitStatus {
        try work.run()
    }
}
