import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTables

/// Opens the files and folders that a deck is given. A folder stands for its card files, but not for those among them
/// that are only parts of other cards: data, backs and included files.
struct DeckInputs {
    struct File: Sendable {
        /// Its path, perhaps with `#Sheet`.
        let name: String
        /// What its pictures are named after.
        let stem: String
        /// Nil if it is to be opened again when its turn comes.
        let opened: DeckFile?
        let isFromFolder: Bool
        /// A back has no back, so a card that has one is a card even if another names it as its back.
        let isFront: Bool
    }

    /// A file that is given, or that lies in a folder that is.
    struct Listed: Sendable {
        /// Its path, perhaps with `#Sheet`.
        let name: String
        /// With links resolved. Nil for a file that is given by itself.
        let folder: String?
    }

    /// What opening a file tells, whatever the other files are.
    private struct Opened {
        let input: Listed
        /// Its path, without any sheet.
        let path: String
        let stem: String
        let file: DeckFile
        let parts: DeckFile.Parts
    }

    /// Beyond so many files, a folder's single cards are not kept in memory.
    private static let mostKeptOpen = 1000
    private static let largestSearchedFile = 1 << 20

    /// The card files, and the parts that they are known to name.
    private(set) var paths: [String] = []
    /// The folders that hold a card file, a back or an included file, with links resolved.
    private(set) var cardFolders: Set<String> = []
    /// The data files and backs that cards name, with links resolved. They are only looked for if there is a folder.
    private(set) var partPaths: Set<String> = []
    /// The files that cards include, likewise.
    private var includedPaths: Set<String> = []
    private(set) var hasBrokenFile = false
    private var found: [File] = []
    private let reading: ReadingOptions
    private let files: FileSource
    private let hasFolder: Bool

    init(_ inputs: [Listed], reading: ReadingOptions, files: FileSource) {
        self.reading = reading
        self.files = files
        hasFolder = inputs.contains { $0.folder != nil }
        for opened in Threads.mapInBatches(inputs, jobs: reading.jobs, open) {
            add(opened)
        }
    }

    /// It reads no file, and throws if something that is given does not exist.
    static func list(_ given: [String], data: String?, files: FileSource) throws(CardError) -> [Listed] {
        try requireAll(given + [data].compactMap { $0 }, in: files)
        var inputs: [Listed] = []
        for input in given {
            let stored = files.storedPath(of: input)
            if FileStamp(stored)?.isFolder == true {
                let folder = FilePath.resolved(stored)
                inputs += try files.cardPaths(in: input).map { Listed(name: $0, folder: folder) }
            } else {
                inputs.append(Listed(name: input, folder: nil))
            }
        }
        return inputs
    }

    func cardFiles(leavingOut parts: Set<String>) -> [File] {
        guard !parts.isEmpty || !includedPaths.isEmpty else { return found }
        return found.filter { file in
            guard file.isFromFolder else { return true }
            let path = FilePath.resolved(file.name)
            return !includedPaths.contains(path) && (file.isFront || !parts.contains(path))
        }
    }

    private static func requireAll(_ names: [String], in files: FileSource) throws(CardError) {
        let paths = names.map { DataFileName($0).path }
        let missing = paths.filter { $0 != FilePath.standardStream && files.stamp(of: $0) == nil }
        guard !missing.isEmpty else { return }
        throw CardError(
            missing.map {
                Diagnostic(.error, .missingFile, "no such file or folder: \($0)", hint: files.hint(forMissing: $0))
            })
    }

    /// The user chose the folder, but not where a link in it leads.
    private func allows(_ input: Listed) -> Bool {
        guard let folder = input.folder else { return true }
        return files.isInsideRoot(input.name) || FilePath.isInside(folder, path: input.name)
    }

    private func resolved(_ paths: some Sequence<String>) -> [String] {
        paths.map { FilePath.resolved(files.storedPath(of: $0)) }
    }

    private func open(_ input: Listed) -> Opened {
        let name = input.name
        let path = DataFileName(name).path
        let file =
            allows(input)
            ? DeckFile(name, options: reading, files: files)
            : DeckFile(refusing: Failure(.outsideRoot, "\(name) leads outside the root folder", hint: "move it there"))
        let parts = hasFolder ? file.parts() : file.knownParts
        return Opened(input: input, path: path, stem: FilePath.stem(of: path), file: file, parts: parts)
    }

    private mutating func add(_ opened: Opened) {
        let name = opened.input.name
        let isFromFolder = opened.input.folder != nil
        let file = opened.file
        let parts = opened.parts
        let dataPaths = parts.data.sorted()

        paths += [opened.path] + dataPaths + parts.backs.sorted() + parts.includes.sorted()
        noteFolders(of: [opened.path] + parts.backs + parts.includes)
        let isBroken = file.diagnostics.hasErrors
        if isBroken { hasBrokenFile = true }

        // In a cycle every file is a part of another, and none would be left to tell of it.
        let includes = hasFolder ? resolved(parts.includes) : []
        if hasFolder, includes.isEmpty || !includes.contains(FilePath.resolved(name)) {
            includedPaths.formUnion(includes)
            partPaths.formUnion(resolved(dataPaths + parts.backs))
            if isBroken, isFromFolder, allows(opened.input) { partPaths.formUnion(jsonFilesQuoted(in: name)) }
        }

        let isOneOfVeryMany = isFromFolder && file.isSingleCard && found.count >= Self.mostKeptOpen
        let isFront = file.isSingleCard && !parts.backs.isEmpty
        found.append(
            File(
                name: name, stem: opened.stem, opened: isOneOfVeryMany ? nil : file, isFromFolder: isFromFolder,
                isFront: isFront))
    }

    /// A card file that is a link lies in two folders.
    private mutating func noteFolders(of paths: [String]) {
        for path in paths.map(files.storedPath(of:)) where path != FilePath.standardStream {
            cardFolders.insert(FilePath.resolved(FilePath.folder(of: path)))
            if Files.isLink(path) { cardFolders.insert(FilePath.folder(of: FilePath.resolved(path))) }
        }
    }

    /// A template that cannot be parsed still has its back and its data, which must not be drawn as cards.
    /// All that can be known of them is which JSON files stand between its quotes.
    private func jsonFilesQuoted(in path: String) -> [String] {
        let file = files.openInput(path)
        guard let size = file.stamp?.size, size < Self.largestSearchedFile, let bytes = try? file.bytes() else {
            return []
        }
        let quotations = bytes.split(separator: .quote).map { String(decoding: $0, as: UTF8.self) }
        return quotations.filter { FilePath.suffix(of: $0).hasPrefix("json") }
            .map { FilePath.resolved(FilePath.join(FilePath.folder(of: path), $0)) }
            .filter { $0 != FilePath.resolved(path) }
    }
}
