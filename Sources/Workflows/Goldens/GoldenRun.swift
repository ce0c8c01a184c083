import CardPressBatch
import CardPressEncoders
import CardPressModel
import CardPressRendering
import CardPressSupport

/// How pictures are held against their goldens, and which reports tell of it.
public struct GoldenOptions: Sendable {
    /// How far a picture may differ and still match.
    public var tolerance: Tolerance
    /// Writes the goldens that are missing or differ.
    public var updates: Bool
    /// Deletes the goldens that have no picture, unless a picture fails. It needs `updates` and the whole deck.
    public var prunes: Bool = false
    /// Makes each golden that has no picture, and is not deleted, a failure.
    public var failsUnused: Bool = false
    /// Where to write a page that shows the expected and the actual pictures and their differences.
    public var reportFolder: String?
    /// Where to write `GoldenResults.junit`.
    public var junitFile: String?
    /// Where to write `GoldenResults.markdown`. The file that `GITHUB_STEP_SUMMARY` names is added to, not replaced.
    public var markdownFile: String?

    /// Makes the options.
    public init(tolerance: Tolerance = Tolerance(), updates: Bool = false) {
        self.tolerance = tolerance
        self.updates = updates
    }
}

extension DeckJob where Picture == GoldenResult, Outcome == GoldenResults {
    /// Holds each side of each card against its golden in `folder`, as `cardpress test` does. A card that fails has
    /// one result, as its front. A run with no cards fails and still writes its reports.
    public static func test(goldens folder: String, options testing: GoldenOptions = GoldenOptions()) -> Self {
        Self { deck, engine, options, report in
            try testing.requireUpdateForPruning()
            if testing.prunes { try deck.options.requireWholeForPruning() }
            let goldens = GoldenFolder(path: folder, options: testing)
            // The goldens come first, so that nothing else may take their place even in a run that does not write them.
            let plan = try Plan(
                deck, engine: engine, options: options, writing: goldens.outputs + testing.reportOutputs)
            try plan.requireNoConflicts()

            var results = GoldenResults()
            results.runWarnings = plan.warnings
            try report(plan.startEvent())
            let cards = plan.draw(with: engine, lead: .summaries, layingOut: true) { goldens.check(&$0) }
            for card in cards {
                try report(.card(card))
                results.pictures += card.sides.map(\.picture)
                // A card that is skipped has no result to bear its warnings.
                if card.pictures.isEmpty { results.runWarnings += card.diagnostics }
            }
            try Cancellation.check()
            if results.pictures.isEmpty, !plan.mayBeEmpty {
                results.fail(asEmpty: Diagnostic(plan.noCards).respelled(as: options.optionNames))
            }

            try goldens.settleVersions(in: &results, isWhole: deck.options.isWhole)
            try results.settleUnused(
                goldens.unusedNames(in: plan), in: folder, reason: "no card has this golden", options: testing,
                mayDelete: { PictureMark.isOnGolden(at: FilePath.join(folder, $0)) }, report: report)
            return results
        } thenWriting: { results in
            try testing.writeReports(of: results)
        }
    }
}

/// The goldens of a deck.
private struct GoldenFolder: Sendable {
    private static let suffix = PictureFormat.png.suffix

    let path: String
    let options: GoldenOptions
    let files = FileSource()

    /// What an update writes.
    var outputs: [Output] {
        [
            Output(
                "the goldens", .pictures(suffix: Self.suffix), in: path, option: .goldens,
                replacing: options.updates ? .namedFolder : .anything),
            Output("the goldens", file: GoldenVersions.path(in: path), option: .goldens),
        ]
    }

    /// The card is laid out already.
    func check(_ card: inout DeckCard) -> [Side: GoldenResult] {
        let painted = card.paint { card, side, face in
            GoldenCheck(
                actual: try card.engine.file(of: face.drawing, as: .png, options: card.options),
                golden: FilePath.join(path, Self.fileName(of: side, of: card)),
                tolerance: options.tolerance,
                layout: face,
                isForUpdate: options.updates,
                files: files)
        }

        var results: [GoldenResult] = []
        do {
            let names = card.faces.map { Self.fileName(of: $0.side, of: card) }
            let checks = card.faces.compactMap { painted[$0.side] }
            results = try options.results(of: checks, named: names, at: card.result.location)
        } catch {
            card.report(Diagnostic.all(in: error, at: card.result.location))
        }

        var sides = card.faces.map(\.side)
        if let error = card.result.diagnostics.first(where: { $0.severity == .error }) {
            let name = Self.fileName(of: .front, of: card)
            let location = error.location ?? card.result.location
            results = [GoldenResult(name: name, status: .error, message: error.description, at: location)]
            sides = [.front]
        } else {
            for index in results.indices {
                results[index].systemFonts = card.faces[index].layout.systemFonts
            }
        }
        if !results.isEmpty { results[0].warnings = card.result.diagnostics.filter { $0.severity == .warning } }
        return Dictionary(uniqueKeysWithValues: zip(sides, results))
    }

