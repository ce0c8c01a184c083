/// Where a card or an element was read from. All origins are equal, so that a value equals its saved copy.
package struct Origin: Sendable, Equatable {
    package var folder: String = "."
    package var file: String?
    /// The record that a template was filled in with.
    package var row: Diagnostic.Location?
    /// The object it was read from.
    package var node: JSON?
    /// An element's place in that file, such as `elements[2]`.
    package var label: String?
    /// Keys that the model has no field for, kept so that saving loses nothing.
    package var otherKeys: [JSON.Member] = []

    package init() {}

    package static func == (_: Origin, _: Origin) -> Bool { true }

    /// A problem with the value of `key`, or with the whole.
    package func diagnostic(
        _ severity: Diagnostic.Severity, _ message: String, hint: String?, key: String? = nil
    ) -> Diagnostic {
        let value = key.flatMap { node?[$0] } ?? node
        return diagnostic(severity, message, hint: hint, at: value?.position, isFromData: value?.isFromData ?? true)
    }

    package func diagnostic(
        _ severity: Diagnostic.Severity, _ message: String, hint: String?, at position: JSON.Position?, isFromData: Bool
    ) -> Diagnostic {
        let known = position.flatMap { $0.line > 0 ? $0 : nil }
        let place = file.map {
            Diagnostic.Location(file: $0, line: known.map { Int($0.line) }, column: known.map { Int($0.column) })
        }
        var diagnostic = Diagnostic(severity, message, hint: hint, at: place ?? row)
        if isFromData, let row { (diagnostic.location, diagnostic.templateLocation) = (row, place) }
        return diagnostic
    }
}
