import CardModel
import Support
import Typesetting

/// Opens the font files that an engine's setup and its cards name, each once.
package final class FontLibrary: Sendable {
    /// For a card that names no fonts.
    package let common: FontSet
    /// Of the setup's fonts.
    package let digest: Digest
    /// Of files in the setup's folders that cannot be read.
    package let warnings: [Diagnostic]
    private let setupEntries: [FontEntry]
    private let usesSystem: Bool
    private let files: FileSource
    private let opened = Cache<Result<UserFonts, any Error>>(entries: 256)
    /// A set remembers the names and fallbacks that it has looked up, so cards with the same fonts share one.
    private let sets = Cache<FontSet>(entries: 64)

    init(paths: [String], usesSystem: Bool, files: FileSource) throws {
        let found = try paths.map { try UserFonts(at: $0, files: files.unconfined) }
        self.usesSystem = usesSystem
        self.files = files
        setupEntries = found.flatMap(\.entries)
        common = FontSet(user: setupEntries, usesSystem: usesSystem)
        digest = found.digest
        warnings = found.flatMap(\.problems).map { Diagnostic($0, severity: .warning) }
    }

    /// The fonts in a file or a folder that a card names.
    func fonts(atPath path: String) throws -> UserFonts {
        let result = opened.value(for: Digest(path)) {
            Result { try UserFonts(at: path, files: files) }
        }
        return try result.get()
    }

    /// A card's own fonts are searched before all others.
    func set(startingWith cardFonts: [UserFonts]) -> FontSet {
        sets.value(for: cardFonts.digest) {
            FontSet(user: cardFonts.flatMap(\.entries) + setupEntries, usesSystem: usesSystem)
        }
    }
}

extension [UserFonts] {
    fileprivate var digest: Digest {
        Digest { digest in
            for fonts in self {
                digest.add(fonts.digest)
            }
        }
    }
}
