import CardPressModel
import CardPressTextFormats

extension Color {
    /// Reads a colour as CSS writes it: a name, `#rgb`, `#rrggbbaa`, or a function such as `oklch()`.
    /// It throws `CardError`.
    public init(css text: String) throws {
        self = try CardError.wrapping { try Color(parsing: text) }
    }
}

extension Length {
    /// Reads a length as card JSON writes it, such as `12`, `3mm`, `50%` or `auto`. It throws `CardError`.
    public init(text: String) throws {
        self = try CardError.wrapping { JSON(text).isAuto ? .auto : try Length(parsing: text) }
    }
}

extension CardSize {
    /// Reads the name of a size such as `poker`, or two lengths such as `63x88mm`. It throws `CardError`.
    public init(text: String) throws {
        self = try CardError.wrapping { try CardSize(parsing: text) }
    }
}
