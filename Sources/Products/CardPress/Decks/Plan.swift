import CardFormats
import CardModel
import Resolve
import Support

/// Where pictures go.
package enum Destination: Sendable {
    case folder(String, suffix: String)
    /// `-` is standard output.
    case file(String)
    /// Files in a folder whose names start with a prefix.
    case files(in: String, prefixes: [String])

    package func path(of name: String) -> String {
        switch self {
        case .folder(let folder, let suffix): FilePath.join(folder, "\(name).\(suffix)")
        case .file(let path): path
        case .files(let folder, _): FilePath.join(folder, name)
        }
    }
}

/// The first pass over a deck: names and paths alone, of all shards, before anything is written.
package struct Plan: Sendable {
    package private(set) var cardCount: Int = 0
    package private(set) var pictureCount: Int = 0
    /// Outputs that two cards share, or that are inputs.
    package private(set) var conflicts: [Diagnostic] = []
    /// Whether any card was selected, in whichever shard.
    package private(set) var hasCards: Bool = false
    let selection: Selection
    private let deck: Deck
    private var isTaken: [Bool] = []
    /// By the digest of a file name in lower case.
    private var claims: [Digest: (file: Int32, line: Int32, isSelected: Bool)] = [:]

    package init(_ deck: Deck, selection: Selection = Selection(), destination: Destination? = nil, jobs: Int) {
        (self.deck, self.selection) = (deck, selection)
        var (files, selected, guardian) = ([String](), 0, destination.map(InputGuard.init))
        for path in deck.paths { guardian?.note(path) }
        for (entry, sides, namedPaths) in Self.outlines(of: deck, withPaths: guardian != nil, jobs: jobs) {
            let place = entry.source.location
            let name = entry.outputName(for: sides.front)
            let isUnreadableFile = sides.front == nil && entry.source.number == nil
            let isSelected =
                isUnreadableFile
                || selection.admits(sides.front, name: name, number: entry.source.number ?? isTaken.count + 1)
            let isMine = isSelected && selection.shard.map { selected % $0.count == $0.index - 1 } != false
            let present = Side.allCases.filter { ($0 == .front ? sides.front : sides.back) != nil }
            let shown = present.filter(selection.sides.contains)
            isTaken.append(isMine)
            if isSelected { (selected, hasCards) = (selected + 1, true) }
            if isMine { (cardCount, pictureCount) = (cardCount + 1, pictureCount + shown.count) }
            for path in namedPaths { guardian?.note(path) }
            guard case .folder(_, let suffix) = destination else { continue }
            if files.last != place.file { files.append(place.file) }
            for side in present {
                let (file, isSelected) = ("\(name)\(side.suffix).\(suffix)", isSelected && shown.contains(side))
                guard let first = claims[Self.key(file)] else {
                    claims[Self.key(file)] = (
                        Int32(clamping: files.count - 1), Int32(clamping: place.line ?? 0), isSelected
                    )
                    continue
                }
                guard isSelected || first.isSelected else { continue }
                let other = Diagnostic.Location(
                    file: files[Int(first.file)], line: first.line > 0 ? Int(first.line) : nil)
                let hint =
                    entry.source.number == nil
                    ? "rename one of the files, or render them into different folders"
                    : "give each card its own name, as in \"{{name}}-{{@index}}\""
                conflicts.append(
                    Diagnostic(
                        .error, "this card and the one at \(other) would both be written to \(file)", hint: hint,
                        at: place))
            }
        }
        for (name, path) in guardian?.endangered.sorted(by: { $0.key < $1.key }) ?? [] {
            if case .folder = destination, claims[Self.key(name)]?.isSelected != true { continue }
            conflicts.append(
                Diagnostic(
                    .error, "the output \(name) would overwrite the input \(path)", hint: "choose another place with -o"
                ))
        }
    }

    /// Reads a few hundred cards at a time, on several threads when there are enough to pay for them.
    private static func outlines(of deck: Deck, withPaths: Bool, jobs: Int) -> some Sequence<
        (DeckEntry, CardSource.Sides, [String])
    > {
        sequence(state: deck.entries()) { entries -> [DeckEntry]? in
            let batch = (0..<256).compactMap { _ in entries.next() }
            return batch.isEmpty ? nil : batch
        }.lazy.flatMap { batch in
            Threads.map(batch.count, jobs: min(jobs, batch.count / 32)) { index in
                let sides = batch[index].source.read(true)
                return (batch[index], sides, withPaths ? sides.namedPaths : [])
            }
        }
    }

    /// Whether some card of the deck, selected or not, has a picture of that name.
    func claims(_ file: String) -> Bool { claims[Self.key(file)] != nil }

    private static func key(_ file: String) -> Digest { Digest(file.lowercased()) }

    /// Does `work` for each card taken, on all cores, and gives the results in the deck's order.
    /// Cores that have no card of their own help with the others': `work` is told how many it may use.
    func run<Output>(jobs: Int, lead: Int = 4, _ work: @escaping @Sendable (DeckEntry, _ jobs: Int) -> Output)
        -> Pipeline<Output>
    {
        let workers = max(1, min(jobs, cardCount))
        var taken = zip(deck.entries(), isTaken).lazy.filter(\.1).makeIterator()
        return Pipeline(
            jobs: workers, lead: lead * workers, source: { taken.next()?.0 }, work: { work($0, jobs / workers) })
    }
}

/// Finds the inputs that lie where outputs will go. Outputs replace names, so a link to an input is no danger.
private struct InputGuard {
    /// Inputs by their name in the output folder.
    private(set) var endangered: [String: String] = [:]
    private let folder: String
    private let destination: Destination
    private var seen = Set<Digest>()

    init(_ destination: Destination) {
        folder = FilePath.resolved(FilePath.folder(of: destination.path(of: "x")))
        self.destination = destination
    }

    private func mayBeWritten(_ name: String) -> Bool {
        switch destination {
        case .folder: true
        case .file(let path): FilePath.name(of: path).lowercased() == name.lowercased()
        case .files(_, let prefixes): prefixes.contains { name.lowercased().hasPrefix($0.lowercased()) }
        }
    }

    mutating func note(_ path: String) {
        guard path != "-", seen.insert(Digest(path)).inserted else { return }
        for real in [
            FilePath.join(FilePath.resolved(FilePath.folder(of: path)), FilePath.name(of: path)),
            FilePath.resolved(path),
        ] {
            let name = FilePath.name(of: real)
            if FilePath.folder(of: real) == folder, mayBeWritten(name) { endangered[name] = path }
        }
    }
}
