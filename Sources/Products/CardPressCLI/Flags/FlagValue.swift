import CardPress

/// What follows a flag, as the help and the completions show it.
enum ValueForm: Sendable {
    case nothing
    /// Any text, which the help calls by this name.
    case named(String)
    /// One of a few words.
    case oneOf([String])

    var placeholder: String? {
        switch self {
        case .nothing: nil
        case .named(let name): name
        case .oneOf(let words): words.joined(separator: "|")
        }
    }
}

/// A kind of value that flags take. What it lets through, the library's options may still refuse.
struct FlagValue<Value: Sendable>: Sendable {
    let form: ValueForm
    /// What would be right in place of a wrong text.
    var hint: @Sendable (String) -> String
    /// Nil for a wrong text.
    let parse: @Sendable (String) -> Value?
    /// Adds a later value to an earlier one. Without it, the flag cannot be repeated.
    var merge: (@Sendable (Value, Value) -> Value)?

    func map<Other>(_ transform: @escaping @Sendable (Value) -> Other) -> FlagValue<Other> {
        FlagValue<Other>(form: form, hint: hint, parse: { parse($0).map(transform) })
    }
}

extension FlagValue {
    fileprivate init(_ form: ValueForm, hint: String = "", parse: @escaping @Sendable (String) -> Value?) {
        self.init(form: form, hint: { _ in hint }, parse: parse)
    }

    /// The word may be in any letter case.
    fileprivate init(oneOf words: [String], parse: @escaping @Sendable (_ lowercased: String) -> Value?) {
        self.init(.oneOf(words), hint: "use one of: " + words.joined(separator: ", ")) { parse($0.lowercased()) }
    }

    fileprivate func repeatable(_ merge: @escaping @Sendable (Value, Value) -> Value) -> Self {
        Self(form: form, hint: hint, parse: parse, merge: merge)
    }

    /// A list with an item for each time that the flag is given.
    static func each<Item>(_ item: FlagValue<Item>) -> Self where Value == [Item] {
        item.map { [$0] }.repeatable { $0 + $1 }
    }
}

extension FlagValue<Bool> {
    static var on: Self { Self(.nothing) { _ in true } }
    static var off: Self { Self(.nothing) { _ in false } }
}

extension FlagValue<String> {
    static func text(_ name: String, hint: String = "") -> Self { Self(.named(name), hint: hint) { $0 } }

    static var folder: Self { Self(.named("DIR"), hint: "name a folder that exists") { isFolder($0) ? $0 : nil } }
}