    /// The file names of the goldens that no card of the deck has a use for. An image that a card shows is no golden.
    func unusedNames(in plan: Plan) -> [String] {
        plan.unusedNames(in: path).filter { name in
            FilePath.suffix(of: name) == Self.suffix && FileStamp(FilePath.join(path, name))?.isFolder != true
        }
    }

    /// The versions on record are replaced only when an update has made every golden match this build.
    func settleVersions(in results: inout GoldenResults, isWhole: Bool) throws {
        if !results.isMatch { results.changedVersions = GoldenVersions.changes(in: path) }
        guard options.updates, results.pictures.contains(where: \.isMatch) else { return }
        try GoldenVersions.record(in: path, replacing: isWhole && results.isMatch)
    }

    private static func fileName(of side: Side, of card: DeckCard) -> String {
        "\(card.result.name(of: side)).\(suffix)"
    }
}

/// The steps that a deck's run and a folder's have in common.
extension GoldenOptions {
    var reportOutputs: [Output] {
        var outputs = reportFolder.map(ReportPage.outputs) ?? []
        if let junitFile { outputs.append(Output("the JUnit file", file: junitFile, option: .junitFile)) }
        if let markdownFile { outputs.append(Output("the Markdown file", file: markdownFile, option: .markdownFile)) }
        return outputs
    }

    func requireUpdateForPruning() throws {
        guard prunes, !updates else { return }
        throw Failure(.invalidOption, "\(OptionName.prunes) needs \(OptionName.updates)", hint: "leave it out")
    }

    /// Writes the report's pictures, and then the goldens, since the report shows each as it was before the update.
    func results(of given: [GoldenCheck], named names: [String], at location: Diagnostic.Location) throws
        -> [GoldenResult]
    {
        var checks = given
        let pictures = try zip(checks, names).map { try ReportPicture.write(of: $0, named: $1, in: reportFolder) }
        if updates { try GoldenCheck.update(&checks) }
        return checks.indices.map {
            GoldenResult(name: names[$0], check: checks[$0], reportPictures: pictures[$0], at: location)
        }
    }

    func writeReports(of results: GoldenResults) throws {
        if let reportFolder { try ReportPage.write(results, in: reportFolder) }
        if let junitFile { try Self.write(results.junit, to: junitFile) }
        guard let markdownFile else { return }

        // In GitHub Actions, all the commands of a step add to one summary. A blank line keeps their blocks apart.
        let stepSummary = Environment.value(of: "GITHUB_STEP_SUMMARY").map(FilePath.resolved)
        guard stepSummary == FilePath.resolved(markdownFile), let size = FileStamp(markdownFile)?.size else {
            return try Self.write(results.markdown, to: markdownFile)
        }
        try OutputFile(markdownFile, appending: true).append((size > 0 ? "\n\n" : "") + results.markdown)
    }

    private static func write(_ text: String, to path: String) throws {
        try OutputFile(path, holding: [Array(text.utf8)], makingFolder: true).commit()
    }
}

extension GoldenResults {
    /// Prunes the unused goldens of `folder`, or fails them, as the options ask.
    mutating func settleUnused(
        _ names: [String], in folder: String, reason: String, options: GoldenOptions, mayDelete: (String) -> Bool,
        report: DeckJob<GoldenResult, GoldenResults>.Listener
    ) throws {
        unused = UnusedPictures(names)
        unusedReason = reason
        if options.prunes {
            let strangers = names.filter { !mayDelete($0) }
            try unused.prune(in: folder, sparing: strangers, isOK: isMatch) { try report(.deleted($0)) }
        }
        guard options.failsUnused else { return }
        pictures += unused.remaining.map { name in
            let location = Diagnostic.Location(file: FilePath.join(folder, name))
            return GoldenResult(name: name, status: .unused, message: reason, at: location)
        }
    }
}
