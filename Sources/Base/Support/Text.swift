extension StringProtocol {
    /// Without white space at either end.
    package var trimmed: String {
        if let first = utf8.first, let last = unicodeScalars.last?.value, (33..<127).contains(first),
            (33..<127).contains(last)
        {
            return String(self)
        }
        var scalars = Substring(self).unicodeScalars.drop { $0.properties.isWhitespace }
        while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
        return String(scalars)
    }
}

extension String {
    /// In lower case without spaces, hyphens and underscores: how keys and names are compared.
    package var folded: String {
        String(decoding: lowercased().utf8.filter { $0 != 32 && $0 != 45 && $0 != 95 }, as: UTF8.self)
    }

    /// In quotes for a message: short, and with nothing a terminal would act on.
    package var quoted: String {
        let shown = String(String.UnicodeScalarView(unicodeScalars.prefix(60)))
        return "\"" + shown.printable + (shown.utf8.count < utf8.count ? "…\"" : "\"")
    }

    package var printable: String {
        String(String.UnicodeScalarView(unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
    }

    /// Safe as text and as an attribute value in HTML, XML and card markup.
    package var markupEscaped: String {
        var escaped: [UInt8] = []
        for byte in utf8 {
            switch byte {
            case 38: escaped += "&amp;".utf8
            case 60: escaped += "&lt;".utf8
            case 62: escaped += "&gt;".utf8
            case 34: escaped += "&quot;".utf8
            case 39: escaped += "&#39;".utf8
            default: escaped.append(byte)
            }
        }
        return String(decoding: escaped, as: UTF8.self)
    }

    /// A path as part of a URL.
    package var percentEncoded: String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = byte < 128 && (character.isLetter || character.isNumber || "-._~/".contains(character))
            return isPlain ? String(character) : "%" + String(byte, radix: 16, uppercase: true).padded(to: 2)
        }.joined()
    }

    package var percentDecoded: String {
        var (decoded, rest) = ([UInt8](), Array(utf8)[...])
        while let byte = rest.popFirst() {
            let digits = String(decoding: rest.prefix(2), as: UTF8.self)
            let value = byte == 37 && digits.count == 2 ? UInt8(digits, radix: 16) : nil
            decoded.append(value ?? byte)
            if value != nil { rest.removeFirst(2) }
        }
        return String(decoding: decoded, as: UTF8.self)
    }

    package func padded(to width: Int, with filler: Character = "0") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }

    /// Sorts `card2` before `card10`, letter case aside.
    var naturalKey: [UInt8] {
        var (key, rest) = ([UInt8](), Array(lowercased().utf8)[...])
        while let byte = rest.first {
            let digits = rest.prefix { (48...57).contains($0) }
            let number = digits.drop { $0 == 48 }
            key += digits.isEmpty ? [byte] : [48, UInt8(clamping: number.count)] + number
            rest.removeFirst(Swift.max(1, digits.count))
        }
        return key + [0] + utf8
    }

    /// The candidate that this is most likely a slip for.
    package func nearest(in candidates: [String]) -> String? {
        let typed = Array(lowercased().utf8.prefix(200))
        let scored = candidates.map { (name: $0, slips: editDistance(typed, Array($0.lowercased().utf8.prefix(200)))) }
        return scored.min { $0.slips < $1.slips }.flatMap {
            $0.slips <= Swift.max(1, (typed.count + 1) / 3) ? $0.name : nil
        }
    }

    /// "did you mean …?", or else the whole list.
    package func suggestion(from candidates: [String]) -> String {
        if let near = nearest(in: candidates) { return "did you mean \(near.quoted)?" }
        return "use one of: " + candidates.prefix(40).joined(separator: ", ")
    }
}

/// Insertions, deletions, changes and swaps of neighbours, each counting one.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var (beforeLast, last) = ([Int](), Array(0...b.count))
    for i in a.indices {
        var row = [i + 1]
        for j in b.indices {
            var best = min(last[j + 1] + 1, row[j] + 1, last[j] + (a[i] == b[j] ? 0 : 1))
            if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { best = min(best, beforeLast[j - 1] + 1) }
            row.append(best)
        }
        (beforeLast, last) = (last, row)
    }
    return last[b.count]
}
