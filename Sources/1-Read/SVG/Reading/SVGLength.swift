import CardPressGeometry
import CardPressSupport

/// A number with its unit, as an SVG's attributes and styles write it.
struct SVGLength {
    /// As in CSS.
    static let pixelsPerInch = 96.0
    /// What a browser gives the page around a drawing.
    static let pageFontSize = 16.0

    private static let pixelsPerUnit: [String: Double] = [
        "": 1,
        "px": 1,
        "in": pixelsPerInch,
        "cm": pixelsPerInch / 2.54,
        "mm": pixelsPerInch / 25.4,
        "q": pixelsPerInch / 101.6,
        "pt": pixelsPerInch / 72,
        "pc": pixelsPerInch / 6,
        "rem": pageFontSize,
    ]

    let number: Double
    /// In small letters, and empty if it has none.
    let unit: String

    /// Those of a list. As in path data, a sign or a second point is enough to start the next. Empty if it has a
    /// mistake.
    static func list(_ text: some StringProtocol) -> [SVGLength] {
        var rest = ArraySlice(text.utf8)
        var lengths: [SVGLength] = []
        while true {
            rest = rest.drop { $0 <= .space || $0 == .comma }
            if rest.isEmpty { return lengths }

            let digits = rest.leadingNumber
            guard let number = Double(decimal: String(decoding: digits, as: UTF8.self)) else { return [] }
            let unit = rest[digits.endIndex...].prefix { $0.isASCIILetter || $0 == .percent }
            lengths.append(SVGLength(number: number, unit: String(decoding: unit, as: UTF8.self).lowercased()))
            rest = rest[unit.endIndex...]
        }
    }

    static func numbers(in list: String?) -> [Double] {
        Self.list(list ?? "").map(\.number)
    }

    /// `whole` is what a percentage is of. Nil for a unit that has no length here.
    func pixels(of whole: Double?, fontSize: Double = pageFontSize) -> Double? {
        switch unit {
        case "%": whole.map { $0 * number / 100 }
        case "em": number * fontSize
        case "ex": number * fontSize / 2
        default: Self.pixelsPerUnit[unit].map { $0 * number }
        }
    }

    var degrees: Double? { Affine.degreesPerUnit[unit].map { $0 * number } }

    /// 0.5 for `50%` and for `0.5`.
    var fraction: Double { unit == "%" ? number / 100 : number }
}

extension SVGLength {
    /// Nil unless the text is just one.
    init?(_ text: String?) {
        let all = Self.list(text ?? "")
        guard all.count == 1 else { return nil }
        self = all[0]
    }
}
