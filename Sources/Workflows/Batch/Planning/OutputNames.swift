import CardModel
import Support

/// The file names that a deck's pictures take in one folder, letter case and the form of accents aside, as on macOS.
struct OutputNames: Sendable {
    /// It is kept small, since a deck may have a million pictures.
    private struct Claim {
        /// A place in `cardFiles`.
        let file: Int32
        /// 0 if there is none.
        let line: Int32
        let isWritten: Bool
    }

    private var claims: [Digest: Claim] = [:]
    private var cardFiles: [String] = []

    func contains(_ name: String) -> Bool { claims[Self.key(name)] != nil }

    /// Whether this run, or another shard of it, may write a file of that name there.
    func mayReplace(_ name: String, at destination: Destination) -> Bool {
        switch destination {
        case .folder: claims[Self.key(name)]?.isWritten == true
        case .file, .files: destination.mayHold(name)
        }
    }

    /// Gives the place of an earlier card that has the same name, unless neither picture is written.
    mutating func claim(_ name: String, for card: Diagnostic.Location, isWritten: Bool) -> Diagnostic.Location? {
        let key = Self.key(name)
        if let first = claims[key] {
            guard isWritten || first.isWritten else { return nil }
            return Diagnostic.Location(file: cardFiles[Int(first.file)], line: first.line > 0 ? Int(first.line) : nil)
        }
        if cardFiles.last != card.file { cardFiles.append(card.file) }
        claims[key] = Claim(
            file: Int32(clamping: cardFiles.count - 1),
            line: Int32(clamping: card.line ?? 0),
            isWritten: isWritten)
        return nil
    }

    private static func key(_ name: String) -> Digest { Digest(name.caseFolded) }
}
