import CardPressPages
import CardPressSupport

/// `cardpress init` writes a project to start from.
struct InitCommand: Command {
    /// The raw value is the project's folder among the assets.
    enum Starter: String, CaseIterable {
        case collage
        case game
        case playingCards = "playing-cards"
        case social
        case flashcards

        static var names: [String] { allCases.map(\.rawValue) }

        var isForPrinting: Bool {
            switch self {
            case .game, .playingCards, .flashcards: true
            case .collage, .social: false
            }
        }
    }

    static let usage = Usage(
        synopsis: Starter.names.joined(separator: "|") + " DIR",
        summary: "write a starter project",
        options: [],
        examples: ["init game my-deck"])

    private let starter: Starter
    private let folder: String

    init(_ arguments: Arguments, console: Console) throws {
        guard arguments.operands.count == 2 else {
            throw Failure(.invalidOption, "init needs a kind and a folder", hint: Self.usage.exampleHint)
        }
        let kind = arguments.operands[0]
        guard let starter = Starter(rawValue: kind) else {
            throw Failure(.invalidOption, "unknown kind \(kind.quoted)", hint: kind.suggestion(from: Starter.names))
        }
        self.starter = starter
        folder = FilePath.onceMade(arguments.operands[1])
    }

    func run() throws -> ExitStatus {
        let files = Assets.files(in: starter.rawValue)
        let paths = files.map { FilePath.join(folder, $0.path) }
        if let taken = paths.first(where: Files.isTaken) {
            throw Failure(
                .invalidOption, "\(taken) exists already, so nothing was written", hint: "choose another folder")
        }
        try Files.makeFolder(folder)

        try Stop.onError {
            for (file, path) in zip(files, paths) {
                try Files.makeFolder(FilePath.folder(of: path))
                try OutputFile.write([file.bytes], to: path)
            }
        }

        let heading = "Wrote \(files.count.counted("file")) to \(folder). Next:"
        try Console.output(lines: [heading] + nextSteps.map { "  cardpress " + $0 })
        return .done
    }

    /// Command lines to try, without the program's name.
    private var nextSteps: [String] {
        let input = Self.shellWord(folder)
        let pictures = Self.shellWord(FilePath.join(folder, "out"))
        let pdf = Self.shellWord(FilePath.join(folder, "deck.pdf"))

        var steps = ["render \(input) -o \(pictures)", "watch \(input) -o \(pictures)"]
        if starter.isForPrinting { steps.append("sheet \(input) -o \(pdf) --duplex long") }
        return steps
    }

    /// The path as it can be pasted into a shell, in quotes only if it needs them.
    private static func shellWord(_ path: String) -> String {
        let isPlain = path.utf8.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit || "-._~/".utf8.contains($0) }
        return isPlain ? path : "'" + path.replacing("'", with: #"'\''"#) + "'"
    }
}
