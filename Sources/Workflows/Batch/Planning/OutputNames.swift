import CardPressModel
import CardPressSupport

/// The file names that a deck's pictures take in one folder, letter case and the form of accents aside, as on macOS.
struct OutputNames: Sendable {
    /// It is kept small, since a deck may have a million pictures.
    private struct Claim {
        /// A place in `cardFiles`.
        let file: Int32
        /// 0 if there is none.
        let line: Int32
        /// Tells the name from the same one in another letter case, or with its accents stored otherwise.
        let spelling: Int32
        let isWritten: Bool
    }

    private var claims: [Digest: Claim] = [:]
    private var cardFiles: [String] = []

    /// Those of a folder's names that no picture has. A card that is renamed from `Owl` to `owl` leaves `Owl.png`
    /// behind only if `owl.png` has appeared beside it: on some disks the two are one file.
    func unclaimed(among names: [String]) -> [String] {
        let exact = names.filter { claims[Self.key($0)]?.spelling == Self.spelling(of: $0) }
        let keysOfExact = Set(exact.map(Self.key))
        return names.filter { name in
            let key = Self.key(name)
            guard let claim = claims[key] else { return true }
            return claim.spelling != Self.spelling(of: name) && keysOfExact.contains(key)
        }
    }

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
            spelling: Self.spelling(of: name),
            isWritten: isWritten)
        return nil
    }

    private static func key(_ name: String) -> Digest { Digest(name.caseFolded) }

    private static func spelling(of name: String) -> Int32 { Int32(truncatingIfNeeded: Digest(name).low) }
}
