import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension Origin {
    private static let mostUsesTold = 4

    /// For what is read from the file at `path`, or from standard input.
    package init(file path: String) {
        self.init()
        file = path == FilePath.standardStream ? "<stdin>" : path
        folder = FilePath.folder(of: path)
    }

    /// A problem with the value of `key`, or with the whole object if it has no such key. If the value is a list,
    /// `item` picks one of its items, not counting empty cells.
    package func diagnostic(_ severity: Diagnostic.Severity, _ failure: Failure, key: Key, item: Int? = nil)
        -> Diagnostic
    {
        let whole = node?.value(readAs: key) ?? node
        let value = item.flatMap { whole?.items?.filter { !$0.isEmptyCell }.dropFirst($0).first } ?? whole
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
        var diagnostic = Diagnostic(failure, severity: severity, at: place ?? row)
        if provenance != .file, let row {
            diagnostic.location = row
            diagnostic.templateLocation = place
        }

        let uses = sequence(first: position ?? JSON.Position(), next: { source(of: $0).use }).dropFirst()
            .compactMap(location(of:))
        if !uses.isEmpty {
            diagnostic.usedAt =
                uses.count <= Self.mostUsesTold ? uses : uses.prefix(Self.mostUsesTold - 1) + uses.suffix(1)
        }
        return diagnostic
    }

    /// The folder that a path in `value` starts from, itself from the card's folder.
    package func folder(of value: JSON?) -> String {
        sources.isEmpty ? Self.noFolder : source(of: value?.position).folder
    }

    package func location(of position: JSON.Position?) -> Diagnostic.Location? {
        guard let file = source(of: position).file else { return nil }
        guard let position, position.line > 0 else { return Diagnostic.Location(file: file) }
        return position.location(in: file)
    }
}
