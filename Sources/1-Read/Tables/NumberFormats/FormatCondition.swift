import CardPressSupport

/// Which numbers a section of a format is for, as in `[>=1000]`.
struct FormatCondition {
    enum Comparison: String {
        case below = "<"
        case atMost = "<="
        case equal = "="
        case unequal = "<>"
        case atLeast = ">="
        case above = ">"
    }

    let comparison: Comparison
    let bound: Double

    /// Then the section has its own way to show the sign, such as brackets.
    var admitsOnlyNegatives: Bool {
        switch comparison {
        case .below: bound <= 0
        case .atMost, .equal: bound < 0
        case .unequal, .atLeast, .above: false
        }
    }

    func admits(_ number: Double) -> Bool {
        switch comparison {
        case .below: number < bound
        case .atMost: number <= bound
        case .equal: number == bound
        case .unequal: number != bound
        case .atLeast: number >= bound
        case .above: number > bound
        }
    }
}

extension FormatCondition {
    /// `text` is what stands between the brackets.
    init?(_ text: String) {
        let sign = text.prefix { "<>=".contains($0) }
        guard let comparison = Comparison(rawValue: String(sign)),
            let bound = Double(decimal: text[sign.endIndex...].trimmed)
        else { return nil }
        self.init(comparison: comparison, bound: bound)
    }
}
