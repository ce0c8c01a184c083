import CardPressModel
import CardPressSupport

extension Length {
    static let autoName = "auto"

    /// Reads a number with an optional unit.
    package init(parsing text: String) throws {
        if text.utf8.last?.isASCIIDigit == true, let pixels = Double(decimal: text) {
            self.init(pixels, .pixels)
            return
        }
        let lower = text.trimmed.lowercased()
        let unit = Unit.allCases.first { lower.hasSuffix($0.rawValue) }
        guard let value = Double(decimal: lower.dropLast(unit?.rawValue.count ?? 0).trimmed) else {
            let hint =
                lower.contains(",")
                ? "write decimals with a point and no thousands separator"
                : "write pixels, or a number with mm, cm, in, pt or %"
            throw Failure(.invalidValue, "\(text.quoted) is not a length", hint: hint)
        }
        self.init(value, unit ?? .pixels)
    }
}

extension CardSize {
    /// Reads a preset's name, or two lengths such as `63x88mm`.
    package init(parsing text: String) throws {
        let folded = text.folded
        guard let size = Self.presets.first(where: { $0.presetName == folded }) ?? CardSize(twoLengths: text) else {
            let names = Self.presets.compactMap(\.presetName)
            var hint = text.suggestion(from: names)
            if text.nearest(in: names) == nil { hint += #", or a width and a height such as "3.5x2.5in""# }
            throw Failure(.invalidValue, "\(text.quoted) is not a card size", hint: hint)
        }
        self = size
    }

    /// A width with no unit takes the height's.
    private init?(twoLengths text: String) {
        let letters = Array(text.lowercased())
        let cross = letters.indices.dropFirst().first { index in
            let isEndOfPx = letters[index - 1] == "p"
            return (letters[index] == "x" || letters[index] == "×") && !isEndOfPx
        }
        guard let cross,
            let width = try? Length(parsing: String(letters[..<cross])),
            let height = try? Length(parsing: String(letters[(cross + 1)...]))
        else { return nil }

        let widthHasUnit = letters[cross - 1].isLetter
        self.init(width: widthHasUnit ? width : Length(width.value, height.unit), height: height)
    }
}
