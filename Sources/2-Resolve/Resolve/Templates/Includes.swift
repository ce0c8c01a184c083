import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A card's JSON with the files that it includes laid under it.
struct ComposedCard: Sendable {
    /// It has no `include`. Its positions tell which file each value is from.
    var json: JSON
    var origin: Origin
    /// From the working folder. Those that could not be read are here too.
    var includedPaths: [String] = []
    var errors: [Diagnostic] = []

    /// The path, from the working folder, of a file that a value of the card names.
    func path(_ name: String, namedBy value: JSON) -> String {
        FilePath.join(origin.folder, FilePath.join(origin.folder(of: value), name))
    }
}

extension [JSON.Member] {
    private static let maps: [AnyKey] = [
        Card.keys.styles, Card.keys.icons, Card.keys.lookups, Card.keys.variables, TextStyle.keys.keywords,
    ]

    /// The keys of several files as one card's. The weakest file comes first.
    init(merging files: [[JSON.Member]]) {
        var strongestFiles: [AnyKey: Int] = [:]
        var valuesByKey: [AnyKey: [JSON]] = [:]
        for (file, members) in files.enumerated() {
            for member in members {
                guard let key = KeySet.byName.key(spelled: member.key) else { continue }
                // Of a key that one file has twice, the later counts.
                if strongestFiles.updateValue(file, forKey: key) == file { valuesByKey[key]?.removeLast() }
                valuesByKey[key, default: []].append(member.value)
            }
        }

        self = files.enumerated().flatMap { file, members in
            members.compactMap { member in
                guard let key = KeySet.byName.key(spelled: member.key) else { return member }
                guard strongestFiles[key] == file else { return nil }
                var merged = member
                merged.value.value = Self.merge(member.value, over: valuesByKey[key, default: []].dropLast(), key: key)
                return merged
            }
        }
    }

    /// A null drops what the files before it have.
    private static func merge(_ own: JSON, over weaker: ArraySlice<JSON>, key: AnyKey) -> JSON.Value {
        let isMap = maps.contains(key)
        let strongestFirst = ([own] + weaker.reversed()).prefix { isMap ? $0.members != nil : !$0.isNull }
        guard strongestFirst.count > 1 else { return own.value }

        switch key {
        case Arrangement.keys.elements: return .array(strongestFirst.reversed().flatMap { $0.items ?? [$0] })
        // The first font of a name is the one that is found.
        case Card.keys.fonts: return .array(strongestFirst.flatMap { $0.items ?? [$0] })
        case _ where isMap:
            let keepsCase = key == Card.keys.icons || key == TextStyle.keys.keywords
            let nameOf = { (entry: JSON.Member) in keepsCase ? entry.key : entry.key.caseFolded }
            var taken: Set<String> = []
            let kept = strongestFirst.compactMap(\.members).map { entries in
                defer { taken.formUnion(entries.map(nameOf)) }
                return entries.filter { !taken.contains(nameOf($0)) }
            }
            return .object(kept.reversed().flatMap { $0 })
        default: return own.value
        }
    }
}

/// Follows the `include`s of one card.
struct CardComposer {
    /// A file on the way from the card to the one that is being read.
    private struct Link {
        let shownPath: String
        let resolvedPath: String
    }

    private let files: JSONFiles
    private var card: ComposedCard
    private var chain: [Link] = []
    /// With links resolved. A file that a side reaches twice counts once, where it is first met.
    private var included: Set<String> = []

    static func compose(_ json: JSON, origin: Origin, files: JSONFiles) -> ComposedCard {
        var composer = CardComposer(files: files, card: ComposedCard(json: json, origin: origin))
        composer.card.json = composer.side(json, isBack: false)
        return composer.card
    }

    private init(files: JSONFiles, card: ComposedCard) {
        self.files = files
        self.card = card
    }

    private mutating func side(_ json: JSON, isBack: Bool) -> JSON {
        guard var members = json.members else { return json }
        if json[Card.keys.include] != nil {
            included = []
            chain = card.origin.file.map { [Link(shownPath: $0, resolvedPath: FilePath.resolved($0))] } ?? []
            members = keys(of: json)
        }
        if !isBack, let back = members.lastIndex(where: { $0.isRead(as: Card.keys.back) }) {
            members[back].value = side(members[back].value, isBack: true)
        }
        return JSON(.object(members), at: json.position)
    }

    /// The object's own keys, over those of the files that it includes, of which later ones win.
    private mutating func keys(of json: JSON) -> [JSON.Member] {
        var under: [[JSON.Member]] = []
        for name in json[Card.keys.include].map({ $0.items ?? [$0] }) ?? [] where !name.isNull {
            do {
                under.append(try keys(ofFile: name))
            } catch let syntaxError as CardError {
                card.errors += syntaxError.diagnostics.map { inclusion($0, at: name.position) }
            } catch {
                card.errors.append(card.origin.diagnostic(.error, Failure(error), at: name.position))
            }
        }
        let own = (json.members ?? []).filter { !$0.hasKey(Card.keys.include) }
        return under.isEmpty ? own : [JSON.Member](merging: under + [own])
    }

    private mutating func keys(ofFile name: JSON) throws -> [JSON.Member] {
        let written = try Self.path(in: name)
        let path = card.path(written, namedBy: name)
        let link = Link(shownPath: path, resolvedPath: FilePath.resolved(path))
        let isNew = included.insert(link.resolvedPath).inserted
        if isNew { card.includedPaths.append(path) }
        try requireRoom(for: link)
        guard isNew else { return [] }

        let file = try files.read(path, as: .include)
        guard file.members != nil else {
            throw Failure(
                .invalidTemplate, "\(path) holds no keys of a card",
                hint: #"make it an object, such as {"styles": {…}}"#)
        }

        let folder = FilePath.folder(of: FilePath.join(card.origin.folder(of: name), written))
        let source = card.origin.add(Origin.Source(file: path, folder: folder, use: name.position))
        chain.append(link)
        defer { chain.removeLast() }
        return keys(of: file.withPositions { $0.source = source })
    }

    private static func path(in name: JSON) throws -> String {
        guard let path = name.string?.trimmed, !path.isEmpty else {
            throw name.mismatch("the path of a file to include", #"write "include": "theme.json""#)
        }
        guard !path.hasPlaceholder else {
            throw Failure(
                .invalidTemplate, "include takes no placeholders",
                hint: "name the file, and let a placeholder choose a style")
        }
        return path
    }

    private func requireRoom(for link: Link) throws {
        if let start = chain.firstIndex(where: { $0.resolvedPath == link.resolvedPath }) {
            let cycle = (chain[start...] + [link]).map(\.shownPath).joined(separator: " → ")
            throw Failure(
                .invalidTemplate, "the files include each other in a cycle: \(cycle)",
                hint: "remove one of these includes")
        }
        guard chain.count < Limit.nesting else {
            throw Failure(
                .limitExceeded, "includes nest deeper than the limit of \(Limit.nesting)", hint: "flatten them")
        }
    }

    /// A problem of an included file, with the place that includes it.
    private func inclusion(_ diagnostic: Diagnostic, at position: JSON.Position) -> Diagnostic {
        var included = diagnostic
        included.usedAt = card.origin.location(of: position).map { [$0] }
        return included
    }
}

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
