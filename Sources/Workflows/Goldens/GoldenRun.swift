import Batch
import CardModel
import Rendering
import Support
import TextFormats

/// Holds a deck against a folder of goldens.
package struct GoldenRun: Sendable {
    package struct Result: Sendable {
        /// The golden's file name.
        package let name: String
        package let status: GoldenCheck.Status
        package let message: String
        package var systemFonts: [String] = []
        /// What the comparison found, if there was one.
        package var details: [JSON.Member] = []
        /// The report's pictures, relative to its folder.
        package var pictures: [JSON.Member] = []

        package var isFailure: Bool { status != .passed && status != .updated }

        package var json: JSON {
            JSON(
                object: [
                    "name": JSON(name), "status": JSON(status.rawValue), "message": JSON(message),
                    "systemFonts": systemFonts.json,
                ], and: details)
        }
    }

    package let folder: String
    package var tolerance: Tolerance = Tolerance()
    package var updates: Bool = false
    package var reportFolder: String?

    package static let reportKinds: [String] = ["expected", "actual", "difference"]

    package init(folder: String) { self.folder = folder }

    package func run(_ plan: Plan, engine: RenderEngine, options: RenderOptions) -> Pipeline<
        (summary: CardSummary, results: [Result])
    > {
        plan.run(options: options, lead: .summaries) { entry, options in
            var card = PreparedCard(entry, sides: plan.selection.sides, engine: engine, options: options)
            let files = card.draw { ($0.name, try engine.file(of: $0.layout.drawing, as: .png, options: options)) }
            let results = card.draw { face in try check(files.first { $0.0 == face.name }?.1 ?? [], face: face) }
            guard let error = card.summary.diagnostics.first(where: { $0.severity == .error }) else {
                return (card.summary, results)
            }
            return (
                card.summary, [Result(name: card.summary.name + ".png", status: .error, message: error.description)]
            )
        }
    }

    private func check(_ actual: [[UInt8]], face: PreparedCard.Face) throws -> Result {
        let (name, path) = (face.name + ".png", FilePath.join(folder, face.name + ".png"))
        let before = reportFolder != nil && updates ? try? Files.read(path) : nil
        let check = try GoldenCheck(
            actual: actual, golden: path, tolerance: tolerance, layout: face.layout, updates: updates)
        var result = Result(
            name: name, status: check.status, message: check.message, systemFonts: face.layout.systemFonts,
            details: check.comparison?.members ?? [])
        guard let reportFolder else { return result }
        let changed = check.comparison.flatMap { $0.count > 0 || !$0.isMatch ? $0 : nil }
        let files = [try changed.map { _ in [try before ?? Files.read(path)] }, actual, try changed?.picture()]
        for (kind, pieces) in zip(Self.reportKinds, files) {
            guard let pieces else { continue }
            try Files.makeFolder(FilePath.join(reportFolder, kind))
            try OutputFile.write(pieces, to: FilePath.join(reportFolder, "\(kind)/\(name)"))
            result.pictures.append(JSON.Member(kind, JSON(FilePath.link(to: "\(kind)/\(name)"))))
        }
        return result
    }

    /// Goldens that no card of the deck has a use for.
    package func strays(_ plan: Plan) -> [String] {
        ((try? Files.list(folder)) ?? []).filter { FilePath.suffix(of: $0) == "png" && !plan.hasPicture(named: $0) }
    }

    /// The results in the XML that CI services read.
    package static func junit(_ results: [Result]) -> String {
        let escaped = { (text: String) in
            String(text.printable.unicodeScalars.filter { $0.value & 0xFFFE != 0xFFFE }).markupEscaped
        }
        let errors = results.count { $0.status == .error }
        let cases = results.map { result in
            let tag = result.status == .error ? "error" : "failure"
            let inside =
                result.isFailure
                ? "<\(tag) type=\"\(result.status.rawValue)\" message=\"\(escaped(result.message))\">\(escaped(result.message))</\(tag)>"
                : ""
            return "    <testcase classname=\"cardpress\" name=\"\(escaped(result.name))\">\(inside)</testcase>\n"
        }
        let counts =
            "tests=\"\(results.count)\" failures=\"\(results.count(where: \.isFailure) - errors)\" errors=\"\(errors)\""
        return
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites \(counts)>\n  <testsuite name=\"cardpress\" \(counts)>\n\(cases.joined())  </testsuite>\n</testsuites>\n"
    }
}

extension GoldenRun.Result {
    /// Stands for a run that has nothing to compare, which must not read as a success.
    package init(problem: Diagnostic) { self.init(name: "no cards", status: .error, message: problem.description) }
}
