import CardPressBatch
import CardPressGoldens
import CardPressModel
import CardPressRendering
import CardPressSupport

/// What `cardpress check` finds in a deck.
public struct MeasuredDeck: Sendable {
    /// The sides that could be laid out, by the name of their picture, such as `Fox` or `Fox-back`. Where cards share a
    /// name, the later ones are `Fox/2` and so on.
    public internal(set) var sides: [String: MeasuredCard] = [:]
    /// The warnings and errors that drawing the deck would meet.
    public internal(set) var diagnostics: [Diagnostic] = []
}

extension Renderer {
    /// Lays out every card of a deck and decodes its images, but paints nothing.
    public func measure(_ deck: Deck, size: PictureSize? = nil) throws -> MeasuredDeck {
        try CardError.wrapping {
            let options = try options(forCallAt: size)
            let plan = try plan(deck, writing: Exporter.outputsOfCheck)
            var measured = MeasuredDeck(diagnostics: plan.warnings + plan.conflicts)
            var counts: [String: Int] = [:]
            for card in plan.check(with: engine, options: options) {
                measured.diagnostics += card.summary.diagnostics
                for face in card.faces {
                    let count = counts[face.name, default: 0] + 1
                    counts[face.name] = count
                    measured.sides[count == 1 ? face.name : "\(face.name)/\(count)"] = MeasuredCard(
                        face.layout, warnings: card.summary.diagnostics.filter { $0.severity == .warning })
                }
            }
            return measured
        }
    }

    /// Holds each side of each card against its golden in `folder`, as `cardpress test` does. With `updating`, a
    /// picture that does not match is recorded. It throws if the deck has no cards.
    public func test(_ deck: Deck, goldens folder: String, tolerance: Tolerance = Tolerance(), updating: Bool = false)
        throws -> GoldenResults
    {
        var goldens = GoldenRun(folder: folder)
        goldens.tolerance = tolerance
        goldens.updates = updating

        return try CardError.wrapping {
            let options = try options(forCallAt: nil)
            let plan = try plan(deck, writing: goldens.outputs)
            guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }

            let results = goldens.run(plan, engine: engine, options: options).flatMap(\.results)
            try Cancellation.check()
            if results.isEmpty, !plan.mayBeEmpty { throw plan.noCards }
            try goldens.recordVersions(after: results, of: plan.selection)
            return GoldenResults(results, unusedGoldens: goldens.strays(plan), runWarnings: plan.warnings)
        }
    }
}
