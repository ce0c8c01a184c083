import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Parses the backs and included files that the cards of one deck file name, each once.
final class JSONFiles: Sendable {
    private let files: FileSource
    private let parsed = Cache<Result<JSON, any Error>>(entries: 64)

    init(_ files: FileSource) {
        self.files = files
    }

    /// A syntax error is a `CardError`, with a place of its own.
    func read(_ path: String, as kind: FileSource.Kind) throws -> JSON {
        let result = parsed.value(for: Digest(path)) {
            Result { try JSONParser.parse(TextFile(files.open(path, as: kind).blob(), path: path)) }
        }
        return try result.get()
    }
}
