import CardPressModel
import CardPressSupport
import CardPressTypesetting

/// Opens the font files that an engine's setup and its cards name, each once unless it changes.
package final class FontLibrary: Sendable {
    /// For a card that names no fonts.
    package let common: FontSet
    /// Of the setup's fonts.
    package let digest: Digest
    /// Of files in the setup's folders that cannot be read.
    package let warnings: [Diagnostic]
    private let setupFonts: [UserFonts]
    private let usesSystem: Bool
    private let files: FileSource
    private let opened = Cache<Result<UserFonts, any Error>>(entries: 256)
    /// A set remembers the names and fallbacks that it has looked up, so cards with the same fonts share one.
    private let sets = Cache<FontSet>(entries: 64)

    init(_ setup: RenderOptions, files: FileSource) throws {
        let inMemory = try setup.fontFiles.enumerated().map { try UserFonts(inMemory: $1, name: "fontFiles[\($0)]") }
        let found = try inMemory + setup.fonts.map { try UserFonts(at: $0, files: files.unconfined) }
        usesSystem = setup.usesSystemFonts
        self.files = files
        setupFonts = found
        common = FontSet(user: found.flatMap(\.entries), usesSystem: usesSystem)
        digest = Digest(combining: found.map(\.digest))
        warnings = found.flatMap(\.problems).map { Diagnostic($0, severity: .warning) }
    }

    /// Whether the setup's fonts are still as they were read.
    var isCurrent: Bool { setupFonts.allSatisfy(\.isCurrent) }

    /// The fonts in a file or a folder that a card names.
    func fonts(atPath path: String) throws -> UserFonts {
        let stamp = try files.open(path, as: .font).stamp
        let key = Digest(combining: path, stamp?.digest ?? .zero)
        // A file can change without its folder's stamp changing.
        if stamp?.isFolder == true, (try? opened.find(key)?.get())?.isCurrent == false { opened.remove(key) }
        return try opened.value(for: key) { Result { try UserFonts(at: path, files: files) } }.get()
    }

    /// A card's own fonts are searched before all others.
    func set(startingWith cardFonts: [UserFonts]) -> FontSet {
        sets.value(for: Digest(combining: cardFonts.map(\.digest))) {
            FontSet(user: (cardFonts + setupFonts).flatMap(\.entries), usesSystem: usesSystem)
        }
    }
}
