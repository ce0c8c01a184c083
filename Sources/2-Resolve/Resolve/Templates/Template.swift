import CardFormats
import CardModel
import Support
import Tables
import TextFormats

/// Card JSON with placeholders, parsed once and filled in for each record.
/// Values are put into the parsed tree, so no cell can change the card's structure.
struct Template: Sendable {
    private indirect enum Node: Sendable {
        case constant(JSON)
        case text(TemplateText, JSON.Position)
        case array([Node], JSON.Position)
        /// `role` is the key in lower case.
        case object([(member: JSON.Member, role: String, node: Node)], JSON.Position)
    }

    let origin: Origin
    let digest: Digest
    private(set) var problems: [Diagnostic] = []
    private(set) var uses: [(field: String, at: JSON.Position)] = []
    private var whole = Node.constant(JSON(.null))
    /// Only what bears on names and paths, which is much quicker to fill in and read.
    private var outline = Node.constant(JSON(.null))
    private let lookups: [JSON.Member]

    init(_ json: JSON, origin: Origin, inheritedLookups: [JSON.Member] = []) {
        (self.origin, digest, lookups) = (origin, json.digest, inheritedLookups + (json["lookups"]?.members ?? []))
        for table in json["lookups"].map({ $0.members?.map(\.value) ?? [$0] }) ?? [] where table.members == nil {
            report(
                table.mismatch("a lookup table", "write \"lookups\": {\"colours\": {\"fire\": \"red\"}}"),
                at: table.position)
        }
        let card = JSON(
            .object((json.members ?? []).filter { !["data", "lookups"].contains($0.key.lowercased()) }),
            at: json.position)
        whole = compile(card)
        var scratch = self
        outline = scratch.compile(Self.outline(of: card))
    }

    /// The template for a back in a file of its own.
    func forBack(_ json: JSON, origin: Origin) -> Template { Template(json, origin: origin, inheritedLookups: lookups) }

    /// Reports the fields that `records` does not have.
    mutating func check(against records: Records) {
        let known = Dictionary(grouping: records.fieldNames + ["@index", "@total"]) { $0.lowercased() }
        for (field, position) in uses where known[field]?.count != 1 {
            let near = field.nearest(in: records.fieldNames).map { "did you mean \($0.quoted)? " } ?? ""
            report(
                known[field] == nil
                    ? Failure(
                        "unknown field \(field.quoted)",
                        hint: "\(near)the fields of \(records.path) are: "
                            + records.fieldNames.prefix(60).joined(separator: ", "))
                    : Failure("\(records.path) has more than one column \(field.quoted)", hint: "rename one of them"),
                at: position)
        }
    }

    private mutating func report(_ error: any Error, at position: JSON.Position) {
        problems.append(
            origin.diagnostic(
                .error, Failure(Failure(error).cause, hint: Failure(error).hint), at: position, provenance: .file))
    }

    private mutating func compile(_ json: JSON) -> Node {
        let before = uses.count
        if let text = json.string, TemplateText.isTemplate(text) {
            do {
                let template = try TemplateText(text, lookups: lookups)
                uses += template.placeholders.flatMap(\.fieldNames).map { ($0, json.position) }
                if uses.count == before { uses.append(("@index", json.position)) }
                return .text(template, json.position)
            } catch { report(error, at: json.position) }
        } else if let items = json.items {
            let nodes = items.map { compile($0) }
            if uses.count > before { return .array(nodes, json.position) }
        } else if let members = json.members {
            let nodes = members.map { ($0, $0.key.lowercased(), compile($0.value)) }
            if uses.count > before { return .object(nodes, json.position) }
        }
        return .constant(json)
    }

