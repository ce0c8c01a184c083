import CardPress
import CardPressCStarters

/// `cardpress init` writes a project to start from.
enum InitCommand: Command {
    /// The raw value is the project's folder among the files that are compiled in.
    enum Starter: String, CaseIterable {
        case collage
        case game
        case playingCards = "playing-cards"
        case social
        case spells
        case flashcards

        static var names: [String] { allCases.map(\.rawValue) }

        var isForPrinting: Bool {
            switch self {
            case .game, .playingCards, .spells, .flashcards: true
            case .collage, .social: false
            }
        }

        /// With their paths within the project.
        var files: [(path: String, bytes: [UInt8])] {
            let prefix = rawValue + "/"
            return (0..<cp_starter_file_count()).map(cp_starter_file_at).compactMap { file in
                let path = String(cString: file.path)
                guard path.hasPrefix(prefix) else { return nil }
                return (
                    String(path.dropFirst(prefix.count)),
                    Array(UnsafeBufferPointer(start: file.bytes, count: file.count))
                )
            }
        }
    }

    static let synopsis = Starter.names.joined(separator: "|") + " DIR"
    static let summary = "write a starter project"
    static let examples = ["init game my-deck"]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        guard arguments.operands.count == 2 else {
            throw refusal("init needs a kind and a folder", hint: arguments.subcommand.exampleHint)
        }
        let kind = arguments.operands[0]
        let folder = arguments.operands[1]
        guard let starter = Starter(rawValue: kind) else {
            throw refusal(
                "unknown kind \(Toolkit.quoted(kind))", hint: Toolkit.suggestion(for: kind, from: Starter.names))
        }

        // Unless it is resolved, `new/..` seems empty until `new` is made.
        let places = [folder, Toolkit.resolved(folder)]
        let files = starter.files
        if let taken = files.first(where: { file in places.contains { isTaken(Toolkit.join($0, file.path)) } }) {
            let path = Toolkit.join(folder, taken.path)
            throw refusal("\(path) exists already, so nothing was written", hint: "choose another folder")
        }

        for file in files {
            // A folder that cannot be made is a fault of the command line.
            console.hasStartedWork = isFolder(folder)
            try Toolkit.write(file.bytes, to: Toolkit.join(folder, file.path))
        }

        let heading = "Wrote \(Toolkit.counted(files.count, "file")) to \(folder). Next:"
        try Console.output(lines: [heading] + nextSteps(for: starter, in: folder).map { "  cardpress " + $0 })
        return .done
    }

    /// Command lines to try, without the program's name.
    private static func nextSteps(for starter: Starter, in folder: String) -> [String] {
        let input = shellWord(folder)
        let pictures = shellWord(Toolkit.join(folder, "out"))
        let pdf = shellWord(Toolkit.join(folder, "deck.pdf"))

        var steps = ["render \(input) -o \(pictures)", "watch \(input) -o \(pictures)"]
        if starter.isForPrinting { steps.append("sheet \(input) -o \(pdf) --duplex long") }
        return steps
    }

    /// The path as it can be pasted into a shell, in quotes only if it needs them.
    private static func shellWord(_ path: String) -> String {
        let isPlain = path.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._~/".contains($0)) }
        return isPlain ? path : "'" + path.replacing("'", with: #"'\''"#) + "'"
    }
}
