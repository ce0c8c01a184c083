import CardModel
import Support

extension Color {
    /// Reads a colour as CSS writes it.
    package init(css text: String) throws {
        let lower = text.trimmed.lowercased()
        if lower.utf8.first == 35 {
            var digits = lower.dropFirst().compactMap(\.hexDigitValue)
            guard digits.count == lower.utf8.count - 1, [3, 4, 6, 8].contains(digits.count) else {
                throw Failure("\(text.quoted) is not a colour", hint: "write #rgb, #rrggbb or #rrggbbaa")
            }
            if digits.count <= 4 { digits = digits.flatMap { [$0, $0] } }
            let alpha = digits.count == 8 ? Double(digits[6] * 16 + digits[7]) / 255 : 1
            self.init(hex: digits.prefix(6).reduce(0) { $0 * 16 + $1 }, alpha: alpha)
        } else if let hex = Self.names[lower] ?? Self.names[lower.folded] {
            self.init(hex: hex)
        } else if lower == "transparent" || lower == "clear" || lower == "none" {
            self = .clear
        } else if let open = lower.firstIndex(of: "(") {
            let parts = lower[open...].dropFirst().dropLast().split { $0 == "," || $0 == "/" || $0 == " " }
            guard lower.last == ")", let color = Self.function(lower[..<open].trimmed, parts) else {
                throw Failure(
                    "\(text.quoted) is not a colour",
                    hint: "write rgb(255, 128, 0) or hsl(30, 100%, 50%), with an alpha in 0...1 if need be")
            }
            self = color
        } else {
            let near =
                [3, 6, 8].contains(lower.count) && lower.allSatisfy(\.isHexDigit)
                ? "#" + lower : lower.nearest(in: Self.names.keys.sorted())
            throw Failure(
                "\(text.quoted) is not a colour",
                hint: near.map { "did you mean \($0.quoted)?" } ?? "write a CSS colour such as \"#ff8000\"")
        }
    }

    private static func function(_ name: String, _ parts: [Substring]) -> Color? {
        func part(_ index: Int, of whole: Double) -> Double? {
            let isPercent = parts[index].last == "%"
            return Double(decimal: String(parts[index].dropLast(isPercent ? 1 : 0))).map {
                ($0 / (isPercent ? 100 : whole)).clamped(0, 1)
            }
        }
        guard (3...4).contains(parts.count), let alpha = parts.count == 4 ? part(3, of: 1) : 1 else { return nil }
        if name == "rgb" || name == "rgba" {
            guard let red = part(0, of: 255), let green = part(1, of: 255), let blue = part(2, of: 255) else {
                return nil
            }
            return Color(red: red, green: green, blue: blue, alpha: alpha)
        }
        guard name == "hsl" || name == "hsla",
            let hue = Double(decimal: String(parts[0].dropLast(parts[0].hasSuffix("deg") ? 3 : 0))),
            let saturation = part(1, of: 100), let lightness = part(2, of: 100)
        else { return nil }
        func channel(_ lead: Double) -> Double {
            let place = (lead + 12 + hue.truncatingRemainder(dividingBy: 360) / 30).truncatingRemainder(dividingBy: 12)
            return lightness - saturation * min(lightness, 1 - lightness) * min(place - 3, 9 - place).clamped(-1, 1)
        }
        return Color(red: channel(0), green: channel(8), blue: channel(4), alpha: alpha)
    }
}
