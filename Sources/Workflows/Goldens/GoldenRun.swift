import Batch
import CardModel
import Rendering
import Support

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

    package init(folder: String) {
        self.folder = folder
    }

    /// The outcomes come in the deck's order.
    package func run(_ plan: Plan, engine: RenderEngine, options: RenderOptions) -> Pipeline<Outcome> {
        plan.run(options: options, lead: .summaries) { entry, options in
            var card = PreparedCard(entry, sides: plan.selection.sides, engine: engine, options: options)
            let results = check(&card, engine: engine, options: options)
            return Outcome(summary: card.summary, results: results)
        }
    }

    /// The file names of the goldens that no card of the deck has a use for.
    package func strays(_ plan: Plan) -> [String] {
        let names = (try? Files.list(folder)) ?? []
        return names.filter { FilePath.suffix(of: $0) == PictureFormat.png.suffix && !plan.hasPicture(named: $0) }
    }

    private static func fileName(ofPicture name: String) -> String {
        "\(name).\(PictureFormat.png.suffix)"
    }

    private func check(_ card: inout PreparedCard, engine: RenderEngine, options: RenderOptions) -> [Result] {
        // Both sides are drawn before either is checked, so that a card that cannot be drawn updates no golden.
        var files: [Side: [[UInt8]]] = [:]
        _ = card.draw { face in
            files[face.side] = try engine.file(of: face.layout.drawing, as: .png, options: options)
        }
        let results = card.draw { face in try check(files[face.side] ?? [], of: face) }

        guard let error = card.summary.diagnostics.first(where: { $0.severity == .error }) else { return results }
        return [Result(name: Self.fileName(ofPicture: card.summary.name), status: .error, message: error.description)]
    }

    /// `actual` is a PNG file in pieces.
    private func check(_ actual: [[UInt8]], of face: PreparedCard.Face) throws -> Result {
        let name = Self.fileName(ofPicture: face.name)
        let path = FilePath.join(folder, name)
        // The report shows the golden as it was before the update.
        let earlierGolden = reportFolder != nil && updates ? try? Files.read(path) : nil
        let check = try GoldenCheck(
            actual: actual,
            golden: path,
            tolerance: tolerance,
            layout: face.layout,
            updates: updates)

        var result = Result(name: name, status: check.status, message: check.message)
        result.systemFonts = face.layout.systemFonts
        result.details = check.comparison?.members ?? []
        guard let reportFolder else { return result }

        // A difference is shown even if it is within the tolerance.
        var files: [ReportPicture: [[UInt8]]] = [.actual: actual]
        if let comparison = check.comparison, comparison.count > 0 || !comparison.isMatch {
            files[.expected] = [try earlierGolden ?? Files.read(path)]
            files[.difference] = try comparison.picture()
        }
        for picture in ReportPicture.allCases {
            guard let file = files[picture] else { continue }
            try picture.write(file, for: name, in: reportFolder)
            result.pictures.append(picture)
        }
        return result
    }
}
