import CardModel
import Support

/// Collects the problems of one card as it is read, so that one mistake does not hide the next.
final class ReadingLog {
    let origin: Origin
    private(set) var diagnostics: [Diagnostic] = []

    init(_ origin: Origin) {
        self.origin = origin
    }

    func warn(_ failure: Failure, at position: JSON.Position) {
        diagnostics.append(origin.diagnostic(.warning, failure, at: position))
    }

    /// `label` is the value's place in the card, such as `elements[2].fontSize`.
    func fail(_ error: any Error, label: String?, at position: JSON.Position, provenance: JSON.Provenance) {
        // The template has said what is wrong, and that the value is now empty would be no news.
        guard provenance != .unfilled else { return }
        var failure = Failure(error)
        if let label { failure.cause = "\(label): \(failure.cause)" }
        diagnostics.append(origin.diagnostic(.error, failure, at: position, provenance: provenance))
    }
}
