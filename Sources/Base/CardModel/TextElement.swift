/// Text that wraps and is scaled to fit its box.
public struct TextElement: Sendable, Equatable {
    /// Where lines sit across the box.
    @nonexhaustive public enum Alignment: String, Sendable, CaseIterable {
        /// In the middle.
        case center
        /// On the side where the text's script starts.
        case leading
        /// On the side where the text's script ends.
        case trailing
        /// On the left.
        case left
        /// On the right.
        case right
        /// Stretched to both sides, except for a paragraph's last line.
        case justified
    }

    /// Where the block of lines sits in the box.
    @nonexhaustive public enum VerticalAlignment: String, Sendable, CaseIterable {
        /// In the middle.
        case center
        /// At the top.
        case top
        /// At the bottom.
        case bottom
    }

    /// The values that `lineHeight` and `letterSpacing` may take.
    package static let lineHeights: ClosedRange<Double> = 0.1...10
    package static let letterSpacings: ClosedRange<Double> = -1...10

    /// The words.
    public var text: String
    /// What the letters are filled with.
    public var color: Paint
    /// A PostScript name, a font file, or a family with an optional style.
    public var font: String
    /// The size to start from. Without one the text takes the largest size that fits.
    public var fontSize: Length?
    /// The size below which text is cut instead of shrunk.
    public var minFontSize: Length = 8
    /// The most lines it may take.
    public var lineLimit: Int?
    /// Where lines sit across the box.
    public var alignment: Alignment = .center
    /// Where the lines sit in the box's height.
    public var verticalAlignment: VerticalAlignment = .center
    /// The distance between lines in font sizes. Without one it is the font's ascent plus descent.
    public var lineHeight: Double?
    /// Extra space between letters, in font sizes.
    public var letterSpacing: Double = 0
    /// A BCP 47 tag that overrides the card's.
    public var language: String?
    /// Whether tags such as `<b>` and entities in `text` are interpreted.
    public var markup: Bool = false

    /// Makes a text element.
    public init(_ text: String, color: Paint = .color(.black), font: String = "sans-serif", fontSize: Length? = nil) {
        self.text = text
        self.color = color
        self.font = font
        self.fontSize = fontSize
    }
}
