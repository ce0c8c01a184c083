import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension JSON {
    /// Parts a little above 1 are extended sRGB. From here on, the writer was thinking of 0 to 255.
    private static let leastByteValue = 2.0

    /// A CSS colour, or a list of three or four parts in 0...1.
    func asColor() throws -> Color {
        let color = try asExtendedColor()
        guard let items, color.parts.contains(where: { $0 >= Self.leastByteValue }) else { return color }
        let parts = Array(color.parts.prefix(items.count))
        throw Failure(.invalidValue, "the parts of a colour run from 0 to 1", hint: Self.hint(forByteValues: parts))
    }

    /// The same with parts of any size, as the Cards app saves them.
    func asExtendedColor() throws -> Color {
        if let string { return try Color(parsing: string) }
        guard let items, (3...4).contains(items.count) else {
            throw mismatch("a colour", ##"write "#ff8000", a CSS name or [r, g, b, a] in 0...1"##)
        }
        let parts = try items.map { try $0.asNumber() }
        return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts.count == 4 ? parts[3] : 1)
    }

    /// Three right ways to write the colour that was meant.
    private static func hint(forByteValues parts: [Double]) -> String {
        let channels = parts.prefix(3)
        let hex = channels.map { Int($0, within: 0...255).hexByte }.joined()
        let rgb = channels.map(\.plain).joined(separator: ", ")

        // As in CSS's rgba(), the alpha may well be in 0...1 already.
        let alpha = parts.dropFirst(3).map { $0 < leastByteValue ? $0 : $0 / 255 }
        let scaled = (channels.map { $0 / 255 } + alpha).map { $0.short(3) }.joined(separator: ", ")
        return "write \"#\(hex)\", \"rgb(\(rgb))\" or [\(scaled)]"
    }
}

extension Color {
    var parts: [Double] { [red, green, blue, alpha] }
}

extension Int {
    /// Two hexadecimal digits.
    var hexByte: String { String(self, radix: 16).padded(to: 2) }
}
