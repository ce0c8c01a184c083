import CardPressGeometry
import CardPressSupport

/// A colour written as one of the functions of CSS Color 4. Section numbers are that standard's.
struct ColorFunction {
    private enum Name: String, CaseIterable {
        case rgb, rgba, hsl, hsla, hwb, lab, lch, oklab, oklch, color

        /// The functions from before level 4, whose alpha may follow a comma.
        var isLegacy: Bool { [.rgb, .rgba, .hsl, .hsla].contains(self) }

        var example: String {
            switch self {
            case .rgb, .rgba: "rgb(255 128 0)"
            case .hsl, .hsla: "hsl(30 100% 50%)"
            case .hwb: "hwb(30 10% 20%)"
            case .lab: "lab(67 45 75)"
            case .lch: "lch(67 87 59)"
            case .oklab: "oklab(0.73 0.11 0.15)"
            case .oklch: "oklch(0.73 0.18 53)"
            case .color: "color(display-p3 0.9 0.5 0.2)"
            }
        }
    }

    private let name: Name
    /// The first argument of `color()`.
    private var space: PredefinedColorSpace?
    /// There are three.
    private var components: [Substring]
    private var alpha: Substring = "1"

    /// `text` is in lower case.
    init?(_ text: String) {
        guard let name = Self.name(in: text), text.last == ")" else { return nil }
        self.name = name

        let arguments = text.drop { $0 != "(" }.dropFirst().dropLast()
        let halves = arguments.split(separator: "/", omittingEmptySubsequences: false).map { half in
            half.split { $0 == "," || $0.isWhitespace }
        }
        components = halves[0]
        if name == .color, !components.isEmpty {
            space = PredefinedColorSpace(rawValue: String(components.removeFirst()))
        }
        if halves.count > 1 {
            guard halves.count == 2, halves[1].count == 1 else { return nil }
            alpha = halves[1][0]
        } else if name.isLegacy, components.count == 4 {
            alpha = components.removeLast()
        }
        guard components.count == 3 else { return nil }
    }

    /// Nil if an argument is wrong.
    var color: CSSColor? {
        guard let channels, let alpha = Self.fraction(alpha, of: 1) else { return nil }
        return CSSColor(
            red: channels.x.clamped(0, 1), green: channels.y.clamped(0, 1), blue: channels.z.clamped(0, 1),
            alpha: alpha.clamped(0, 1))
    }

    /// For a text in lower case that has a bracket, but is no colour.
    static func hint(for text: String) -> String {
        guard let name = name(in: text), text.count(where: { $0 == "(" }) == 1 else {
            return "write rgb(), hsl(), hwb(), lab(), lch(), oklab(), oklch() or color(), with plain numbers"
        }
        return "write \(name.example), with \"/ 0.5\" after the numbers for an alpha"
    }

    private static func name(in text: String) -> Name? {
        Name(rawValue: text.prefix { $0 != "(" }.trimmed)
    }

    /// In sRGB. They lie beyond 0...1 for a colour that it lacks.
    private var channels: SIMD3<Double>? {
        switch name {
        case .rgb, .rgba: fractions(of: [255, 255, 255])
        case .hsl, .hsla: hueAndFractions.map(Self.hsl)
        case .hwb: hueAndFractions.map(Self.hwb)
        case .lab: numbers(wholes: [100, 125, 125]).map { XYZ(lab: $0).sRGB }
        case .lch: polar(lightness: 100, chroma: 150).map { XYZ(lab: $0).sRGB }
        case .oklab: numbers(wholes: [1, 0.4, 0.4]).map { XYZ(oklab: $0).sRGB }
        case .oklch: polar(lightness: 1, chroma: 0.4).map { XYZ(oklab: $0).sRGB }
        case .color: fractions(of: .one).flatMap { space?.sRGB(of: $0) }
        }
    }

    /// `wholes` are what 100% stands for.
    private func numbers(wholes: SIMD3<Double>) -> SIMD3<Double>? {
        fractions(of: wholes).map { $0 * wholes }
    }

    private func fractions(of wholes: SIMD3<Double>) -> SIMD3<Double>? {
        let values = wholes.indices.compactMap { Self.fraction(components[$0], of: wholes[$0]) }
        return values.count == 3 ? SIMD3(values) : nil
    }

    /// A hue in degrees, and two percentages as fractions.
    private var hueAndFractions: (Double, Double, Double)? {
        let fractions = components.dropFirst().compactMap { Self.fraction($0, of: 100)?.clamped(0, 1) }
        guard let hue = Self.degrees(components[0]), fractions.count == 2 else { return nil }
        return (hue, fractions[0], fractions[1])
    }

    /// Lightness, a and b, from a lightness, a chroma and a hue (9.6). The parameters are what 100% stands for.
    private func polar(lightness: Double, chroma: Double) -> SIMD3<Double>? {
        guard let lightnessFraction = Self.fraction(components[0], of: lightness),
            let chromaFraction = Self.fraction(components[1], of: chroma),
            let hue = Self.degrees(components[2])
        else { return nil }
        let axes = Affine.direction(degrees: hue) * max(0, chromaFraction * chroma)
        return SIMD3(lightnessFraction * lightness, axes.x, axes.y)
    }

    /// The conversion of section 7.1, which divides the hue circle into twelfths.
    private static func hsl(hue: Double, saturation: Double, lightness: Double) -> SIMD3<Double> {
        let twelfths = hue.truncatingRemainder(dividingBy: 360) / 30
        let amplitude = saturation * min(lightness, 1 - lightness)
        func channel(phase: Double) -> Double {
            let place = (phase + 12 + twelfths).truncatingRemainder(dividingBy: 12)
            return lightness - amplitude * min(place - 3, 9 - place).clamped(-1, 1)
        }
        return SIMD3(channel(phase: 0), channel(phase: 8), channel(phase: 4))
    }

    /// The conversion of section 8.1.
    private static func hwb(hue: Double, white: Double, black: Double) -> SIMD3<Double> {
        guard white + black < 1 else { return SIMD3(repeating: white / (white + black)) }
        return hsl(hue: hue, saturation: 1, lightness: 0.5) * (1 - white - black) + white
    }

    /// A percentage, a number as a share of `whole`, or `none`, which is 0.
    private static func fraction(_ text: Substring, of whole: Double) -> Double? {
        if text == "none" { return 0 }
        guard text.last == "%" else { return Double(decimal: String(text)).map { $0 / whole } }
        return Double(decimal: String(text.dropLast())).map { $0 / 100 }
    }

    private static func degrees(_ text: Substring) -> Double? {
        if text == "none" { return 0 }
        let unit = String(text.reversed().prefix(while: \.isLetter).reversed())
        guard let number = Double(decimal: String(text.dropLast(unit.count))), let factor = Affine.degreesPerUnit[unit]
        else { return nil }
        return (number * factor).isFinite ? number * factor : nil
    }
}
