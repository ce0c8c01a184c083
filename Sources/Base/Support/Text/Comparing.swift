internal import CardPressCUnicode

extension Substring {
    /// Without white space at either end.
    package var trimmed: String { String(self).trimmed }
}

extension String {
    /// Without white space at either end.
    package var trimmed: String {
        // Nearly every key and value is bare already, and looking at two bytes is enough to see that.
        if isEmpty || (utf8.first?.isASCIIGraphic == true && utf8.last?.isASCIIGraphic == true) { return self }

        var scalars = unicodeScalars.drop { $0.properties.isWhitespace }
        while scalars.last?.properties.isWhitespace == true {
            scalars.removeLast()
        }
        return String(scalars)
    }

    /// Trimmed, and with one space for each run of white space: how the name of a column is read.
    package var singleSpaced: String {
        utf8.allSatisfy(\.isASCIIGraphic) ? self : split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    /// In lower case without spaces, hyphens and underscores: how keys and names are compared.
    package var folded: String {
        let kept = lowercased().utf8.filter { $0 != .space && $0 != .hyphen && $0 != .underscore }
        return String(decoding: kept, as: UTF8.self)
    }

    /// Bytes that sort as people expect of the text. A number is written as its length and then its digits.
    fileprivate var naturalKey: [UInt8] {
        var key: [UInt8] = []
        var rest = Array(lowercased().utf8)[...]
        while let byte = rest.first {
            let digits = rest.prefix(while: \.isASCIIDigit)
            if digits.isEmpty {
                key.append(byte)
                rest.removeFirst()
            } else {
                let number = digits.drop { $0 == .digitZero }
                key += [.digitZero, UInt8(clamping: number.count)] + number
                rest.removeFirst(digits.count)
            }
        }
        // The text itself settles the order of `a1` and `A01`.
        return key + [0] + utf8
    }
}

extension [String] {
    /// With `card2` before `card10`, letter case aside.
    func sortedNaturally() -> [String] {
        map { (key: $0.naturalKey, name: $0) }
            .sorted { $0.key.lexicographicallyPrecedes($1.key) }
            .map(\.name)
    }
}

/// Finding things by the names that users give them, letter case aside.
extension BidirectionalCollection {
    /// The elements whose names come closest. The very same spelling wins over another letter case, and that wins over
    /// other letters that fold alike, so `maße` finds `Maße` beside `Masse`.
    @inlinable package func all(named name: String, by nameOf: (Element) -> String) -> [Element] {
        let matches = filter { nameOf($0).equalsIgnoringCase(name) }
        guard matches.count > 1 else { return matches }

        let sameSpelling = matches.filter { nameOf($0) == name }
        guard sameSpelling.isEmpty else { return sameSpelling }
        let sameLetters = matches.filter { nameOf($0).lowercased() == name.lowercased() }
        return sameLetters.isEmpty ? matches : sameLetters
    }

    /// The last of `all(named:by:)`, without making a list in the usual case.
    @inlinable package func last(named name: String, by nameOf: (Element) -> String) -> Element? {
        if let sameSpelling = last(where: { nameOf($0) == name }) { return sameSpelling }
        guard let index = lastIndex(where: { nameOf($0).equalsIgnoringCase(name) }) else { return nil }
        let hasRival = self[..<index].contains { nameOf($0).equalsIgnoringCase(name) }
        return hasRival ? all(named: name, by: nameOf).last : self[index]
    }
}

extension RandomAccessCollection where Index == Int {
    /// The first index whose element passes a test that all later ones pass too, or else the end. It is a binary
    /// search, which the standard library lacks.
    @inlinable package func partitioningIndex(where passes: (Element) -> Bool) -> Int {
        var range = startIndex..<endIndex
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = passes(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}

/// Letter case by Unicode's rules, through ICU.
extension String {
    /// The bit by which an ASCII letter's two cases differ.
    private static let caseBit: UInt8 = 0x20

    /// The form in which names are compared, letter case aside. Two names that match have the very same bytes in it,
    /// however their accents were stored (the canonical caseless match of the Unicode Standard, section 3.13).
    package var caseFolded: String {
        isASCII ? lowercased() : mapped(ICU_NFD).mapped(ICU_FOLD).mapped(ICU_NFC)
    }

    /// Whether the two are equal once `caseFolded`. Only what is not ASCII costs a call to ICU.
    @usableFromInline package func equalsIgnoringCase(_ other: String) -> Bool {
        var otherBytes = other.utf8.makeIterator()
        for byte in utf8 {
            guard let otherByte = otherBytes.next() else { return false }
            guard UTF8.isASCII(byte), UTF8.isASCII(otherByte) else { return isCaselessMatch(of: other) }
            guard byte == otherByte || (byte.isASCIILetter && byte ^ Self.caseBit == otherByte) else { return false }
        }
        return otherBytes.next() == nil
    }

    /// `language` is a BCP 47 tag: in Turkish, `i` becomes `İ`.
    package func uppercased(language: String?) -> String {
        mapped(ICU_UPPER, language: language ?? "")
    }

    /// `language` is a BCP 47 tag: in Turkish, `I` becomes `ı`.
    package func lowercased(language: String?) -> String {
        mapped(ICU_LOWER, language: language ?? "")
    }

    /// Whether a BCP 47 tag starts with the code of a language. Any three letters may be one, and `x` starts a private tag.
    package var isLanguageTag: Bool {
        let code = prefix { $0 != "-" && $0 != "_" }.lowercased()
        guard code.utf8.allSatisfy(\.isASCIILetter) else { return false }
        return code.count == 2 ? icu_knows_language(code) : code.count == 3 || code == "x"
    }

    package var isASCII: Bool { utf8.allSatisfy(UTF8.isASCII) }

    private func isCaselessMatch(of other: String) -> Bool {
        guard Swift.max(utf8.count, other.utf8.count) <= ICU_LONGEST_MATCHED else {
            return caseFolded == other.caseFolded
        }
        var first = self
        var second = other
        return first.withUTF8 { first in
            second.withUTF8 { second in
                icu_is_caseless_match(first.baseAddress, Int32(first.count), second.baseAddress, Int32(second.count))
            }
        }
    }

    /// A text that ICU cannot take is left as it is.
    private func mapped(_ mapping: icu_mapping, language: String = "") -> String {
        let units = Array(utf16)
        guard !units.isEmpty, let count = Int32(exactly: units.count) else { return self }

        let length = icu_map_text(mapping, language, units, count, nil, 0)
        guard length > 0 else { return self }
        var result = [UTF16.CodeUnit](repeating: 0, count: Int(length))
        guard icu_map_text(mapping, language, units, count, &result, length) == length else { return self }
        return String(decoding: result, as: UTF16.self)
    }
}
