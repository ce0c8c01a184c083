internal import CardPressCYAML
import CardPressModel
import CardPressSupport

/// Reads YAML as JSON, through libyaml. Every scalar is text as it was typed, so `no` and `007` stay what they are.
package struct YAML {
    /// A value, and how large it is with its aliases written out.
    private struct Node {
        var json: JSON
        var bytes: Int
        var depth = 0
    }

    private static let nullSpellings: Set<String> = ["", "~", "null", "Null", "NULL"]
    private static let mergeKey = "<<"
    /// Roughly what a value takes besides its text.
    private static let bytesPerValue = 64
    private static let mostAliasedBytes = 64 << 20

    private let events: YAMLEvents
    private var anchors: [String: Node] = [:]
    private var aliasedBytes = 0

    /// One value for each document of the file that is not empty.
    package static func documents(in file: TextFile) throws(CardError) -> [JSON] {
        var reader = YAML(events: YAMLEvents(file))
        var documents: [JSON] = []
        while let node = try reader.node(depth: 0) {
            if !node.json.isNull { documents.append(node.json) }
        }
        return documents
    }

    /// Nil at the end of a list, a mapping or the file.
    private mutating func node(depth: Int) throws(CardError) -> Node? {
        let event = try events.next()
        guard depth <= Limit.nesting else { throw tooDeep(at: event.position) }

        var node = Node(json: JSON(.null, at: event.position), bytes: Self.bytesPerValue)
        switch event.kind {
        case .end:
            return nil
        case .alias:
            return try aliased(by: event, depth: depth)
        case .scalar(let text, let isPlain):
            try refuseLostWords(of: event, isEmpty: isPlain && text.isEmpty)
            if !isPlain || !Self.nullSpellings.contains(text) { node.json.value = .string(text) }
            node.bytes += text.utf8.count
        case .list, .mapping:
            var items: [JSON] = []
            while let item = try self.node(depth: depth + 1) {
                items.append(item.json)
                node.bytes += item.bytes
                node.depth = max(node.depth, item.depth + 1)
            }
            node.json.value = event.kind == .list ? .array(items) : .object(try members(pairing: items))
        }
        if let anchor = event.anchor { anchors[anchor] = node }
        return node
    }

    private mutating func aliased(by event: YAMLEvents.Event, depth: Int) throws(CardError) -> Node {
        let name = event.anchor ?? ""
        guard let node = anchors[name] else {
            throw events.error(
                .invalidSyntax, "nothing before this is marked &\(name.printable)",
                hint: "put a text that starts with * in quotes", at: event.position)
        }
        guard depth + node.depth <= Limit.nesting else { throw tooDeep(at: event.position) }

        aliasedBytes += node.bytes
        guard aliasedBytes <= Self.mostAliasedBytes else {
            throw events.error(
                .limitExceeded, "the aliases multiply beyond the limit of 64 MB", hint: "repeat less",
                at: event.position)
        }
        return node
    }

    /// `items` are keys and values in turn. A key of its own wins over a merged one, and an earlier merge over a later.
    private func members(pairing items: [JSON]) throws(CardError) -> [JSON.Member] {
        var members: [JSON.Member] = []
        var merged: [JSON.Member] = []
        var keys: Set<String> = []
        for index in stride(from: 0, to: items.count - 1, by: 2) {
            let key = items[index]
            let value = items[index + 1]
            guard let name = key.string else {
                throw events.error(
                    .invalidData, "this key is not a text", hint: "put a text that starts with { or [ in quotes",
                    at: key.position)
            }
            if name == Self.mergeKey {
                merged += (value.items ?? [value]).flatMap { $0.members ?? [] }
            } else if keys.insert(name).inserted {
                members.append(JSON.Member(name, value, at: key.position))
            } else {
                throw events.error(
                    .invalidData, "the key \(name.quoted) is given twice",
                    hint: "remove one, or start a new record with a dash", at: key.position)
            }
        }
        return members + merged.filter { keys.insert($0.key).inserted }
    }

    /// YAML takes `#c0ffee` and the end of `Hit target #1` for comments, and the start of `!Now draw` for a tag.
    private func refuseLostWords(of scalar: YAMLEvents.Event, isEmpty: Bool) throws(CardError) {
        let hint = "put the value in quotes"
        if let tag = scalar.ownTag {
            throw events.error(.invalidData, "\(tag.quoted) is a tag in YAML", hint: hint, at: scalar.position)
        }
        guard let end = scalar.bareEnd, let comment = events.comment(after: end) else { return }
        let digits = comment.dropFirst()
        let isColor = [3, 4, 6, 8].contains(digits.count) && digits.allSatisfy(\.isHexDigit)
        guard digits.first?.isNumber == true || (isEmpty && isColor) else { return }
        throw events.error(.invalidData, "\(comment.quoted) is a comment in YAML", hint: hint, at: end)
    }

    private func tooDeep(at position: JSON.Position) -> CardError {
        events.error(
            .limitExceeded, "the values nest deeper than the limit of \(Limit.nesting)", hint: "flatten them",
            at: position)
    }
}

