import CardPressBatch
import CardPressDrawing
import CardPressModel
import CardPressPages
import CardPressRendering
import CardPressSupport

/// `cardpress render` writes a picture for each side of each card.
struct RenderCommand: Command {
    static let usage = Usage(
        synopsis: "INPUT... [-o OUT]",
        summary: "turn cards and decks into images",
        options: [
            .output, .format, .quality, .compression, .incremental, .shard, .guides, .gallery, .sharedBack, .prune,
        ]
            + Option.cardOptions,
        examples: [
            "render card.json -o card.png",
            "render template.json --data cards.csv -o out",
            "render words.csv -o out --gallery",
        ])

    private let console: Console
    private var request: DeckRequest
    private let output: String
    private let outputKind: OutputKind
    private let namesOutput: Bool
    private let format: PictureFormat
    private let writesGallery: Bool
    private let prunes: Bool

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        request = try DeckRequest(arguments)
        output = arguments[.output] ?? "."
        namesOutput = arguments.has(.output)
        outputKind = try OutputKind(of: output)
        request.isIncremental = arguments.has(.incremental)
        writesGallery = arguments.has(.gallery)
        prunes = arguments.has(.prune)

        let imageFormat = try Self.imageFormat(in: arguments, output: output, kind: outputKind)
        try Self.refuseMisfits(in: arguments, output: output, kind: outputKind)

        let quality = try arguments.number(.quality, in: PictureFormat.qualities)
        switch imageFormat {
        case .png:
            format = .png
        case .jpeg:
            format = quality.map { .jpeg(quality: $0) } ?? .jpeg()
        case .webp:
            format = .webp(quality: quality)
        }
    }

    func run() throws -> ExitStatus {
        let start = ContinuousClock.now
        let destination: Destination = writesOneFile ? .file(output) : .folder(output, suffix: format.suffix)
        var outputs = Exporter.outputs(
            at: destination, replacing: namesOutput ? nil : .ownPictures, isIncremental: request.isIncremental)
        if writesGallery { outputs += Pages.galleryOutputs(in: output, isLive: false) }
        let plan = try request.safePlan(writing: outputs)
        if writesOneFile { try refuseSeveralPictures(in: plan) }
        let hasFolderToItself = namesOutput && !writesOneFile && !plan.hasCardFile(in: output)
        guard hasFolderToItself || !prunes else {
            throw Failure(
                .invalidOption, "--prune needs a folder that holds no card file", hint: "name one with -o, as in -o out"
            )
        }

        let exporter = try Exporter(
            plan,
            to: destination,
            format: format,
            engine: request.makeEngine(),
            options: request.options,
            isIncremental: request.isIncremental,
            listsElements: writesGallery)
        // The process ends with the run, so freeing its caches and cards would only take time.
        _ = Unmanaged.passRetained(exporter)
        var reporter = ExportReporter(plan, console: console)
        try reporter.follow(exporter, keepingOutcomes: writesGallery)

        if writesGallery {
            try Stop.onError { try Pages.writeGallery(reporter.outcomes, notes: [], in: output, isLive: false) }
        }
        if writesOneFile { try requirePicture(from: reporter) }

        var unused = UnusedPictures()
        if hasFolderToItself, plan.selection.isWhole {
            let isOK = reporter.cards.isOK && reporter.pictureCount > 0
            unused = try UnusedPictures(of: plan, in: output, prunes: prunes, isOK: isOK, console: console)
        }
        let place = outputKind == .standardOutput ? "standard output" : output
        try reporter.finish(place: place, start: start, unused: unused)
        return ExitStatus(isOK: reporter.cards.isOK)
    }

    private var writesOneFile: Bool { outputKind != .folder }

    /// The format that the output's name and `--format` agree on, and that the other options suit.
    private static func imageFormat(in arguments: Arguments, output: String, kind: OutputKind) throws -> ImageFormat {
        let asked = try arguments.choice(.format, as: ImageFormat.self)
        let format: ImageFormat
        switch kind {
        case .pdf:
            throw Failure(.invalidOption, "render writes images", hint: "use `cardpress sheet` for a PDF")
        case .image(let named):
            guard asked == nil || asked == named else {
                throw Failure(.invalidOption, "--format does not match the name \(output)", hint: "leave it out")
            }
            format = named
        case .folder, .standardOutput:
            format = asked ?? .png
        }

        switch format {
        case .png: try arguments.forbid(.quality, because: "is for JPEG and WebP files")
        case .jpeg, .webp: try arguments.forbid(.compression, because: "is for PNG files")
        }
        return format
    }

    /// Refuses what does not go with this kind of output.
    private static func refuseMisfits(in arguments: Arguments, output: String, kind: OutputKind) throws {
        if kind != .folder { try arguments.forbid(.gallery, .sharedBack, because: "needs a folder as output") }
        try arguments.forbid(.json, .incremental, ifStandardOutput: output)
        if arguments.has(.shard) { try arguments.forbid(.gallery, because: "needs the whole deck, not a shard") }

        if kind == .standardOutput, isatty(STDOUT_FILENO) != 0 {
            throw Failure(.invalidOption, "standard output is a terminal", hint: "send the picture to a file or a pipe")
        }
    }

    private func refuseSeveralPictures(in plan: Plan) throws {
        guard plan.pictureCount > 1 else { return }
        throw Failure(
            .invalidOption, "there are \(plan.pictureCount.grouped) pictures for the one file \(output)",
            hint: "give -o a folder, or choose one with --only and --side")
    }

    /// A run must not succeed without the file that it was asked for, unless the card is another shard's.
    private func requirePicture(from reporter: ExportReporter) throws {
        guard reporter.pictureCount == 0, reporter.cards.isOK, request.deckOptions.shard == nil else { return }
        let problem = Diagnostic(
            .error, .noCards, "there is no picture to write to \(output)", hint: "check --side and --only")
        throw Stop(status: .failed, problems: [problem])
    }
}
