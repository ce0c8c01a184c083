import CardPressSupport
import CardPressTextFormats

/// A cell's text, in which some runs may be bold, raised and the like.
struct RichText: Equatable, Sendable {
    /// What a run can have that markup has too. The raw value is its tag there.
    enum Trait: String, CaseIterable {
        case bold = "b"
        case italic = "i"
        case underlined = "u"
        case struck = "s"
        case raised = "sup"
        case lowered = "sub"

        /// From an element within a font (section 18.4.7). Nil if it is another, or switches the trait off.
        init?(element: String, value: String?) {
            switch (element, value) {
            case (_, "0"), (_, "false"), (_, "none"): return nil
            case ("b", _): self = .bold
            case ("i", _): self = .italic
            case ("u", _): self = .underlined
            case ("strike", _): self = .struck
            case ("vertAlign", "superscript"): self = .raised
            case ("vertAlign", "subscript"): self = .lowered
            default: return nil
            }
        }
    }

    struct Run: Equatable, Sendable {
        var text: String
        /// Nil for a run in the cell's own font.
        var traits: Set<Trait>?
    }

    private static let raisedForms = forms("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ⁿ", of: "0123456789+-−=() n")
    private static let loweredForms = forms("₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", of: "0123456789+-−=() ")
    /// These read the same on the line, as in 1st, 2e and Mme.
    private static let raisedEndings: Set<String> = [
        "st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "es", "me", "lle", "o", "a", "os", "as", "tm",
    ]

    var runs: [Run]

    /// With no regard to their traits.
    var characters: String { runs.count == 1 ? runs[0].text : runs.map(\.text).joined() }

    /// The text itself may be markup, so it is not escaped.
    var markup: String {
        runs.reduce(into: "") { markup, run in
            let tags = Trait.allCases.filter { run.traits?.contains($0) == true }.map(\.rawValue)
            markup += tags.map { "<\($0)>" }.joined() + run.text + tags.reversed().map { "</\($0)>" }.joined()
        }
    }

    /// Raised and lowered digits become Unicode's, so that 10³ is not 103. The doubt is about a run that has no such
    /// form, and would mean something else on the line.
    var plain: (text: String, doubt: Failure?) {
        var doubt: Failure?
        let texts = runs.map { run in
            let isRaised = run.traits?.contains(.raised) == true
            guard isRaised || run.traits?.contains(.lowered) == true else { return run.text }

            let forms = run.text.compactMap { (isRaised ? Self.raisedForms : Self.loweredForms)[$0] }
            if forms.count == run.text.count { return String(forms) }
            let hasMeaning = run.text.contains { $0.isNumber || $0.isLetter }
            if isRaised, hasMeaning, !Self.raisedEndings.contains(run.text.trimmed.lowercased()) {
                doubt = Failure(
                    lack: .doubtfulData, "plain text cannot show its raised \(run.text.quoted)",
                    hint: "put the field in three braces")
            }
            return run.text
        }
        return (texts.joined(), doubt)
    }

    /// Without the padding at its ends, and with the cell's traits for the runs that have no font. Nil if no run
    /// stands out: a font that the whole cell has is there for the spreadsheet's looks.
    func styled(inCellWith cellTraits: Set<Trait>) -> RichText? {
        guard runs.contains(where: { $0.traits != nil }),
            let first = runs.firstIndex(where: { !$0.text.withoutPadding.isEmpty }),
            let last = runs.lastIndex(where: { !$0.text.withoutPadding.isEmpty })
        else { return nil }

        var kept = runs[first...last].map { Run(text: $0.text, traits: $0.traits ?? cellTraits) }
        kept[0].text = String(kept[0].text.unicodeScalars.drop(while: \.isPadding))
        while kept[kept.count - 1].text.unicodeScalars.last?.isPadding == true {
            kept[kept.count - 1].text.unicodeScalars.removeLast()
        }
        return kept.allSatisfy { $0.traits == [] } ? nil : RichText(runs: kept)
    }

    private static func forms(_ forms: String, of characters: String) -> [Character: Character] {
        Dictionary(uniqueKeysWithValues: zip(characters, forms))
    }
}

/// Gathers the runs of a string, less the pronunciation guides that Japanese Excel adds.
struct RichTextReader {
    private static let underscore = UTF16.CodeUnit(UInt8.underscore)
    private static let escapeLetter = UTF16.CodeUnit(UInt8(ascii: "x"))
    private static let escapeLength = "_x0000_".utf16.count

    private var runs: [RichText.Run] = []
    /// Of the run that is being read.
    private var traits: Set<RichText.Trait>?
    private var isInGuide = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("rPh", _): isInGuide = true
        case .close("rPh", _): isInGuide = false
        case .close("t", let text) where !isInGuide:
            runs.append(RichText.Run(text: Self.unescaped(text), traits: traits))
        case .open("rPr", _): traits = []
        case .close("r", _): traits = nil
        case .open(let name, let attributes) where traits != nil:
            if let trait = RichText.Trait(element: name, value: attributes["val"]) { traits?.insert(trait) }
        default: break
        }
    }

    /// Returns the string, and starts the next.
    mutating func finish() -> RichText {
        defer { runs = [] }
        return RichText(runs: runs)
    }

    /// Excel writes a character that XML cannot hold as `_x000D_` (section 22.9.2.19).
    static func unescaped(_ text: String) -> String {
        guard text.utf8.contains(.underscore) else { return text }

        var units: [UTF16.CodeUnit] = []
        var rest = Array(text.utf16)[...]
        while let unit = rest.first {
            let escaped = unit == underscore ? escapedUnit(startOf: rest) : nil
            units.append(escaped ?? unit)
            rest.removeFirst(escaped == nil ? 1 : escapeLength)
        }
        return String(decoding: units, as: UTF16.self)
    }

    /// `units` start with an underscore.
    private static func escapedUnit(startOf units: ArraySlice<UTF16.CodeUnit>) -> UTF16.CodeUnit? {
        let escape = units.prefix(escapeLength)
        guard escape.count == escapeLength, escape.last == underscore else { return nil }
        let inside = escape.dropFirst().dropLast()
        guard inside.first == escapeLetter else { return nil }

        let digits = inside.dropFirst()
        return UTF16.CodeUnit(String(decoding: digits, as: UTF16.self), radix: 16)
    }
}

/// The texts that cells refer to by number (section 18.4).
struct SharedStringsPart: XMLPart {
    private(set) var strings: [RichText] = []
    private var current = RichTextReader()

    mutating func take(_ event: XMLEvent) {
        if case .close("si", _) = event {
            strings.append(current.finish())
        } else {
            current.take(event)
        }
    }
}
