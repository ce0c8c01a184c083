import CardModel
import Support

extension Origin {
    /// For what is read from the file at `path`, or from standard input.
    package init(file path: String) {
        self.init()
        file = path == FilePath.standardStream ? "<stdin>" : path
        folder = FilePath.folder(of: path)
    }

    /// A problem with the value of `key`, or with the whole object if it has no such key.
    package func diagnostic(_ severity: Diagnostic.Severity, _ failure: Failure, key: Key) -> Diagnostic {
        let value = node?.value(readAs: key) ?? node
        return diagnostic(severity, failure, at: value?.position, provenance: value?.provenance ?? .data)
    }

    /// A problem at a place in the file. One with a value from data is put at the row, and names that place too.
    package func diagnostic(
        _ severity: Diagnostic.Severity,
        _ failure: Failure,
        at position: JSON.Position?,
        provenance: JSON.Provenance = .file
    ) -> Diagnostic {
        let place = location(of: position)
        var diagnostic = Diagnostic(severity, failure.cause, hint: failure.hint, at: place ?? row)
        if provenance != .file, let row {
            diagnostic.location = row
            diagnostic.templateLocation = place
        }
        return diagnostic
    }

    private func location(of position: JSON.Position?) -> Diagnostic.Location? {
        guard let file else { return nil }
        guard let position, position.line > 0 else { return Diagnostic.Location(file: file) }
        return position.location(in: file)
    }
}
