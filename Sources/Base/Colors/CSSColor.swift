import CardPressGeometry
import CardPressSupport

/// An sRGB colour with straight alpha, read from CSS. Each part is in 0...1.
package struct CSSColor {
    package let red: Double
    package let green: Double
    package let blue: Double
    package let alpha: Double
}

extension CSSColor {
    private static let clearNames: Set<String> = ["transparent", "clear", "none"]

    package init(parsing text: String) throws {
        let lower = text.trimmed.lowercased()
        func notAColor(_ hint: String) -> Failure {
            Failure(.invalidValue, "\(text.quoted) is not a colour", hint: hint)
        }

        if lower.utf8.first == .hash {
            guard let color = CSSColor(hexNotation: lower) else { throw notAColor("write #rgb, #rrggbb or #rrggbbaa") }
            self = color
        } else if let hex = Self.names[lower] ?? Self.names[lower.folded] {
            self.init(hex: hex)
        } else if Self.clearNames.contains(lower) {
            self.init(hex: 0, alpha: 0)
        } else if lower.contains("(") {
            guard let color = ColorFunction(lower)?.color else { throw notAColor(ColorFunction.hint(for: lower)) }
            self = color
        } else {
            throw notAColor(Self.hint(forUnknownName: lower))
        }
    }

    /// From `0xRRGGBB`.
    private init(hex: Int, alpha: Double = 1) {
        self.init(
            red: Double(hex >> 16 & 0xFF) / 255, green: Double(hex >> 8 & 0xFF) / 255, blue: Double(hex & 0xFF) / 255,
            alpha: alpha)
    }

    /// From `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    private init?(hexNotation text: String) {
        let digits = text.utf8.dropFirst()
        guard digits.first != .plus, digits.first != .hyphen, let value = Int(text.dropFirst(), radix: 16) else {
            return nil
        }
        switch digits.count {
        case 3: self.init(hex: Self.doublingDigits(of: value))
        case 4: self.init(hex: Self.doublingDigits(of: value >> 4), alpha: Double((value & 0xF) * 0x11) / 255)
        case 6: self.init(hex: value)
        case 8: self.init(hex: value >> 8, alpha: Double(value & 0xFF) / 255)
        default: return nil
        }
    }

    /// From `0xRGB` to `0xRRGGBB`.
    private static func doublingDigits(of short: Int) -> Int {
        let spread = (short & 0xF00) << 8 | (short & 0x0F0) << 4 | short & 0x00F
        return spread * 0x11
    }

    private static func hint(forUnknownName name: String) -> String {
        let lacksHash = [3, 6, 8].contains(name.count) && name.allSatisfy(\.isHexDigit)
        guard let meant = lacksHash ? "#" + name : name.nearest(in: names.keys.sorted()) else {
            return ##"write a CSS colour such as "#ff8000""##
        }
        return "did you mean \(meant.quoted)?"
    }
}

