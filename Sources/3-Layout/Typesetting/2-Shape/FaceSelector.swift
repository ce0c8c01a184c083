import CardPressSupport

/// Finds the member of a family, and the instance of a variable font, that a stretch is set in.
struct FaceSelector {
    /// A face that is ready to be shaped with.
    struct Instance {
        let entry: FontEntry
        /// Whether it is too light, so that bold is imitated.
        let isEmboldened: Bool
    }

    /// From this weight on, CSS's `bolder` is black and not bold (CSS Fonts 4, section 2.2.1).
    private static let leastBoldWeight = 550.0

    let fonts: FontSet
    let options: FontOptions

    /// The weight and slant to look for in a font's family. Bold never makes a heavy face lighter.
    func wantedStyle(of font: FontEntry, for style: StyledText.Style) -> FontStyle {
        var wanted = font.style
        if let weight = options.weight {
            wanted.weight = style.isBold ? Int(Self.bolder(than: Double(weight))) : weight
        } else if style.isBold {
            wanted.weight = max(FontStyle.bold, wanted.weight)
        }
        if style.isItalic { wanted.isItalic = true }
        return wanted
    }

    func relative(of font: FontEntry, for style: StyledText.Style) -> FontEntry {
        let wanted = wantedStyle(of: font, for: style)
        return fonts.relative(of: font, style: wanted, matching: options.weight == nil ? .byName : .byNumber)
    }

    /// A face that is not variable is its own instance.
    func instance(of entry: FontEntry, for style: StyledText.Style) throws -> Instance {
        guard options.movesAxes else {
            return Instance(entry: entry, isEmboldened: style.isBold && entry.style.weight < FontStyle.semiBold)
        }

        let axes = try entry.font().axes
        let hasWeightAxis = axes.contains { $0.tag == .weightAxis }
        let weightOnAxis = hasWeightAxis ? options.value(on: .weightAxis) : nil
        let plainWeight = weightOnAxis ?? options.weight.map(Double.init)
        let weight = plainWeight.map { style.isBold ? Self.bolder(than: $0) : $0 }

        let coordinates = axes.map { axis in
            let wanted = axis.tag == .weightAxis ? weight : options.value(on: axis.tag)
            return wanted?.clamped(axis.minimum, axis.maximum) ?? axis.value
        }
        let moved = fonts.instance(of: entry, axes: axes, at: coordinates)

        // A value for the axis is clamped to it, and asks for no imitation.
        let isHeavyWanted = weightOnAxis == nil && options.weight ?? FontStyle.regular >= FontStyle.semiBold
        let isLight = moved.style.weight < FontStyle.semiBold
        return Instance(entry: moved, isEmboldened: (style.isBold || isHeavyWanted) && isLight)
    }

    /// Unlike in CSS, a light weight becomes bold too. Regular would be the same face in most families.
    private static func bolder(than weight: Double) -> Double {
        max(weight, Double(weight < leastBoldWeight ? FontStyle.bold : FontStyle.black))
    }
}
