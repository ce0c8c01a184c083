internal import CardPressCUnicode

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
