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
