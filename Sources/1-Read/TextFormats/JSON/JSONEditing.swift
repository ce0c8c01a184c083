import CardPressSupport

// Saving a value over the text that it was read from. The two are compared from the top. Whatever is equal is copied
// byte for byte, and a list or an object that differs is put together again from its entries, each with its comments.

extension JSON {
    /// `text`, changed only as far as it must be to hold this value. It throws if `text` is not JSON.
    /// The value's positions must be those of `text`, if it has any.
    package func written(over text: String) throws -> String {
        var parser = JSONParser(try TextFile(Blob(Array(text.utf8)), path: "text"))
        _ = try parser.scanner.peek()
        let before = parser.text(since: 0)
        let old = try WrittenValue(&parser)
        let after = String(decoding: parser.scanner.bytes[parser.scanner.offset...], as: UTF8.self)

        let lineBreak = text.first(where: \.isLineBreak).map(String.init) ?? "\n"
        return try before + old.text(holding: self, newLine: lineBreak) + after
    }
}

/// A value where it stands in the text.
private struct WrittenValue {
    let json: JSON
    private let start: JSONParser
    private let text: String

    init(_ parser: inout JSONParser) throws {
        start = parser
        json = try parser.value()
        text = parser.text(since: start.scanner.offset)
    }

    /// `newLine` is a line break with the indentation of the line that the value starts on.
    func text(holding new: JSON, newLine: String) throws -> String {
        if new == json || (new.standIn != nil && new.text == json.string) { return text }
        let isSameContainer = (new.items != nil && json.items != nil) || (new.members != nil && json.members != nil)
        guard isSameContainer, !text.dropFirst().dropLast().allSatisfy(\.isWhitespace) else {
            return new.written(newLine: newLine)
        }
        return try WrittenContainer(at: start, isObject: json.members != nil).text(holding: new, newLine: newLine)
    }
}

/// A list or an object, cut into its entries and what stands between them.
private struct WrittenContainer {
    struct Entry {
        /// The space and the comments before it.
        var lead: String
        /// Nil for an item of a list.
        var key: String?
        /// The key as it is written, up to the value.
        var opening = ""
        var value: WrittenValue
        var beforeComma = ""
        /// The rest of its line, if that holds only space and comments.
        var remark = ""
    }

    /// An entry of the result: one of `entries`, or else a new one.
    private typealias Placed = (old: Int?, key: String?, value: JSON)

    private let brackets: (open: String, close: String)
    private let openingRemark: String
    private var entries: [Entry] = []
    private var endsInComma = false
    /// The space and the comments before the closing bracket.
    private var tail = ""

    init(at start: JSONParser, isObject: Bool) throws {
        var parser = start
        brackets = isObject ? ("{", "}") : ("[", "]")
        try parser.enter()
        openingRemark = try parser.passing { try $0.scanner.skipRestOfLine() }

        while true {
            tail = try parser.passing { _ = try $0.scanner.peek() }
            if parser.scanner.current == brackets.close.utf8.first { return }

            var key: String?
            let opening = try parser.passing { parser in
                key = isObject ? try parser.key().name : nil
                _ = try parser.scanner.peek()
            }
            var entry = Entry(lead: tail, key: key, opening: opening, value: try WrittenValue(&parser))

            var ahead = parser.scanner
            endsInComma = try ahead.peek() == .comma
            if endsInComma {
                entry.beforeComma = try parser.passing { _ = try $0.scanner.peek() }
                parser.scanner.skipASCII()
            }
            entry.remark = try parser.passing { try $0.scanner.skipRestOfLine() }
            entries.append(entry)
        }
    }

