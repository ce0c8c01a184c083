import CardPressModel

/// What a text, a group or a card says of the look of text. Whatever is nil is left to what lies around it.
public struct TextStyle: Sendable, Equatable {
    /// Text that does not fit at its least size always ends in an ellipsis.
    @nonexhaustive public enum Overflow: String, Sendable, CaseIterable {
        /// That fails the card. It is the default.
        case error
        /// That is a mistake, but gives only a warning.
        case warn
        /// That is intended.
        case ellipsis
    }

    /// The values that `fontWeight` and `paragraphSpacing` may take.
    package static let fontWeights: ClosedRange<Double> = 100...900
    package static let paragraphSpacings: ClosedRange<Double> = 0...100

    /// As `TextElement.color`.
    public var color: Paint?
    /// As `TextElement.font`.
    public var font: String?
    /// Tried in order for each character that `font` lacks. They count only together with a `font`.
    public var fallbackFonts: [String] = []
    /// From 100, thin, to 900, black. It takes the place of the weight in the font's name.
    public var fontWeight: Int?
    /// OpenType features to turn on, such as `smcp`, or off, such as `-liga`.
    public var fontFeatures: [String]?
    /// Values for the axes of a variable font, by their tags, such as `wdth`.
    public var fontVariations: [String: Double]?
    /// As `TextElement.fontSize`.
    public var fontSize: Length?
    /// As `TextElement.minFontSize`.
    public var minFontSize: Length?
    /// As `TextElement.lineLimit`.
    public var lineLimit: Int?
    /// As `TextElement.alignment`.
    public var alignment: TextElement.Alignment?
    /// As `TextElement.verticalAlignment`.
    public var verticalAlignment: TextElement.VerticalAlignment?
    /// As `TextElement.lineHeight`.
    public var lineHeight: Double?
    /// As `TextElement.letterSpacing`.
    public var letterSpacing: Double?
    /// As `TextElement.language`.
    public var language: String?
    /// As `TextElement.markup`.
    public var markup: Bool?
    /// Extra space between paragraphs, in font sizes.
    public var paragraphSpacing: Double?
    /// What it means if the text has to be cut.
    public var overflow: Overflow?
    /// Whether the tokens of the card's icons become pictures. By default they do.
    public var showsIcons: Bool?

    /// Says nothing.
    public init() {}

    /// With what it leaves open taken from `outer`.
    package func inheriting(from outer: TextStyle) -> TextStyle {
        var style = TextStyle()
        style.color = color ?? outer.color
        style.font = font ?? outer.font
        style.fallbackFonts = font == nil ? outer.fallbackFonts : fallbackFonts
        style.fontWeight = fontWeight ?? outer.fontWeight
        style.fontFeatures = fontFeatures ?? outer.fontFeatures
        style.fontVariations = fontVariations ?? outer.fontVariations
        style.fontSize = fontSize ?? outer.fontSize
        style.minFontSize = minFontSize ?? outer.minFontSize
        style.lineLimit = lineLimit ?? outer.lineLimit
        style.alignment = alignment ?? outer.alignment
        style.verticalAlignment = verticalAlignment ?? outer.verticalAlignment
        style.lineHeight = lineHeight ?? outer.lineHeight
        style.letterSpacing = letterSpacing ?? outer.letterSpacing
        style.language = language ?? outer.language
        style.markup = markup ?? outer.markup
        style.paragraphSpacing = paragraphSpacing ?? outer.paragraphSpacing
        style.overflow = overflow ?? outer.overflow
        style.showsIcons = showsIcons ?? outer.showsIcons
        return style
    }
}
