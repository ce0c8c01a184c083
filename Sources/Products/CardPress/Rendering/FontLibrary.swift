import CardFormats
import CardModel
import Support
import Typesetting

/// Opens the font files that options and cards name, each once.
final class FontLibrary: Sendable {
    /// For a card that names no fonts.
    let common: FontSet
    /// Of the fonts that the options name.
    let digest: Digest
    let warnings: [Diagnostic]
    private let given: [FontEntry]
    private let usesSystem: Bool
    private let access: FileSource
    private let opened = Cache<Result<UserFonts, any Error>>(entries: 256)
    private let sets = Cache<FontSet>(entries: 64)

    init(paths: [String], usesSystem: Bool, access: FileSource) throws {
        // The root binds cards, not the user.
        let own = access.unconfined
        let found = try paths.map { try UserFonts(at: $0, files: own) }
        (given, self.usesSystem, self.access) = (found.flatMap(\.entries), usesSystem, access)
        common = FontSet(user: given, usesSystem: usesSystem)
        digest = Digest { digest in for fonts in found { digest.add(fonts.digest) } }
        warnings = found.flatMap(\.problems).map { Diagnostic($0, severity: .warning) }
    }

    static func isPath(_ name: String) -> Bool {
        name.utf8.contains(46) && FontFile.suffixes.contains(FilePath.suffix(of: name))
    }

    func open(_ path: String) throws -> UserFonts {
        try opened.value(for: Digest(path)) { Result { try UserFonts(at: path, files: access) } }.get()
    }

    func face(at path: String) throws -> FontEntry {
        let entries = try open(path).entries
        guard let face = entries.first(where: { $0.names.style == "Regular" }) ?? entries.first else {
            throw Failure("\(path) holds no font", hint: "name a TTF, OTF, TTC or WOFF file")
        }
        return face
    }

    func set(for card: Card, diagnostics: inout [Diagnostic]) -> FontSet {
        diagnostics += warnings
        guard !card.fonts.isEmpty else { return common }
        var (entries, key) = ([FontEntry](), Digest.Builder())
        for name in card.fonts {
            do {
                let fonts = try open(FilePath.join(card.folder, name))
                entries += fonts.entries
                key.add(fonts.digest)
                diagnostics += fonts.problems.map {
                    card.origin.diagnostic(.warning, Failure($0.cause, hint: $0.hint), key: .fonts)
                }
            } catch {
                diagnostics.append(
                    card.origin.diagnostic(
                        .error, Failure(Failure(error).cause, hint: Failure(error).hint), key: .fonts))
            }
        }
        return sets.value(for: key.digest) { FontSet(user: entries + given, usesSystem: usesSystem) }
    }
}