/// A colour written as one of the functions of CSS Color 4. Section numbers are that standard's.
private struct ColorFunction {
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

extension CSSColor {
    /// The named colours of CSS.
    private static let names: [String: Int] = [
        "aliceblue": 0xF0F8FF, "antiquewhite": 0xFAEBD7, "aqua": 0x00FFFF, "aquamarine": 0x7FFFD4,
        "azure": 0xF0FFFF, "beige": 0xF5F5DC, "bisque": 0xFFE4C4, "black": 0x000000,
        "blanchedalmond": 0xFFEBCD, "blue": 0x0000FF, "blueviolet": 0x8A2BE2, "brown": 0xA52A2A,
        "burlywood": 0xDEB887, "cadetblue": 0x5F9EA0, "chartreuse": 0x7FFF00, "chocolate": 0xD2691E,
        "coral": 0xFF7F50, "cornflowerblue": 0x6495ED, "cornsilk": 0xFFF8DC, "crimson": 0xDC143C,
        "cyan": 0x00FFFF, "darkblue": 0x00008B, "darkcyan": 0x008B8B, "darkgoldenrod": 0xB8860B,
        "darkgray": 0xA9A9A9, "darkgreen": 0x006400, "darkgrey": 0xA9A9A9, "darkkhaki": 0xBDB76B,
        "darkmagenta": 0x8B008B, "darkolivegreen": 0x556B2F, "darkorange": 0xFF8C00,
        "darkorchid": 0x9932CC, "darkred": 0x8B0000, "darksalmon": 0xE9967A, "darkseagreen": 0x8FBC8F,
        "darkslateblue": 0x483D8B, "darkslategray": 0x2F4F4F, "darkslategrey": 0x2F4F4F,
        "darkturquoise": 0x00CED1, "darkviolet": 0x9400D3, "deeppink": 0xFF1493,
        "deepskyblue": 0x00BFFF, "dimgray": 0x696969, "dimgrey": 0x696969, "dodgerblue": 0x1E90FF,
        "firebrick": 0xB22222, "floralwhite": 0xFFFAF0, "forestgreen": 0x228B22, "fuchsia": 0xFF00FF,
        "gainsboro": 0xDCDCDC, "ghostwhite": 0xF8F8FF, "gold": 0xFFD700, "goldenrod": 0xDAA520,
        "gray": 0x808080, "green": 0x008000, "greenyellow": 0xADFF2F, "grey": 0x808080,
        "honeydew": 0xF0FFF0, "hotpink": 0xFF69B4, "indianred": 0xCD5C5C, "indigo": 0x4B0082,
        "ivory": 0xFFFFF0, "khaki": 0xF0E68C, "lavender": 0xE6E6FA, "lavenderblush": 0xFFF0F5,
        "lawngreen": 0x7CFC00, "lemonchiffon": 0xFFFACD, "lightblue": 0xADD8E6, "lightcoral": 0xF08080,
        "lightcyan": 0xE0FFFF, "lightgoldenrodyellow": 0xFAFAD2, "lightgray": 0xD3D3D3,
        "lightgreen": 0x90EE90, "lightgrey": 0xD3D3D3, "lightpink": 0xFFB6C1, "lightsalmon": 0xFFA07A,
        "lightseagreen": 0x20B2AA, "lightskyblue": 0x87CEFA, "lightslategray": 0x778899,
        "lightslategrey": 0x778899, "lightsteelblue": 0xB0C4DE, "lightyellow": 0xFFFFE0,
        "lime": 0x00FF00, "limegreen": 0x32CD32, "linen": 0xFAF0E6, "magenta": 0xFF00FF,
        "maroon": 0x800000, "mediumaquamarine": 0x66CDAA, "mediumblue": 0x0000CD,
        "mediumorchid": 0xBA55D3, "mediumpurple": 0x9370DB, "mediumseagreen": 0x3CB371,
        "mediumslateblue": 0x7B68EE, "mediumspringgreen": 0x00FA9A, "mediumturquoise": 0x48D1CC,
        "mediumvioletred": 0xC71585, "midnightblue": 0x191970, "mintcream": 0xF5FFFA,
        "mistyrose": 0xFFE4E1, "moccasin": 0xFFE4B5, "navajowhite": 0xFFDEAD, "navy": 0x000080,
        "oldlace": 0xFDF5E6, "olive": 0x808000, "olivedrab": 0x6B8E23, "orange": 0xFFA500,
        "orangered": 0xFF4500, "orchid": 0xDA70D6, "palegoldenrod": 0xEEE8AA, "palegreen": 0x98FB98,
        "paleturquoise": 0xAFEEEE, "palevioletred": 0xDB7093, "papayawhip": 0xFFEFD5,
        "peachpuff": 0xFFDAB9, "peru": 0xCD853F, "pink": 0xFFC0CB, "plum": 0xDDA0DD,
        "powderblue": 0xB0E0E6, "purple": 0x800080, "rebeccapurple": 0x663399, "red": 0xFF0000,
        "rosybrown": 0xBC8F8F, "royalblue": 0x4169E1, "saddlebrown": 0x8B4513, "salmon": 0xFA8072,
        "sandybrown": 0xF4A460, "seagreen": 0x2E8B57, "seashell": 0xFFF5EE, "sienna": 0xA0522D,
        "silver": 0xC0C0C0, "skyblue": 0x87CEEB, "slateblue": 0x6A5ACD, "slategray": 0x708090,
        "slategrey": 0x708090, "snow": 0xFFFAFA, "springgreen": 0x00FF7F, "steelblue": 0x4682B4,
        "tan": 0xD2B48C, "teal": 0x008080, "thistle": 0xD8BFD8, "tomato": 0xFF6347,
        "turquoise": 0x40E0D0, "violet": 0xEE82EE, "wheat": 0xF5DEB3, "white": 0xFFFFFF,
        "whitesmoke": 0xF5F5F5, "yellow": 0xFFFF00, "yellowgreen": 0x9ACD32,
    ]
}
