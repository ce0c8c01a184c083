import CardFormats
import CardModel
import Resolve
import Support
import TextFormats

/// Cards to render together. Files are gone through as cards are needed, so a deck of any length takes little memory.
public struct Deck: Sendable {
    private enum Input: Sendable {
        /// `opened` is kept unless the file is one of very many single cards.
        case file(String, opened: DeckFile?)
        case cards([Card])
    }

    private var inputs: [Input] = []
    private let reading: ReadingOptions
    private let access: FileSource
    /// The card files and data files that the deck is read from.
    private(set) var paths: [String] = []
    /// The data files and backs that cards name.
    private var parts: Set<String> = []
    package private(set) var hasBrokenFile: Bool = false

    /// A deck of cards that are values already. Those without a name are called `card-001` and so on.
    public init(_ cards: [Card]) { (inputs, reading, access) = ([.cards(cards)], ReadingOptions(), FileSource()) }

    /// Opens card files, deck files, templates, flashcard tables and folders, as `cardpress render` does.
    /// `data` takes the place of each template's own, and `root` confines the data and backs that cards name.
    /// It throws only if an input does not exist; the problems of a card come with its result.
    public init(paths: [String], data: String? = nil, root: String? = nil) throws {
        var reading = ReadingOptions()
        reading.data = data
        try self.init(paths: paths, reading: reading, access: FileSource(root: root))
    }

    /// A file that cannot be read is taken to name what it did in the `earlier` deck.
    package init(paths given: [String], reading: ReadingOptions, access: FileSource, earlier: Deck? = nil) throws {
        (self.reading, self.access) = (reading, access)
        let missing = (given + [reading.data].compactMap { $0 }).map(DeckFile.path).filter {
            $0 != "-" && access.stamp(of: $0) == nil
        }
        guard missing.isEmpty else {
            throw CardError(
                missing.map { Diagnostic(.error, "no such file or folder: \($0)", hint: access.hint(forMissing: $0)) })
        }
        var (found, named) = ([(name: String, isListed: Bool, opened: DeckFile?)](), Set<String>())
        let hasFolder = given.contains { FileStamp($0)?.isFolder == true }
        for input in given {
            let isFolder = FileStamp(input)?.isFolder == true
            for name in isFolder ? try Self.cardFiles(in: input) : [input] {
                let file =
                    !isFolder || access.isInsideRoot(name)
                    ? DeckFile(name, options: reading, access: access)
                    : DeckFile(refusing: Failure("\(name) leads outside the root folder", hint: "move it there"))
                found.append((name, isFolder, file.isSingleCard && found.count >= 1000 && isFolder ? nil : file))
                paths += [DeckFile.path(of: name)] + [file.dataPath].compactMap { $0 }
                hasBrokenFile = hasBrokenFile || file.diagnostics.hasErrors
                guard hasFolder else { continue }
                let backs =
                    file.hasVaryingBacks
                    ? Set(file.sources().lazy.compactMap { $0.read(true).front?.namedFiles.back })
                    : Set([file.sharedBack].compactMap { $0 })
                named.formUnion((backs + [file.dataPath].compactMap { $0 }).map(FilePath.resolved))
                if file.diagnostics.hasErrors, isFolder, access.isInsideRoot(name) {
                    named.formUnion(Self.filesQuoted(in: name))
                }
                // A back has no back, so this is a card even if another names it.
                if file.isSingleCard, !backs.isEmpty { found[found.count - 1].isListed = false }
            }
        }
        if hasBrokenFile { named.formUnion(earlier?.parts ?? []) }
        parts = named
        inputs = found.filter { !$0.isListed || named.isEmpty || !named.contains(FilePath.resolved($0.name)) }.map {
            .file($0.name, opened: $0.opened)
        }
    }

    /// A template that cannot be read still has its back and its data, which must not be drawn as cards.
    private static func filesQuoted(in path: String) -> [String] {
        guard FileStamp(path)?.size ?? .max < 1 << 20, let bytes = try? Files.read(path) else { return [] }
        let names = bytes.split(separator: 34).map { String(decoding: $0, as: UTF8.self) }.filter {
            FilePath.suffix(of: $0).hasPrefix("json")
        }
        return names.map { FilePath.resolved(FilePath.join(FilePath.folder(of: path), $0)) }.filter {
            $0 != FilePath.resolved(path)
        }
    }

    static func cardFiles(in folder: String) throws -> [String] {
        do {
            return try Files.list(folder).filter { ["json", "jsonl", "rwcard"].contains(FilePath.suffix(of: $0)) }
                .map { FilePath.join(folder, $0) }.filter { FileStamp($0)?.isRegular != false }
        } catch { throw CardError([Diagnostic(error)]) }
    }

    /// Every card from the start. A file that gives none stands as one that has only its problems.
    func entries() -> AnyIterator<DeckEntry> {
        let all = inputs.lazy.flatMap { input -> AnyIterator<DeckEntry> in
            switch input {
            case .cards(let cards):
                let backs = Backs(access: access)
                return AnyIterator(
                    cards.enumerated().lazy.map {
                        DeckEntry(source: backs.source(of: $1, number: $0 + 1), stem: "card", shared: [])
                    }.makeIterator())
            case .file(let name, let opened):
                let file = opened ?? DeckFile(name, options: reading, access: access)
                let (stem, sources) = (
                    name == "-" ? "card" : FilePath.stem(of: DeckFile.path(of: name)), file.sources()
                )
                var isFirst = true
                return AnyIterator {
                    defer { isFirst = false }
                    let source =
                        sources.next()
                        ?? (isFirst && !file.diagnostics.isEmpty
                            ? CardSource(problems: [], at: .init(file: name), number: nil) : nil)
                    return source.map { DeckEntry(source: $0, stem: stem, shared: file.diagnostics) }
                }
            }
        }
        return AnyIterator(all.makeIterator())
    }
}

/// A card of a deck, not yet read.
package struct DeckEntry: Sendable {
    let source: CardSource
    let stem: String
    /// The problems of its file as a whole.
    let shared: [Diagnostic]

    /// What its pictures are called, less `-back` and the extension.
    func outputName(for card: Card?) -> String {
        guard let number = source.number else { return stem }
        return card?.name.map(FilePath.safeName).flatMap { $0.isEmpty ? nil : $0 }
            ?? "\(stem)-\(String(number).padded(to: 3))"
    }
}
