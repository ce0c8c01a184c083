import CardPress

/// `cardpress render` writes a picture for each side of each card.
enum RenderCommand: Command {
    static let synopsis = "INPUT... [-o OUT]"
    static let summary = "turn cards and decks into images"
    static let examples = [
        "render card.json -o card.png",
        "render template.json --data cards.csv -o out",
        "render words.csv -o out --gallery",
    ]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        let settings = arguments.settings
        let output = settings.output ?? "."
        let kind = try OutputKind(of: output)
        var writing = settings.writing
        writing.format = try format(in: arguments, output: output, kind: kind)
        writing.prunes = settings.prunes
        try refuseMisfits(in: arguments, kind: kind)

        let destination: PictureDestination =
            kind == .folder ? settings.output.map { .folder($0) } ?? .workingFolder : .file(output)
        var reporter = PictureReporter(place: kind == .standardOutput ? "standard output" : output, console: console)
        let deck = try arguments.deck()
        try arguments.renderer().run(deck, .write(to: destination, options: writing)) { try reporter.tell(of: $0) }
        return ExitStatus(isOK: reporter.cards.isOK)
    }

    /// The format that the output's name and `--format` agree on, and that the other options suit.
    private static func format(in arguments: Arguments, output: String, kind: OutputKind) throws -> PictureFormat {
        var format = arguments.settings.format ?? .png
        if kind == .pdf { throw refusal("render writes images", hint: "use `cardpress sheet` for a PDF") }
        if case .image(let named) = kind, named != format {
            try arguments.forbid([\.format], because: "does not match the name \(output)")
            format = named
        }

        let quality = arguments.settings.quality
        guard format != .png else {
            try arguments.forbid([\.quality], because: "is for JPEG and WebP files")
            return .png
        }
        guard format != .webp else { return .webp(quality: quality) }
        try arguments.forbid([\.drawing.compression], because: "is for PNG and WebP files")
        return quality.map { .jpeg(quality: $0) } ?? .jpeg()
    }

    /// Refuses what does not go with this kind of output.
    private static func refuseMisfits(in arguments: Arguments, kind: OutputKind) throws {
        if kind != .folder {
            try arguments.forbid([\.writing.writesGallery, \.deck.sharesBack], because: "needs a folder as output")
        }
        try arguments.forbidWithStandardOutput([\.printsJSON, \.writing.isIncremental])
        if arguments.has(\.deck.shard) {
            try arguments.forbid([\.writing.writesGallery], because: "needs the whole deck, not a shard")
        }
        if kind == .standardOutput, isatty(STDOUT_FILENO) != 0 {
            throw refusal("standard output is a terminal", hint: "send the picture to a file or a pipe")
        }
    }
}

/// `cardpress watch` renders in rounds: once, and again whenever a file that the last round asked for changes.
enum WatchCommand: Command {
    static let synopsis = "INPUT... -o DIR"
    static let summary = "render again on every save, with a live gallery"
    static let examples = ["watch deck -o out"]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        let deck = try arguments.deck()
        let folder = try arguments.required(\.output)
        guard try OutputKind(of: folder) == .folder else {
            throw refusal("watch writes to a folder", hint: "as in -o out")
        }
        guard !arguments.inputs.contains(Arguments.standardStream) else {
            throw refusal("standard input cannot be watched", hint: "name a file")
        }

        let watcher = try DeckWatcher(deck, toFolder: folder, options: arguments.settings.drawing)
        console.inform("Watching. Open \(Toolkit.join(folder, "index.html")); Ctrl-C stops.")
        while !Interrupt.isRequested {
            // Each round says its problems afresh, and prints a JSON object of its own.
            let console = Console(arguments.settings)
            var reporter = PictureReporter(place: folder, console: console)
            do {
                try watcher.draw { try reporter.tell(of: $0) }
            } catch let error as CardError {
                console.endRun(problems: error.diagnostics)
            } catch let stop as Stop where stop.status == .interrupted {
                // That is how watching is meant to end.
                break
            }
            watcher.waitForChange { Interrupt.isRequested }
        }
        return .done
    }
}

/// Tells of a run that writes pictures.
private struct PictureReporter {
    private(set) var cards: CardTally
    /// What the summary calls the output.
    private let place: String
    private let console: Console
    private let start = ContinuousClock.now
    private var writtenCount = 0
    private var unchangedCount = 0

    init(place: String, console: Console) {
        cards = CardTally(console)
        self.place = place
        self.console = console
    }

    mutating func tell(of event: DeckEvent<WrittenPicture, UnusedPictures>) throws {
        try cards.tell(of: event)
        if case .card(let card) = event { try add(card) }
        if case .finished(let unused) = event { try finish(unused) }
    }

    private mutating func add(_ card: CardResult<WrittenPicture>) throws {
        let pictures = card.pictures.values.filter { !$0.isRepeat }
        unchangedCount += pictures.count(where: \.isUnchanged)
        writtenCount += pictures.count { !$0.isUnchanged }

        for path in card.olderFiles {
            console.say("note: \(path) is from an earlier run, and stays as it was")
        }
        try console.json?.add(card: JSON(card: card, and: [("images", JSON(card.sides.map(Self.json)))]))
    }

    private static func json(of side: Side, _ picture: WrittenPicture) -> JSON {
        JSON(object: [
            "side": JSON(side.rawValue),
            "path": JSON(picture.path),
            "width": JSON(picture.width),
            "height": JSON(picture.height),
            "unchanged": JSON(picture.isUnchanged),
        ])
    }

    private func finish(_ unused: UnusedPictures) throws {
        console.tellOfSpared(unused)

        let hundredths = Int((start.duration(to: .now) / .milliseconds(10)).rounded())
        let seconds = "\(hundredths / 100).\(hundredths / 10 % 10)\(hundredths % 10)"
        var summary = "Wrote \(Toolkit.counted(writtenCount, "picture")) to \(place) in \(seconds) s"
        if unchangedCount > 0 { summary += ", \(Toolkit.grouped(unchangedCount)) unchanged" }
        console.inform(summary + cards.troubles)

        // After a failure they may well be those of a card that could not be read.
        if cards.isOK, writtenCount + unchangedCount > 0, !unused.remaining.isEmpty {
            let older = Toolkit.counted(unused.remaining.count, "older picture")
            let them = unused.remaining.count == 1 ? "it" : "them"
            console.inform("No card has \(older): \(Toolkit.abridged(unused.remaining)); --prune deletes \(them)")
        }

        try console.json?.finish([
            "ok": JSON(cards.isOK),
            "written": JSON(writtenCount),
            "unchanged": JSON(unchangedCount),
            "failed": JSON(cards.failed),
            "diagnostics": JSON(cards.runDiagnostics),
            "unusedPictures": JSON(unused.remaining),
            "prunedPictures": JSON(unused.deleted),
        ])
    }
}
