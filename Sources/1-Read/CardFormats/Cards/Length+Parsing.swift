import CardModel
import Support

extension Length {
    /// Reads a number with an optional unit.
    package init(parsing text: String) throws {
        let lower = text.trimmed.lowercased()
        let unit =
            lower.utf8.last ?? 0 > 57 || lower.utf8.last == 37
            ? Unit.allCases.first { lower.hasSuffix($0.rawValue) } : nil
        guard let value = Double(decimal: lower.dropLast(unit?.rawValue.count ?? 0).trimmed) else {
            let hint =
                lower.contains(",")
                ? "write decimals with a point and no thousands separator"
                : "write pixels, or a number with mm, cm, in, pt or %"
            throw Failure("\(text.quoted) is not a length", hint: hint)
        }
        self.init(value, unit ?? .pixels)
    }
}

extension CardSize {
    /// Reads a preset's name, or two lengths such as `63x88mm`.
    package init(parsing text: String) throws {
        if let preset = Self.presets.first(where: { $0.presetName == text.folded }) {
            self = preset
            return
        }
        let lower = Array(text.lowercased())
        guard
            let cross = lower.indices.first(where: {
                (lower[$0] == "x" || lower[$0] == "×") && $0 > 0 && lower[$0 - 1] != "p"
            }),
            let width = try? Length(parsing: String(lower[..<cross])),
            let height = try? Length(parsing: String(lower[(cross + 1)...]))
        else {
            throw Failure(
                "\(text.quoted) is not a card size", hint: text.suggestion(from: Self.presets.compactMap(\.presetName)))
        }
        self.init(width: lower[cross - 1].isLetter ? width : Length(width.value, height.unit), height: height)
    }
}
