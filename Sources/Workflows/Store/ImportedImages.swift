import CardPressFormats
import CardPressResolve
import CardPressSupport

/// The images that a store copied into its folder: the only ones it may delete.
struct ImportedImages: Sendable {
    /// The kinds of file that are searched for an image's name before it is deleted.
    private static let searchedSuffixes: Set<String> = ["json", "jsonl", "rwcard", "csv", "tsv", "txt"]

    private let folder: String
    private let ledger: Ledger

    init(folder: String) {
        self.folder = folder
        ledger = Ledger(folder: folder)
    }

    /// Writes the images, by their names, and then does `save`. If either fails, the images are taken away again.
    func add(_ images: [String: [UInt8]], then save: () throws -> Void) throws {
        // They are listed first, so that a crash cannot leave a copy that passes for one of the user's own.
        try ledger.add(images.keys.sorted())
        do {
            for (name, bytes) in images {
                try OutputFile.write([bytes], to: path(of: name), durable: true)
            }
            try save()
        } catch {
            for name in images.keys {
                try? Files.remove(path(of: name))
            }
            try? ledger.remove(images.keys.filter { !Files.isTaken(path(of: $0)) })
            throw error
        }
    }

    /// Deletes the imported images that `card` showed and that no file in the folder names any more.
    func release(formerlyShownBy card: Card) throws {
        let unused = try unused(among: imported(shownBy: card))
        for name in unused {
            try Files.remove(path(of: name))
        }
        try ledger.remove(unused)
    }

    private func imported(shownBy card: Card) -> [String] {
        let shown = Self.resolvedImagePaths(of: card)
        return ledger.names().filter { name in
            // Anyone can edit the ledger, and a line of it must not lead out of the folder.
            let isBareName = name == FilePath.name(of: name)
            return isBareName && shown.contains(resolvedPath(of: name))
        }
    }

    private func unused(among names: [String]) throws -> [String] {
        guard !names.isEmpty else { return [] }
        var unused = names
        for file in try Files.list(folder).map(path) where !unused.isEmpty && Self.isSearched(file) {
            let used = try used(among: unused, byFileAt: file)
            unused.removeAll(where: used.contains)
        }
        return unused
    }

    /// Decks, tables and half-typed cards count too, so a name is also looked for as text.
    private func used(among names: [String], byFileAt path: String) throws -> [String] {
        // Without its zero bytes, ASCII text in UTF-16 is the same as in UTF-8.
        let text = try Files.read(path).filter { $0 != 0 }
        let card = try? Card(contentsOfFile: path)
        let shown = card.map(Self.resolvedImagePaths) ?? []

        return names.filter { name in
            shown.contains(resolvedPath(of: name)) || text.contains(Array(FilePath.stem(of: name).utf8))
        }
    }

    private static func isSearched(_ path: String) -> Bool {
        searchedSuffixes.contains(FilePath.suffix(of: path)) && FileStamp(path)?.isRegular == true
    }

    /// Of both sides, hidden elements and unused icons and styles included.
    private static func resolvedImagePaths(of card: Card) -> Set<String> {
        var sampler = card
        sampler.elements += card.styles.values
        let files = CardResolver(files: FileSource()).resolve(card).files + ResolvedFace(sampler).files
        return Set(files.filter { $0.kind == .image }.map { FilePath.resolved($0.path) })
    }

    private func path(of name: String) -> String {
        FilePath.join(folder, name)
    }

    private func resolvedPath(of name: String) -> String {
        FilePath.resolved(path(of: name))
    }
}

/// The hidden file that lists a store's imported images, one name a line.
struct Ledger: Sendable {
    private static let fileName = ".cardpress-imported"

    private let path: String

    init(folder: String) {
        path = FilePath.join(folder, Self.fileName)
    }

    /// None if the file is missing or cannot be read.
    func names() -> [String] {
        let bytes = (try? Files.read(path)) ?? []
        return bytes.split(separator: .lineFeed).map { String(decoding: $0, as: UTF8.self) }
    }

    func add(_ added: [String]) throws {
        guard !added.isEmpty else { return }
        try write(names() + added)
    }

    func remove(_ removed: [String]) throws {
        guard !removed.isEmpty else { return }
        try write(names().filter { !removed.contains($0) })
    }

    private func write(_ names: [String]) throws {
        try OutputFile.write(names.map { $0 + "\n" }.joined(), to: path, durable: true)
    }
}
