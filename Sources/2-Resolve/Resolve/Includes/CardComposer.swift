import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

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
        if json[.include] != nil {
            included = []
            chain = card.origin.file.map { [Link(shownPath: $0, resolvedPath: FilePath.resolved($0))] } ?? []
            members = keys(of: json)
        }
        if !isBack, let back = members.lastIndex(where: { Key(spelled: $0.key) == .back }) {
            members[back].value = side(members[back].value, isBack: true)
        }
        return JSON(.object(members), at: json.position)
    }

    /// The object's own keys, over those of the files that it includes, of which later ones win.
    private mutating func keys(of json: JSON) -> [JSON.Member] {
        var under: [[JSON.Member]] = []
        for name in json[.include].map({ $0.items ?? [$0] }) ?? [] where !name.isNull {
            do {
                under.append(try keys(ofFile: name))
            } catch let syntaxError as CardError {
                card.errors += syntaxError.diagnostics.map { inclusion($0, at: name.position) }
            } catch {
                card.errors.append(card.origin.diagnostic(.error, Failure(error), at: name.position))
            }
        }
        let own = (json.members ?? []).filter { !$0.hasKey(.include) }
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
