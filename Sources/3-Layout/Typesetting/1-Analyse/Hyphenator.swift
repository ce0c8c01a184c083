internal import CardPressCFonts
internal import CardPressCHyphen
internal import CardPressCUnicode
import CardPressSupport

/// Finds where words may be broken, by one language's patterns and through libhyphen. Threads share it, since the
/// patterns are only read.
package final class Hyphenator: @unchecked Sendable {
    private static let folder = "/usr/share/hyphen"
    /// These languages never break a word with a hyphen.
    private static let unhyphenated: Set<String> = ["ar", "fa", "he", "ja", "ko", "th", "ur", "vi", "zh"]
    private static let wordLengths = 5...100
    /// What libhyphen needs after a word's marks.
    private static let spareMarks = 5

    private static let english: Hyphenator? = {
        let file = cp_english_patterns()
        return Hyphenator(Array(UnsafeBufferPointer(start: file.bytes, count: file.count)), installedAs: nil)
    }()
    private static let installed = Cache<Hyphenator>(entries: 16)

    /// The name of its file. Nil for the patterns that are bundled.
    package let installedName: String?
    private let patterns: UnsafeMutablePointer<HyphenDict>

    private init?(_ file: [UInt8], installedAs name: String?) {
        let text = Self.inUTF8(file)
        guard let patterns = hyphen_load(text, text.count) else { return nil }
        self.patterns = patterns
        installedName = name
    }

    deinit {
        hnj_hyphen_free(patterns)
    }

    /// English serves a text with no language. Nil for a language that has no use for one.
    package static func of(language tag: String) throws -> Hyphenator? {
        let subtags = tag.lowercased().split { !$0.isLetter }.map(String.init)
        guard let language = subtags.first, language != "en" else { return english }
        guard !unhyphenated.contains(language) else { return nil }

        return try installed.value(for: Digest(tag)) {
            let missing = Failure(
                .missingLibrary, "no hyphenation patterns for the language \(tag.quoted) are in \(folder)",
                hint: "install them; on Debian and Ubuntu, the package is hyphen-\(language)")
            guard let name = installedFile(for: language, region: subtags.dropFirst().last) else { throw missing }
            let bytes = try FileSource().openInput(FilePath.join(folder, name)).bytes()
            guard let hyphenator = Hyphenator(bytes, installedAs: name) else { throw missing }
            return hyphenator
        }
    }

    /// The indices of the code units that may start a line after a hyphen. A word that has a soft hyphen breaks only there.
    func breaks(in units: [UInt16]) -> [Int] {
        let words = units.split { !$0.isPartOfWord }
        return words.filter { Self.wordLengths.contains($0.count) && !$0.contains(.softHyphen) }.flatMap(
            breaks(inWord:))
    }

    private func breaks(inWord word: ArraySlice<UInt16>) -> [Int] {
        // Each unit stays one character, so that the marks can be counted off.
        let lowered = word.map { Unicode.Scalar($0)?.properties.lowercaseMapping.utf16.first ?? $0 }
        let text = String(decoding: lowered, as: UTF16.self)
        var marks = [CChar](repeating: 0, count: text.utf8.count + Self.spareMarks)
        hyphen_mark(patterns, text, Int32(text.utf8.count), &marks)
        return word.indices.dropFirst().filter { !marks[$0 - word.startIndex - 1].isMultiple(of: 2) }
    }

    private static func installedFile(for language: String, region: String?) -> String? {
        let names = ((try? Files.list(folder)) ?? []).sorted()
        let wanted = ["hyph_\(language)_\(region?.uppercased() ?? "").dic", "hyph_\(language).dic"]
        return wanted.first(where: names.contains) ?? names.first { $0.hasPrefix("hyph_\(language)_") }
    }

    /// The first line of a file of patterns names its encoding.
    private static func inUTF8(_ file: [UInt8]) -> [UInt8] {
        let name = file.prefix { $0 != .lineFeed }
        let rest = Array(file.dropFirst(name.count))
        var converted = Array("UTF-8".utf8)
        let append: icu_utf8_sink = { converted, piece, count, _ in
            converted?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: piece, count: count)
        }
        withUnsafeMutablePointer(to: &converted) {
            _ = icu_to_utf8(String(decoding: name, as: UTF8.self).trimmed, rest, rest.count, append, $0)
        }
        return converted
    }
}

extension UInt16 {
    fileprivate var isPartOfWord: Bool {
        guard let properties = Unicode.Scalar(self)?.properties else { return false }
        return properties.isAlphabetic || properties.isGraphemeExtend || self == .softHyphen
    }
}
