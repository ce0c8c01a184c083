import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Where a card was read from. It turns the positions in the card's JSON into places for messages.
package struct Origin: Sendable {
    package enum Format: Sendable {
        case native
        /// The Cards app's `.rwcard`.
        case app
    }

    /// Where some of a card's values were written, if not in its own keys: an included file, or one use of a style.
    package struct Source: Sendable {
        /// As messages show it.
        package var file: String?
        /// The folder of that file, from the card's own.
        package var folder: String
        /// The style's name.
        package var style: String?
        /// Where the file was included, or the style named.
        package var use: JSON.Position?
        /// The row of a joined or looked-up file that a value was filled in from, in the place of the record's.
        package var row: Diagnostic.Location?

        package init(file: String?, folder: String, use: JSON.Position? = nil) {
            self.file = file
            self.folder = folder
            self.use = use
        }
    }

    /// The folder of a card that was made in code. Its paths start from the working folder.
    package static let noFolder: String = "."
    private static let mostUsesTold = 4

    /// The folder that relative paths start from.
    package var folder: String = Origin.noFolder
    /// As messages show it.
    package var file: String?
    package var sources: [Source] = []
    package var format: Format = .native
    /// The record that a template was filled in with.
    package var row: Diagnostic.Location?

    package init() {}

    /// Whether what was read from the two can stand in one JSON value.
    package func isSame(as other: Origin) -> Bool {
        file == other.file && folder == other.folder && format == other.format
    }

    /// What a position's `source` stands for.
    package func source(of position: JSON.Position?) -> Source {
        guard let index = position.map({ Int($0.source) - 1 }), sources.indices.contains(index) else {
            return Source(file: file, folder: Origin.noFolder)
        }
        return sources[index]
    }

    /// Returns the number by which positions know it.
    package mutating func add(_ source: Source) -> Int32 {
        sources.append(source)
        return Int32(clamping: sources.count)
    }

    /// For what is read from the file at `path`, or from standard input.
    package init(file path: String) {
        self.init()
        file = path == FilePath.standardStream ? "<stdin>" : path
        folder = FilePath.folder(of: path)
    }

    /// A problem with the value of `key` in `object`, or with the whole object if it has no such key. If the value is a
    /// list, `item` picks one of its items, not counting empty cells.
    func diagnostic(_ severity: Diagnostic.Severity, _ failure: Failure, key: AnyKey, of object: JSON, item: Int? = nil)
        -> Diagnostic
    {
        let whole = object.value(readAs: key) ?? object
        let value = item.flatMap { whole.items?.filter { !$0.isEmptyCell }.dropFirst($0).first } ?? whole
        return diagnostic(severity, failure, at: value.position, provenance: value.provenance)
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
        if provenance != .file, let row = source(of: position).row ?? row {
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

extension Card {
    /// A problem with the value of one of its keys, or with the whole card if it does not have that key.
    package func diagnostic(_ severity: Diagnostic.Severity, _ failure: Failure, key: AnyKey) -> Diagnostic {
        origin.diagnostic(severity, failure, key: key, of: values.json)
    }
}

/// Which element something came from: enough to name it in a message and point at its line.
package struct ElementSource: Sendable {
    package let kind: ElementKind
    package let id: String?
    /// Its place in the card's file, such as `elements[2]`.
    package let label: String
    private let json: JSON
    private let origin: Origin

    /// `label` is for an element that was made in code, and not read.
    package init(_ element: Element, in origin: Origin, label: @autoclosure () -> String) {
        kind = element.kind ?? .group
        id = element.id
        self.label = element.values.label.isEmpty ? label() : element.values.label
        json = element.values.json
        self.origin = origin
    }

    /// As in `text "cost"` or `image elements[2]`.
    package var title: String { "\(kind.rawValue) \(id?.quoted ?? label)" }

    /// Where its object starts. Nil if it was made in code.
    package var location: Diagnostic.Location? { origin.location(of: json.position) }

    /// A problem with the value of `key`, which by default is the element's text, image or shape.
    /// `owner` is the group or card that has the key, if the element inherits it.
    package func diagnostic(
        _ severity: Diagnostic.Severity,
        _ failure: Failure,
        key: AnyKey? = nil,
        item: Int? = nil,
        of owner: JSON? = nil
    ) -> Diagnostic {
        var failure = failure
        // An image element's errors name its file, which says well enough which element it is.
        if kind != .image || severity != .error { failure.cause = "\(title): \(failure.cause)" }
        return origin.diagnostic(severity, failure, key: key ?? kind.key, of: owner ?? json, item: item)
    }

    /// A warning of what the other elements do to this one. Any cell may be the cause, so it is put at the row.
    package func warning(ofSurroundings failure: Failure) -> Diagnostic {
        var failure = failure
        failure.cause = "\(title): \(failure.cause)"
        return origin.diagnostic(.warning, failure, at: json.position, provenance: .data)
    }

    /// The error of an image that the element shows and that cannot be decoded. `failure` names the image.
    package func diagnostic(ofDamagedImage failure: Failure) -> Diagnostic {
        origin.diagnostic(.error, failure, key: kind.key, of: json)
    }
}
