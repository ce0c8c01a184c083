import CardPressSupport
import CardPressTextFormats

/// The markup that takes the place of a phrase in texts. A string literal is such markup, and `nil` switches off the
/// keyword that a group, the card or an included file has for that phrase.
public struct Keyword: Sendable, Equatable, ExpressibleByStringLiteral, ExpressibleByNilLiteral {
    /// In it, `{n}` is the number that the phrase's `{n}` stood for.
    public var markup: String?
    /// Where the paths in the markup start, from the card's folder.
    package var folder: String = Origin.noFolder

    /// That markup.
    public init(_ markup: String?) { self.markup = markup }
    /// That markup.
    public init(stringLiteral markup: String) { self.markup = markup }
    /// None.
    public init(nilLiteral: ()) {}
}

extension ValueKind<[String: Keyword]> {
    private static let expected = "phrases with their markup"
    private static let hint = #"write {"Flying": "<b>Flying</b>"}"#

    private static let keyword = ValueKind<Keyword>(form: .words) { json, reader in
        var keyword = Keyword(json.isNull ? nil : try json.asText())
        keyword.folder = (json.standIn as? FilledText)?.folder ?? reader.folder(of: json)
        return keyword
    } write: { keyword, _ in
        JSON(keyword.markup.map { FilledText($0, folder: keyword.folder).value } ?? .null)
    }

    static let keywords: ValueKind = keyword.byName(expected, hint: hint).checked { keywords in
        guard keywords[""] == nil else { throw JSON(.object([])).mismatch(expected, hint) }
        return keywords
    }
}

/// A text's `keywords`, ready to be found in it: whole words, exact case, the longest first, in one pass.
package struct KeywordFinder: Sendable {
    struct Match {
        let range: Range<Int>
        let markup: String
        let folder: String
    }

    private struct Entry {
        /// The phrase, cut at each number.
        let parts: [[UInt8]]
        let markup: String
        let folder: String
    }

    private static let numberMark = "{n}"

    private let keywords: [String: Keyword]
    /// By their first byte, or under nil if they start with a number.
    private var entries: [UInt8?: [Entry]] = [:]

    package var isEmpty: Bool { entries.isEmpty }

    package init(_ keywords: [String: Keyword] = [:]) {
        self.keywords = keywords
        // Of two that match equally far, the one with fewer numbers wins. The order must not depend on hashing.
        for (phrase, keyword) in keywords.sorted(by: { $0.key < $1.key }) {
            guard let markup = keyword.markup else { continue }
            let entry = Entry(parts: Self.parts(of: Array(phrase.utf8)), markup: markup, folder: keyword.folder)
            entries[entry.parts.first?.first, default: []].append(entry)
        }
    }

    private static func parts(of phrase: [UInt8]) -> [[UInt8]] {
        // Splitting is slow, and every card does this for every phrase.
        guard phrase.contains(UInt8(ascii: "{")) else { return [phrase] }
        return phrase.split(separator: numberMark.utf8, omittingEmptySubsequences: false).map(Array.init)
    }

    /// With these in the place of any for the same phrases.
    package func merging(_ stronger: [String: Keyword]) -> KeywordFinder {
        stronger.isEmpty ? self : KeywordFinder(keywords.merging(stronger) { $1 })
    }

    /// Those within `range`. The bytes around it tell whether a word goes on. None starts or ends inside an icon's token.
    func matches(in range: Range<Int>, of bytes: [UInt8], icons: IconTokens) -> [Match] {
        func isBoundary(_ index: Int) -> Bool {
            guard index > 0, index < bytes.count else { return true }
            return !bytes[index].isUTF8Continuation && !bytes.isInWord(at: index)
                && !icons.covers(index - 1..<index + 1, of: bytes)
        }

        var matches: [Match] = []
        var start = range.lowerBound
        while start < range.upperBound {
            let candidates = [entries[bytes[start]], bytes[start].isASCIIDigit ? entries[nil] : nil].compactMap(\.self)
            let found = (candidates.isEmpty || !isBoundary(start) ? [] : candidates).joined().compactMap { entry in
                Self.end(of: entry, in: bytes[start..<range.upperBound]).map {
                    (entry: entry, end: $0.end, numbers: $0.numbers)
                }
            }
            let longest = found.filter { isBoundary($0.end) }.min {
                ($1.end, $0.numbers.count) < ($0.end, $1.numbers.count)
            }
            guard let longest else {
                start += 1
                continue
            }

            let markup = Self.filling(longest.entry.markup, with: longest.numbers)
            matches.append(Match(range: start..<longest.end, markup: markup, folder: longest.entry.folder))
            start = longest.end
        }
        return matches
    }

    /// Nil unless the text starts with its phrase.
    private static func end(of entry: Entry, in text: ArraySlice<UInt8>) -> (end: Int, numbers: [String])? {
        var rest = text
        var numbers: [String] = []
        for (index, part) in entry.parts.enumerated() {
            if index > 0 {
                let number = rest.leadingNumber
                guard !number.isEmpty else { return nil }
                numbers.append(String(decoding: number, as: UTF8.self))
                rest = rest.dropFirst(number.count)
            }
            guard let after = rest.dropping(part) else { return nil }
            rest = after
        }
        return (rest.startIndex, numbers)
    }

    /// Each mark takes the next number, and the last one serves any that are left.
    private static func filling(_ markup: String, with numbers: [String]) -> String {
        guard !numbers.isEmpty else { return markup }
        let parts = markup.split(separator: numberMark, omittingEmptySubsequences: false)
        return parts.enumerated().map { $0 == 0 ? String($1) : numbers[min($0, numbers.count) - 1] + $1 }.joined()
    }
}

