import CardPressBatch
import CardPressEncoders
import CardPressModel
import CardPressRendering
import CardPressSupport

/// Holds a deck against a folder of goldens.
package struct GoldenRun: Sendable {
    /// What became of one card.
    package struct Outcome: Sendable {
        package let summary: CardSummary
        /// One for each side, or a single error if the card failed.
        package let results: [Result]
    }

    /// Where the goldens are.
    package let folder: String
    package var tolerance: Tolerance = Tolerance()
    /// Whether a picture that fails is written as the golden.
    package var updates: Bool = false
    /// Where to write the report's pictures, if there is to be a report.
    package var reportFolder: String?
    private let files = FileSource()

    package init(folder: String) {
        self.folder = folder
    }

    /// What an update writes.
    package var outputs: [Output] {
        let pictures = Destination.folder(folder, suffix: PictureFormat.png.suffix)
        return [
            Output("the goldens", at: pictures, option: .goldens, replacing: updates ? .namedFolder : .anything),
            Output("the goldens", at: .file(GoldenVersions.path(in: folder)), option: .goldens),
        ]
    }

    /// The outcomes come in the deck's order.
    package func run(_ plan: Plan, engine: RenderEngine, options: RenderOptions) -> Pipeline<Outcome> {
        plan.run(options: options, lead: .summaries) { entry, options in
            var card = PreparedCard(entry, sides: plan.selection.takenSides, engine: engine, options: options)
            var results = check(&card, engine: engine, options: options)
            for index in results.indices where results[index].location == nil {
                results[index].location = card.summary.location
            }
            if !results.isEmpty { results[0].warnings = card.summary.diagnostics.filter { $0.severity == .warning } }
            return Outcome(summary: card.summary, results: results)
        }
    }

    /// The file names of the goldens that no card of the deck has a use for. An image that a card shows is no golden.
    package func strays(_ plan: Plan) -> [String] {
        plan.unusedNames(in: folder).filter { name in
            FilePath.suffix(of: name) == PictureFormat.png.suffix
                && FileStamp(FilePath.join(folder, name))?.isFolder != true
        }
    }

    /// Whether cardpress wrote the file of that name, and so may delete it.
    package func owns(_ name: String) -> Bool {
        PictureMark.isOnGolden(at: FilePath.join(folder, name))
    }

    /// After an update. The versions on record are replaced only when every golden is known to match this build.
    package func recordVersions(after results: [Result], of selection: Deck.Options) throws {
        guard updates, !results.allSatisfy(\.isFailure) else { return }
        try GoldenVersions.record(in: folder, replacing: selection.isWhole && !results.contains(where: \.isFailure))
    }

    private static func fileName(ofPicture name: String) -> String {
        "\(name).\(PictureFormat.png.suffix)"
    }

    private func check(_ card: inout PreparedCard, engine: RenderEngine, options: RenderOptions) -> [Result] {
        var checks = card.draw { face in
            GoldenCheck(
                actual: try engine.file(of: face.layout.drawing, as: .png, options: options),
                golden: FilePath.join(folder, Self.fileName(ofPicture: face.name)),
                tolerance: tolerance,
                layout: face.layout,
                isForUpdate: updates,
                files: files)
        }

        var pictures: [[ReportPicture]] = []
        do {
            // The report shows the golden as it was before the update.
            pictures = try zip(checks, card.faces).map { check, face in
                try ReportPicture.write(of: check, named: Self.fileName(ofPicture: face.name), in: reportFolder)
            }
            if updates { try GoldenCheck.update(&checks) }
        } catch {
            card.report(Diagnostic.all(in: error, at: card.summary.location))
        }

        if let error = card.summary.diagnostics.first(where: { $0.severity == .error }) {
            let name = Self.fileName(ofPicture: card.summary.name)
            var result = Result(name: name, status: .error, message: error.description)
            result.location = error.location
            return [result]
        }
        return checks.indices.map { Self.result(of: checks[$0], on: card.faces[$0], pictures: pictures[$0]) }
    }

    private static func result(of check: GoldenCheck, on face: PreparedCard.Face, pictures: [ReportPicture]) -> Result {
        var result = Result(name: fileName(ofPicture: face.name), check: check)
        result.systemFonts = face.layout.systemFonts
        result.pictures = pictures
        return result
    }
}
