import CardPressColors
import CardPressModel

extension Color {
    /// Reads a colour as CSS writes it.
    package init(parsing text: String) throws {
        let color = try CSSColor(parsing: text)
        self.init(red: color.red, green: color.green, blue: color.blue, alpha: color.alpha)
    }
}