    private static func outline(of card: JSON) -> JSON {
        func keep(_ keys: Set<String>, of json: JSON) -> [JSON.Member] {
            (json.members ?? []).filter { keys.contains($0.key.lowercased()) }
        }
        let elements = (card["elements"]?.items ?? []).filter { element in
            let text = element["text"]?.string?.lowercased() ?? ""
            let font = element["textFont"]?.string ?? ""
            return element["image"] != nil || text.contains("<img") || text.contains("font") || text.contains("{{{")
                || font.contains { $0 == "." || $0 == "{" }
        }
        var members = keep(["name", "tags", "count", "fonts", "icons"], of: card)
        members.append(
            .init(
                "elements",
                JSON(
                    elements.map {
                        JSON(.object(keep(["image", "text", "textfont", "markup", "if", "unless"], of: $0)))
                    })))
        if let back = card["back"] { members.append(.init("back", back.members == nil ? back : outline(of: back))) }
        return AppFormat.recognises(card) ? card : JSON(.object(members), at: card.position)
    }

    /// The card for one record. `dataFolder` is where images that a cell names are looked for first.
    func card(for record: Record, total: Int, dataFolder: String, onlyOutline: Bool) -> ReadCard {
        var (origin, filling, failures) = (origin, Filling(record: record, total: total), [Diagnostic]())
        origin.row = record.location
        func fill(_ node: Node, role: String = "", escaping: TemplateText.Escaping = .nothing) -> JSON {
            switch node {
            case .constant(let json): return json
            case .array(let nodes, let position):
                let items = nodes.map { fill($0) }
                guard role == "tags" else { return JSON(.array(items), at: position) }
                // A field that holds a list gives several tags.
                return JSON(items.compactMap(\.text).joined(separator: ","))
            case .text(let text, let position):
                var result = JSON("")
                do {
                    let (value, hasGap) = try text.fill(&filling, escaping: escaping)
                    result = role == "image" && hasGap ? JSON("") : value
                    if role == "image", dataFolder != origin.folder, case .placeholder = text.parts[0],
                        let path = result.string,
                        FileStamp(FilePath.join(dataFolder, path))?.isRegular == true
                    {
                        result = JSON(FilePath.join(FilePath.resolved(dataFolder), path))
                    }
                } catch {
                    // One wrong cell is one problem, however many values use it.
                    let isNew = !failures.contains { $0.message == Failure(error).cause }
                    if isNew {
                        failures.append(
                            origin.diagnostic(
                                .error, Failure(Failure(error).cause, hint: Failure(error).hint), at: position,
                                provenance: .data)
                        )
                    }
                }
                (result.position, result.provenance) = (position, .data)
                return result
            case .object(let members, let position):
                // Conditions come first: what is hidden may well be unfit to fill in.
                var (hasMarkup, filled) = (false, [JSON.Member]())
                for (_, role, node) in members {
                    if role == "if" && !fill(node).isTrue || role == "unless" && fill(node).isTrue {
                        return JSON(.null)
                    }
                    if role == "markup" { hasMarkup = (try? fill(node).asFlag()) == true }
                }
                for (member, role, node) in members where role != "if" && role != "unless" && role != "markup" {
                    var escaping = TemplateText.Escaping.nothing
                    if role == "text", case .text(let text, _) = node {
                        escaping =
                            hasMarkup
                            ? .values : text.placeholders.contains(where: \.isRaw) ? .valuesAndLiterals : .nothing
                        hasMarkup = escaping != .nothing
                    }
                    filled.append(
                        JSON.Member(member.key, fill(node, role: role, escaping: escaping), at: member.position))
                }
                let markup = members.last { $0.role == "markup" }
                if let value = hasMarkup ? JSON(true) : markup.map({ fill($0.node) }) {
                    filled.append(JSON.Member("markup", value, at: markup?.member.position ?? position))
                }
                return JSON(.object(filled), at: position)
            }
        }
        let read = CardReader.read(fill(onlyOutline ? outline : whole), origin: origin)
        let (card, diagnostics) = (read.card, read.diagnostics)
        // A value that could not be filled in was left empty, which reading would only complain of again.
        let own = diagnostics.filter { failures.isEmpty || $0.templateLocation == nil || !$0.message.contains("\"\"") }
        return ReadCard(card: card, diagnostics: problems + record.problems + filling.notes + failures + own)
    }
}