    func text(holding new: JSON, newLine outer: String) throws -> String {
        let placed = new.members.map(placing) ?? placing(new.items ?? [])
        var text = brackets.open + openingRemark
        var remark = openingRemark
        var newLine = outer
        // The entry that used to follow the one last written.
        var follower = 0
        var removed = Set(entries.indices).subtracting(placed.compactMap(\.old)).sorted()[...]

        /// A comment that a blank line set apart outlives its entry. What follows a comment must start a line.
        func add(lead own: String, before place: Int) {
            let passed = removed.prefix { $0 < place }
            removed.removeFirst(passed.count)
            for lead in passed.compactMap({ entries[$0].lead.heading }) + [own] {
                text += remark.hasComment && lead.first?.isLineBreak != true ? newLine + lead.trimmed : lead
                remark = ""
                newLine = lead.lastLine ?? newLine
            }
        }

        for (index, (old, key, value)) in placed.enumerated() {
            let entry = old.map { entries[$0] }
            let hasSameNeighbour = old == follower && (follower > 0 || index == 0)
            let ownLead = hasSameNeighbour || entry?.lead.hasComment == true ? entry?.lead : nil
            add(lead: ownLead ?? space(at: index == 0 ? 0 : max(1, follower), newLine: outer), before: old ?? 0)

            text += entry?.opening ?? key.map { JSON($0).written() + ": " } ?? ""
            text += try entry?.value.text(holding: value, newLine: newLine) ?? value.written(newLine: newLine)
            text += entry?.beforeComma ?? ""
            if index < placed.count - 1 || endsInComma { text += "," }
            remark = entry?.remark ?? ""
            text += remark
            follower = old.map { $0 + 1 } ?? follower
        }
        newLine = outer
        add(lead: tail, before: entries.count)
        return text + brackets.close
    }

    /// What stands before the entry at that place, or before the last, without its comments.
    private func space(at place: Int, newLine: String) -> String {
        guard !entries.isEmpty else { return newLine + JSON.indentStep }
        let lead = entries[min(place, entries.count - 1)].lead
        if let line = lead.lastLine { return line }
        return place >= entries.count || lead.hasComment ? " " : lead
    }

    /// Keys keep their order, and new ones go last.
    private func placing(_ members: [JSON.Member]) -> [Placed] {
        var unused = Dictionary(grouping: entries.indices.reversed()) { entries[$0].key }
        let placed = members.map { member -> Placed in (unused[member.key]?.popLast(), member.key, member.value) }
        return placed.sorted { $0.old ?? .max < $1.old ?? .max }
    }

    /// An item is the one with its `id`, or else the one that was read from its position, or else an equal one, or else
    /// the one whose place it takes.
    private func placing(_ items: [JSON]) -> [Placed] {
        var placed = items.map { item -> Placed in (nil, nil, item) }
        var unused = Set(entries.indices)

        func match<Mark: Hashable>(by mark: (JSON, _ place: Int) -> Mark?) {
            var candidates = Dictionary(grouping: unused.sorted(by: >)) { mark(entries[$0].value.json, $0) }
            candidates[nil] = nil
            for place in placed.indices where placed[place].old == nil {
                placed[place].old = candidates[mark(items[place], place)]?.popLast().flatMap { unused.remove($0) }
            }
        }
        match { json, _ in json["id"]?.text }
        match { json, _ in json.position }
        match { json, _ in json.digest }
        match { _, place in place }
        return placed
    }
}

extension JSONParser {
    fileprivate func text(since start: Int) -> String {
        String(decoding: scanner.bytes(since: start), as: UTF8.self)
    }

    /// The text that `step` goes over.
    fileprivate mutating func passing(_ step: (inout JSONParser) throws -> Void) rethrows -> String {
        let start = scanner.offset
        try step(&self)
        return text(since: start)
    }
}

extension JSON {
    fileprivate func written(newLine: String) -> String { written().replacing("\n", with: newLine) }
}

extension Character {
    fileprivate var isLineBreak: Bool { utf8.first?.isLineEnd == true }
}

/// For what stands between values.
extension String {
    fileprivate var hasComment: Bool { utf8.contains(.slash) }

    /// Its comments up to the last blank line, with the line break that ends them. Nil if there are none.
    fileprivate var heading: String? {
        let blank = ranges(of: /\R[ \t]*\R/).last { !self[$0.upperBound...].contains("*/") }
        return blank.map { String(self[...$0.lowerBound]) }.flatMap { $0.hasComment ? $0 : nil }
    }

    /// Its last line break, with the indentation that follows.
    fileprivate var lastLine: String? {
        lastIndex(where: \.isLineBreak).map { String(self[$0...].prefix(while: \.isWhitespace)) }
    }
}