/// libyaml's parser of one file.
private final class YAMLEvents {
    struct Event {
        enum Kind: Equatable {
            /// It is plain if it has no quotes, no bar and no tag.
            case scalar(String, isPlain: Bool)
            case alias
            case list
            case mapping
            /// Of a list, a mapping or the file.
            case end
        }

        let kind: Kind
        /// The name that it gives itself or, for an alias, refers to.
        let anchor: String?
        let position: JSON.Position
        /// Where a plain scalar ends.
        var bareEnd: JSON.Position?
        /// That of a scalar, unless it is one of YAML's own.
        var ownTag: String?
    }

    /// libyaml points at it, and at the file's bytes.
    private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    private let file: TextFile
    private lazy var lines = String(decoding: file.blob.bytes.dropFirst(file.start), as: UTF8.self)
        .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    /// By their index.
    private lazy var linesWithHash = Dictionary(
        uniqueKeysWithValues: lines.enumerated().filter { $1.contains("#") }.map { ($0, Array($1.unicodeScalars)) })

    init(_ file: TextFile) {
        self.file = file
        let text = UnsafeBufferPointer(rebasing: file.blob.bytes[file.start...])
        yaml_parser_initialize(parser)
        if let start = text.baseAddress { yaml_parser_set_input_string(parser, start, text.count) }
    }

    deinit {
        yaml_parser_delete(parser)
        parser.deallocate()
    }

    /// The starts and ends of documents are passed over.
    func next() throws(CardError) -> Event {
        while parser.pointee.read_handler != nil {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) != 0 else { throw syntaxError }
            defer { yaml_event_delete(&event) }
            if let known = Self.translate(event) { return known }
        }
        return Event(kind: .end, anchor: nil, position: JSON.Position())
    }

    /// Nil unless a comment is all that follows on that line.
    func comment(after position: JSON.Position) -> String? {
        guard let line = linesWithHash[Int(position.line) - 1] else { return nil }
        let rest = line.dropFirst(Int(position.column) - 1).drop(while: \.properties.isWhitespace)
        return rest.first == "#" ? String(String.UnicodeScalarView(rest)).trimmed : nil
    }

    func error(_ code: DiagnosticCode, _ cause: String, hint: String, at position: JSON.Position) -> CardError {
        CardError(code, cause, hint: hint, at: position.location(in: file.path))
    }

    private var syntaxError: CardError {
        let problem = parser.pointee.problem.map { String(cString: $0) } ?? "it cannot be read"
        let mark = parser.pointee.problem_mark
        return error(
            .invalidSyntax, "this is not valid YAML: \(problem)", hint: mend(forLineAt: mark.line),
            at: Self.position(of: mark))
    }

    /// libyaml often notices a fault one line late.
    private func mend(forLineAt index: Int) -> String {
        let suspects = lines.prefix(index + 1).suffix(2)
        if suspects.contains(where: { $0.hasPrefix("```") }) { return "remove the code fence" }
        if suspects.contains(where: { $0.contains("\u{A0}") }) { return "type a plain space for the no-break space" }
        return #"indent with spaces, and put a text in quotes if it holds ": " or starts with a sign"#
    }

    private static func translate(_ event: yaml_event_t) -> Event? {
        func make(_ kind: Event.Kind, anchor: UnsafeMutablePointer<yaml_char_t>? = nil) -> Event {
            Event(kind: kind, anchor: anchor.map { String(cString: $0) }, position: position(of: event.start_mark))
        }

        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            var bytes = UnsafeBufferPointer(start: scalar.value, count: scalar.length)[...]
            // The end of a block's last line is not meant as an empty line after it.
            let isBlock = scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE
            if isBlock, bytes.last == .lineFeed { bytes.removeLast() }
            let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE && scalar.tag == nil
            var made = make(.scalar(String(decoding: bytes, as: UTF8.self), isPlain: isPlain), anchor: scalar.anchor)
            made.bareEnd = isPlain ? position(of: event.end_mark) : nil
            made.ownTag = scalar.tag.map { String(cString: $0) }.flatMap { $0.hasPrefix("!") ? $0 : nil }
            return made
        case YAML_ALIAS_EVENT: return make(.alias, anchor: event.data.alias.anchor)
        case YAML_SEQUENCE_START_EVENT: return make(.list, anchor: event.data.sequence_start.anchor)
        case YAML_MAPPING_START_EVENT: return make(.mapping, anchor: event.data.mapping_start.anchor)
        case YAML_STREAM_START_EVENT, YAML_DOCUMENT_START_EVENT, YAML_DOCUMENT_END_EVENT: return nil
        default: return make(.end)
        }
    }

    private static func position(of mark: yaml_mark_t) -> JSON.Position {
        JSON.Position(line: Int32(clamping: mark.line + 1), column: Int32(clamping: mark.column + 1))
    }
}
