extension String {
    /// In Unicode scalars.
    private static let longestQuotation = 60

    /// In quotes for a message: short, and with nothing a terminal would act on.
    package var quoted: String {
        let shown = String(String.UnicodeScalarView(unicodeScalars.prefix(Self.longestQuotation)))
        let ellipsis = shown.utf8.count < utf8.count ? "…" : ""
        return "\"\(shown.printable)\(ellipsis)\""
    }

    /// On one line, and with nothing a terminal would act on. A control code is shown as JSON writes it, `\u001b`.
    package var printable: String {
        if utf8.allSatisfy({ $0.isASCIIGraphic || $0 == .space }) { return self }
        return unicodeScalars.map(\.printable).joined()
    }

    /// Safe as text and as an attribute value in HTML, XML and card markup.
    package var markupEscaped: String {
        var escaped: [UInt8] = []
        for byte in utf8 {
            switch byte {
            case .ampersand: escaped += "&amp;".utf8
            case .lessThan: escaped += "&lt;".utf8
            case .greaterThan: escaped += "&gt;".utf8
            case .quote: escaped += "&quot;".utf8
            case .apostrophe: escaped += "&#39;".utf8
            default: escaped.append(byte)
            }
        }
        return String(decoding: escaped, as: UTF8.self)
    }

    /// With `filler` in front, as far as needed to reach `width`.
    package func padded(to width: Int, with filler: Character = "0") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }
}

extension [String] {
    /// As in `a, b, c and 37 more`.
    package var abridged: String { abridged(to: 3) }

    package func abridged(to most: Int) -> String {
        let listed = prefix(most).joined(separator: ", ")
        return count > most ? "\(listed) and \((count - most).grouped) more" : listed
    }
}

extension Unicode.Scalar {
    /// These turn round the text that follows them, and so can make a line read as another.
    private static let directionOverrides: [ClosedRange<UInt32>] = [0x202A...0x202E, 0x2066...0x2069]

    /// Those of C0 and C1, and delete.
    @inlinable package var isControlCode: Bool { value < 0x20 || (0x7F...0x9F).contains(value) }

    /// As in `\u001b`. The character must lie in the Basic Multilingual Plane.
    package var jsonEscape: String { #"\u"# + String(value, radix: 16).padded(to: 4) }

    fileprivate var printable: String {
        if self == "\n" || self == "\r" || self == "\t" { return " " }
        let isHarmful = isControlCode || Self.directionOverrides.contains { $0.contains(value) }
        return isHarmful ? jsonEscape : String(self)
    }
}

extension String {
    /// Comparing costs the product of two lengths, so only this many bytes of each count.
    private static let longestCompared = 200
    private static let mostListed = 80

    /// The candidate that this is most likely a slip for: one letter in three may be wrong.
    package func nearest(in candidates: [String]) -> String? {
        let typed = comparedBytes
        let scored = candidates.map { (name: $0, slips: editDistance(typed, $0.comparedBytes)) }
        guard let best = scored.min(by: { $0.slips < $1.slips }) else { return nil }
        return best.slips <= Swift.max(1, (typed.count + 1) / 3) ? best.name : nil
    }

    /// "did you mean …?", or else the whole list.
    package func suggestion(from candidates: [String]) -> String {
        if let likely = nearest(in: candidates) { return "did you mean \(likely.quoted)?" }
        return "use one of: " + candidates.abridged(to: Self.mostListed)
    }

    /// "did you mean …? " to start a hint with, or else nothing.
    package func guess(among candidates: [String]) -> String {
        nearest(in: candidates).map { "did you mean \($0.quoted)? " } ?? ""
    }

    private var comparedBytes: [UInt8] {
        Array(lowercased().utf8.prefix(Self.longestCompared))
    }
}

/// The optimal string alignment distance: insertions, deletions, changes and swaps of neighbours each count one.
private func editDistance(_ source: [UInt8], _ target: [UInt8]) -> Int {
    var rowBeforeLast: [Int] = []
    var lastRow = Array(0...target.count)
    for i in source.indices {
        var row = [i + 1]
        for j in target.indices {
            let deletion = lastRow[j + 1] + 1
            let insertion = row[j] + 1
            let change = lastRow[j] + (source[i] == target[j] ? 0 : 1)
            let isSwap = i > 0 && j > 0 && source[i] == target[j - 1] && source[i - 1] == target[j]
            let swap = isSwap ? rowBeforeLast[j - 1] + 1 : .max
            row.append(min(deletion, insertion, change, swap))
        }
        rowBeforeLast = lastRow
        lastRow = row
    }
    return lastRow[target.count]
}
