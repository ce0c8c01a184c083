import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTypesetting

extension TextBox {
    /// Widths are divided by the size, so it cannot be 0.
    private static let smallestFontSize = 0.01

    /// An element's rules in card units, in a box of no size. A card made in code may hold any number at all.
    init(rulesOf element: TextElement, units: Units) {
        self.init(size: .zero)
        fontSize = element.fontSize.map { max(Self.smallestFontSize, units.distance($0)) }
        minFontSize = max(Self.smallestFontSize, units.distance(element.minFontSize))
        lineLimit = max(1, element.lineLimit ?? .max)
        lineHeight = element.lineHeight?.clamped(to: TextElement.lineHeights)
        paragraphSpacing = element.style.paragraphSpacing?.clamped(to: TextStyle.paragraphSpacings) ?? 0
        alignment =
            switch element.alignment {
            case .center: .center
            case .leading: .leading
            case .trailing: .trailing
            case .left: .left
            case .right: .right
            case .justified: .justified
            }
        verticalAlignment =
            switch element.verticalAlignment {
            case .top: .top
            case .center: .center
            case .bottom: .bottom
            }
    }
}
