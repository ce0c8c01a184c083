extension Int {
    /// The nearest integer within `range`; never traps, whatever the value.
    package init(_ value: Double, within range: ClosedRange<Int>) {
        self = Int(value.clamped(Double(range.lowerBound), Double(range.upperBound)).rounded())
    }

    /// With commas between thousands.
    package var grouped: String {
        guard self >= 1000 else { return String(self) }
        return (self / 1000).grouped + "," + String(self % 1000).padded(to: 3)
    }

    /// As in "1 card" and "1,200 cards".
    package func counted(_ noun: String) -> String {
        self == 1 ? "1 \(noun)" : "\(grouped) \(noun)s"
    }
}

extension Double {
    /// Anything smaller fits an `Int`.
    private static let wholeNumberLimit = 1e18

    /// A number as people type it: digits with an optional sign, point and exponent, and finite.
    package init?(decimal text: String) {
        // Most numbers on a card are small and whole, and those are many times quicker to read as such.
        if let whole = Int32(text), whole != 0 || text.utf8.first != .hyphen {
            self = Double(whole)
            return
        }
        let isPlain = text.utf8.allSatisfy { $0.isASCIIDigit || "+-.eE".utf8.contains($0) }
        guard isPlain, let value = Double(text), value.isFinite else { return nil }
        self = value
    }

    /// Not-a-number becomes `low`.
    @inlinable package func clamped(_ low: Double, _ high: Double) -> Double {
        self >= low ? Swift.min(self, high) : low
    }

    @inlinable package func clamped(to range: ClosedRange<Double>) -> Double {
        clamped(range.lowerBound, range.upperBound)
    }

    /// The shortest text that reads back as this number, with no `.0`.
    package var plain: String {
        self == rounded() && magnitude < Self.wholeNumberLimit ? String(Int(self)) : description
    }

    /// With exactly that many decimals and no exponent.
    package func fixed(_ places: Int) -> String {
        let scaled = (0..<places).reduce(magnitude) { value, _ in value * 10 }.rounded()
        guard scaled < Self.wholeNumberLimit else { return description }

        let digits = String(Int(scaled)).padded(to: places + 1)
        let sign = self < 0 && scaled > 0 ? "-" : ""
        let decimals = places > 0 ? "." + digits.suffix(places) : ""
        return "\(sign)\(digits.dropLast(places))\(decimals)"
    }

    /// With at most that many decimals.
    package func short(_ places: Int) -> String {
        var text = fixed(places)
        guard places > 0, !text.contains("e") else { return text }
        while text.last == "0" {
            text.removeLast()
        }
        return text.last == "." ? String(text.dropLast()) : text
    }
}

extension ArraySlice<UInt8> {
    /// The bytes of the number at the start, as CSS and SVG write one. A sign or a second point starts the next, so
    /// `1-2.5.5` is three. They are no number if they have no digit.
    package var leadingNumber: ArraySlice<UInt8> {
        func unsigned(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
            text.first == .plus || text.first == .hyphen ? text.dropFirst() : text
        }
        var rest = unsigned(self).drop(while: \.isASCIIDigit)
        if rest.first == .period { rest = rest.dropFirst().drop(while: \.isASCIIDigit) }
        let exponent = unsigned(rest.dropFirst())
        let hasExponent = rest.first.map("eE".utf8.contains) == true && exponent.first?.isASCIIDigit == true
        return self[..<(hasExponent ? exponent.drop(while: \.isASCIIDigit) : rest).startIndex]
    }
}

extension String {
    /// What spreadsheets write for a ticked and an empty box in other languages. Only capitals count, since many of
    /// these are everyday words.
    private static let truthWords: Set<String> = [
        "WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR", "SANT", "SAND", "SANN", "TOSI", "PRAWDA", "PRAVDA",
        "IGAZ", "DOĞRU", "ADEVĂRAT", "CERT", "TÕENE", "ИСТИНА", "ІСТИНА", "ΑΛΗΘΕΣ",
    ]
    private static let falsehoodWords: Set<String> = [
        "FALSCH", "FAUX", "FALSO", "ONWAAR", "FALSKT", "FALSK", "USANN", "EPÄTOSI", "FAŁSZ", "NEPRAVDA", "HAMIS",
        "YANLIŞ", "FALS", "VÄÄR", "ЛОЖЬ", "ХИБНІСТЬ", "ΨΕΥΔΕΣ",
    ]

    /// Nil unless it is `true` or `false` in any letter case, or a spreadsheet's word for one of them.
    package var truthValue: Bool? {
        let word = trimmed
        if word.equalsIgnoringCase("true") || Self.truthWords.contains(word) { return true }
        return word.equalsIgnoringCase("false") || Self.falsehoodWords.contains(word) ? false : nil
    }
}
