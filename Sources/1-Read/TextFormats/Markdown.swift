internal import CardPressCMarkdown
import CardPressSupport

/// Turns CommonMark with tables into a card's markup, through md4c. It gives no tag that names a file, and HTML stays text.
package final class Markdown {
    private static let cellSeparator = " · "
    private static let codeTag = #"span font="monospace""#
    private static let tooDeep = Failure(
        .limitExceeded, "the Markdown nests deeper than the limit of \(Limit.nesting)", hint: "flatten it")

    private var markup = ""
    /// What ends each of the blocks and spans that are open.
    private var closers: [String] = []
    /// What goes before the next row, cell or line of code, once there has been one.
    private var separator = ""
    private var outerBlocks: [MD_BLOCKTYPE] = []
    private var failure: Failure?

    /// Each text is a paragraph, but for neighbouring list items and table rows.
    package static func markup(of texts: [String]) throws(Failure) -> String {
        let source = Array(joined(texts.map(\.withLongTableRules)).utf8).map { CChar(bitPattern: $0) }
        let writer = Markdown()
        var parser = MD_PARSER()
        parser.flags = UInt32(MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOHTMLSPANS)
        parser.enter_block = { type, detail, writer in Markdown.at(writer).enter(type, detail: detail) }
        parser.leave_block = { type, _, writer in Markdown.at(writer).leave(type) }
        parser.enter_span = { type, _, writer in Markdown.at(writer).enter(type) }
        parser.leave_span = { _, _, writer in Markdown.at(writer).close() }
        parser.text = { type, text, size, writer in
            Markdown.at(writer).write(UnsafeRawBufferPointer(start: text, count: Int(size)), of: type)
        }

        let status = withExtendedLifetime(writer) {
            md_parse(source, MD_SIZE(clamping: source.count), &parser, Unmanaged.passUnretained(writer).toOpaque())
        }
        guard status == 0, writer.failure == nil else { throw writer.failure ?? Limit.textTooLong }
        // A lone paragraph may stand in a line with other words.
        guard writer.outerBlocks == [MD_BLOCK_P] else { return writer.markup }
        return String(decoding: writer.markup.utf8.dropFirst("<p>".count).dropLast("</p>".count), as: UTF8.self)
    }

    private static func joined(_ texts: [String]) -> String {
        var source = texts.first ?? ""
        for index in texts.indices.dropFirst() {
            let before = texts[index - 1]
            let text = texts[index]
            let startsTable = texts.dropFirst(index + 1).first?.isTableRule == true
            let goesOn =
                (before.isListItem && text.isListItem) || (before.isTableRow && text.isTableRow && !startsTable)
            source += (goesOn ? "\n" : "\n\n") + text
        }
        return source
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> Markdown {
        // md4c hands back the pointer that it was given.
        Unmanaged.fromOpaque(pointer.unsafelyUnwrapped).takeUnretainedValue()
    }

    // Each of these returns 0 for md4c to go on.

    private func enter(_ type: MD_BLOCKTYPE, detail: UnsafeMutableRawPointer?) -> Int32 {
        if closers.count == 1 { outerBlocks.append(type) }
        switch type {
        case MD_BLOCK_P, MD_BLOCK_TABLE, MD_BLOCK_HR: return open("p")
        case MD_BLOCK_H: return open("p", "b")
        case MD_BLOCK_CODE: return open("p", Self.codeTag)
        case MD_BLOCK_UL: return open("ul")
        case MD_BLOCK_OL: return open(#"ol start="\#(detail?.load(as: MD_BLOCK_OL_DETAIL.self).start ?? 1)""#)
        case MD_BLOCK_LI: return open("li")
        case MD_BLOCK_TH: return open("b")
        default: return open()
        }
    }

    private func leave(_ type: MD_BLOCKTYPE) -> Int32 {
        switch type {
        case MD_BLOCK_TH, MD_BLOCK_TD: separator = Self.cellSeparator
        case MD_BLOCK_TR: separator = "<br>"
        case MD_BLOCK_TABLE, MD_BLOCK_CODE: separator = ""
        default: break
        }
        return close()
    }

    /// A link or an image is its words.
    private func enter(_ type: MD_SPANTYPE) -> Int32 {
        switch type {
        case MD_SPAN_EM: open("i")
        case MD_SPAN_STRONG: open("b")
        case MD_SPAN_CODE: open(Self.codeTag)
        default: open()
        }
    }

    private func write(_ bytes: UnsafeRawBufferPointer, of type: MD_TEXTTYPE) -> Int32 {
        let text = String(decoding: bytes, as: UTF8.self)
        switch type {
        case MD_TEXT_BR: return append("<br>")
        case MD_TEXT_SOFTBR: return append(" ")
        case MD_TEXT_ENTITY: return append(text)
        case MD_TEXT_CODE where text == "\n":
            defer { separator = "<br>" }
            return append("")
        default: return append(text.markupEscaped)
        }
    }

    private func open(_ tags: String...) -> Int32 {
        closers.append(tags.reversed().map { "</\($0.prefix { $0 != " " })>" }.joined())
        if closers.count > Limit.nesting { failure = Self.tooDeep }
        return append(tags.map { "<\($0)>" }.joined())
    }

    private func close() -> Int32 {
        markup += closers.popLast() ?? ""
        return 0
    }

    private func append(_ text: String) -> Int32 {
        markup += separator + text
        separator = ""
        if markup.utf8.count > Limit.textBytes { failure = Limit.textTooLong }
        // Only a negative number stops every one of md4c's loops.
        return failure == nil ? 0 : -1
    }
}

extension String {
    fileprivate var isTableRow: Bool { trimmed.hasPrefix("|") }

    /// The row under a table's header, as in `|---|:-:|`.
    fileprivate var isTableRule: Bool { allSatisfy("|-: ".contains) && contains("|") && contains("-") }

    /// GitHub takes one dash for a column, but md4c 0.4 wants three.
    fileprivate var withLongTableRules: String {
        guard utf8.contains(UInt8(ascii: "|")) else { return self }
        let lines = split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init)
        return lines.map { $0.isTableRule ? $0.replacing("-", with: "---") : $0 }.joined(separator: "\n")
    }

    fileprivate var isListItem: Bool {
        let marker = drop(while: \.isWhitespace).prefix { !$0.isWhitespace }
        let isNumber = marker.count > 1 && marker.dropLast().allSatisfy(\.isNumber) && ".)".contains(marker.suffix(1))
        return isNumber || ["-", "*", "+"].contains(marker)
    }
}
