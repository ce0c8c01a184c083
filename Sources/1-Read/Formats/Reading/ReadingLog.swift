import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Collects the problems of one card as it is read, so that one mistake does not hide the next.
final class ReadingLog {
    let origin: Origin
    private(set) var diagnostics: [Diagnostic] = []
    /// Whether what is being read will be filled in later. A placeholder is then no wrong value.
    private(set) var keepsPlaceholders = false
    /// Of the side that is being read, at any depth.
    var elementCount = 0
    /// Those of the card or element that is being read.
    private var openWarnings: [Diagnostic] = []

    init(_ origin: Origin) {
        self.origin = origin
    }

    /// Reads a card or an element, and has it keep the warnings that no card or element within it has kept.
    func keepingWarnings<Value>(in origin: WritableKeyPath<Value, Origin>, _ read: () throws -> Value) rethrows -> Value
    {
        let outer = openWarnings
        openWarnings = []
        defer { openWarnings = outer }

        var value = try read()
        if !openWarnings.isEmpty { value[keyPath: origin].warnings = openWarnings }
        return value
    }

    /// Reads a part of a card in which placeholders are kept if `condition` holds, or if they are around it.
    func keepingPlaceholders<Value>(if condition: Bool, _ read: () throws -> Value) rethrows -> Value {
        let outer = keepsPlaceholders
        keepsPlaceholders = outer || condition
        defer { keepsPlaceholders = outer }
        return try read()
    }

    /// For problems that no object keeps.
    func add(_ found: [Diagnostic]) {
        diagnostics += found
    }

    func warn(_ failure: Failure, at position: JSON.Position) {
        let warning = origin.diagnostic(.warning, failure, at: position)
        diagnostics.append(warning)
        openWarnings.append(warning)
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