extension ArraySlice<UInt8> {
    /// What a spreadsheet may make of a space or an apostrophe as it is typed.
    private static let lookAlikes: [UInt8: [UInt8]] = [
        .space: Array("\u{A0}".utf8), UInt8(ascii: "'"): Array("’".utf8),
    ]

    /// What follows those words. Nil unless it starts with them.
    fileprivate func dropping(_ words: [UInt8]) -> Self? {
        var rest = self
        for byte in words {
            if rest.first == byte {
                rest.removeFirst()
            } else if let other = Self.lookAlikes[byte], rest.starts(with: other) {
                rest.removeFirst(other.count)
            } else {
                return nil
            }
        }
        return rest
    }

    /// Digits, with any points or commas between them.
    fileprivate var leadingNumber: Self {
        var end = prefix(while: \.isASCIIDigit).endIndex
        while end > startIndex, end + 1 < endIndex, self[end] == .period || self[end] == .comma,
            self[end + 1].isASCIIDigit
        {
            end = self[(end + 1)...].prefix(while: \.isASCIIDigit).endIndex
        }
        return self[..<end]
    }
}

extension [UInt8] {
    /// Whether the characters on both sides of an index belong to one word.
    fileprivate func isInWord(at index: Int) -> Bool {
        let longestCharacter = 4
        let before = String(decoding: self[..<index].suffix(longestCharacter), as: UTF8.self).unicodeScalars.last
        let after = String(decoding: self[index...].prefix(longestCharacter), as: UTF8.self).unicodeScalars.first
        guard let before, let after else { return false }
        return after.properties.isGraphemeExtend || (before.isWordPart && after.isWordPart)
    }
}

extension Unicode.Scalar {
    /// Where no spaces part the words, any letter may start one.
    fileprivate var isWordPart: Bool {
        let thaiAndLao: ClosedRange<UInt32> = 0x0E00...0x0EFF
        let kana: ClosedRange<UInt32> = 0x3040...0x30FF
        guard !properties.isIdeographic, !thaiAndLao.contains(value), !kana.contains(value) else { return false }
        return properties.isAlphabetic || properties.isGraphemeExtend || properties.numericType == .decimal
    }
}

/// The words of a text with their entities decoded and their tags taken out, in which keywords are looked for.
struct MarkupWords {
    private(set) var bytes: [UInt8] = []
    /// In order, each tag and each stretch of words between two.
    private(set) var parts: [(range: Range<Int>, tag: MarkupToken.Tag?)] = []
    /// Where the words of each of the template's fields lie.
    private var fields: [(range: Range<Int>, number: Int)] = []

    init(_ source: MarkupSource, hasTags: Bool, icons: IconTokens) {
        for (range, tag) in hasTags ? MarkupToken.parts(of: source.bytes, icons: icons) : [(source.bytes.indices, nil)]
        {
            let start = bytes.count
            if let tag {
                // A word goes on across `<b>`, but not across the end of a line or a picture.
                let name = TagName(rawValue: tag.name)
                if name?.isBlock ?? true || name == .lineBreak || name == .image { bytes.append(.space) }
            }
            for piece in tag == nil ? source.pieces(of: range) : [] {
                let words = hasTags ? Array(Entities.decode(piece.bytes).utf8) : Array(piece.bytes)
                if let number = piece.field { fields.append((bytes.count..<bytes.count + words.count, number)) }
                bytes += words
            }
            parts.append((start..<bytes.count, tag))
        }
    }

    /// Some of the bytes, split where a field starts or ends. None is empty.
    func pieces(of range: Range<Int>) -> [MarkupSource.Piece] {
        var pieces: [MarkupSource.Piece] = []
        var start = range.lowerBound
        for (whole, number) in fields where whole.overlaps(range) {
            let field = whole.clamped(to: range)
            pieces.append(MarkupSource.Piece(bytes: bytes[start..<field.lowerBound], field: nil))
            pieces.append(MarkupSource.Piece(bytes: bytes[field], field: number))
            start = field.upperBound
        }
        pieces.append(MarkupSource.Piece(bytes: bytes[start..<range.upperBound], field: nil))
        return pieces.filter { !$0.bytes.isEmpty }
    }
}