extension FlagValue where Value: FixedWidthInteger {
    static func number(_ range: ClosedRange<Value>, named name: String = "N") -> Self {
        Self(.named(name), hint: "give a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
            Value(text).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension FlagValue where Value: RawRepresentable<String> & CaseIterable {
    static var choice: Self { Self(oneOf: Value.allCases.map(\.rawValue)) { Value(rawValue: $0) } }
}

/// What `--format` takes. A file's extension is read by the same words.
enum ImageFormat: String, CaseIterable {
    case png
    case jpeg
    case webp

    init?(rawValue word: String) {
        guard let format = Self.allCases.first(where: { $0.rawValue == (word == "jpg" ? "jpeg" : word) }) else {
            return nil
        }
        self = format
    }
}

// Choosing and reading cards.

extension FlagValue<[Side]> {
    static var sides: Self {
        Self(oneOf: ["front", "back", "both"]) { $0 == "both" ? Side.allCases : Side(rawValue: $0).map { [$0] } }
    }
}

extension FlagValue<(index: Int, count: Int)> {
    static var shard: Self {
        Self(.named("K/N"), hint: "write K/N with K from 1 to N, such as 2/8") { text in
            let numbers = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
            guard numbers.count == 2, let index = numbers[0], let count = numbers[1] else { return nil }
            return (index, count)
        }
    }
}

extension FlagValue<Deck.Options> {
    static var field: Self {
        let one = Self(.named("NAME=VALUE"), hint: "write a name and its value, such as edition=print") { text in
            let parts = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            guard parts.count == 2, !parts[0].allSatisfy(\.isWhitespace) else { return nil }
            var options = Deck.Options()
            options.fields[String(parts[0])] = String(parts[1])
            return options
        }
        return one.repeatable { earlier, later in
            later.fields.reduce(into: earlier) { $0.setField($1.key, to: $1.value) }
        }
    }
}

// Drawing.

extension FlagValue<PictureSize> {
    static var scale: Self {
        Self(.named("X"), hint: "give a number above 0") { decimal($0).flatMap { $0 > 0 ? .scale($0) : nil } }
    }

    static var width: Self { FlagValue<Int>.number(PictureSize.widths, named: "PX").map { .width($0) } }
}

extension FlagValue<PictureRotation> {
    static var rotation: Self {
        let turns = PictureRotation.allCases.dropFirst().map { String($0.rawValue) }
        return Self(.oneOf(turns), hint: "use 90, 180 or 270") { Int($0).flatMap(PictureRotation.init) }
    }
}

extension FlagValue<Length> {
    /// It is not negative. `example` ends the hint.
    static func length(_ example: String) -> Self {
        Self(.named("LENGTH"), hint: "give a length \(example)") {
            signedLength($0).flatMap { $0.value >= 0 ? $0 : nil }
        }
    }
}

extension FlagValue<Set<DiagnosticCode>> {
    static var allowableCode: Self {
        let codes = DiagnosticCode.allowable
        let one = Self(.named("CODE"), hint: "use one of: " + codes.map(\.rawValue).joined(separator: ", ")) { word in
            codes.first { $0.rawValue == word.lowercased() }.map { [$0] }
        }
        return one.repeatable { $0.union($1) }
    }
}

// Printing.

extension FlagValue<PrintOptions.Paper> {
    static var paper: Self {
        Self(.named("SIZE"), hint: "use a4, letter, card or a size such as 210x297mm, up to 200in a side") { text in
            let named: [String: Value] = [
                "a3": .a3, "a4": .a4, "a5": .a5, "letter": .letter, "legal": .legal, "tabloid": .tabloid, "card": .card,
            ]
            return named[text.lowercased()] ?? (try? .size(CardSize(text: text)))
        }
    }
}

extension FlagValue<CardSize> {
    static var cardSize: Self {
        Self(.named("SIZE"), hint: "use a preset such as poker, or a size such as 63x88mm") { try? CardSize(text: $0) }
    }
}

extension FlagValue<Pair> {
    static var offset: Self {
        Self(.named("X,Y"), hint: "give two lengths with units, such as 1mm,-0.5mm") { text in
            let lengths = text.split(separator: ",").map { signedLength(String($0)) }
            guard lengths.count == 2, let x = lengths[0], let y = lengths[1] else { return nil }
            return Pair(x, y)
        }
    }
}

// Comparing.

extension Tolerance {
    /// The two ways to say how many pixels may differ, of which one flag sets either.
    var limit: (pixels: Int, percent: Double) {
        get { (maxPixels, maxPercent) }
        set { (maxPixels, maxPercent) = newValue }
    }
}

extension FlagValue<(pixels: Int, percent: Double)> {
    static var differenceLimit: Self {
        let pixels = FlagValue<Int>.number(0...Bitmap.mostPixels)
        return Self(
            form: pixels.form,
            hint: { $0.last == "%" ? "give 0% to 100%" : pixels.hint($0) },
            parse: { text in
                guard text.last == "%" else { return pixels.parse(text).map { ($0, 0) } }
                return decimal(String(text.dropLast())).flatMap { (0...100).contains($0) ? (0, $0) : nil }
            })
    }
}

extension FlagValue<SIMD4<Int>> {
    static var area: Self {
        Self(.named("X,Y,W,H"), hint: "give four whole numbers, such as 0,0,200,50") { text in
            let parts = text.split(separator: ",", omittingEmptySubsequences: false)
            let numbers = parts.compactMap { Int($0.split(whereSeparator: \.isWhitespace).joined(separator: " ")) }
            let isArea = parts.count == Value.scalarCount && numbers.count(where: { $0 >= 0 }) == parts.count
            return isArea ? SIMD4(numbers) : nil
        }
    }
}

/// A finite number as people type it. `Double` alone would also take `0x10` and `inf`.
private func decimal(_ text: String) -> Double? {
    Double(text).flatMap { $0.isFinite && !text.lowercased().contains("x") ? $0 : nil }
}

private func signedLength(_ text: String) -> Length? {
    (try? Length(text: text)).flatMap { $0.isAuto ? nil : $0 }
}
