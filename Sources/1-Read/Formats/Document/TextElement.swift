import CardPressModel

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
    public var text: String {
        didSet { fields = [] }
    }
    /// Where a template's fields lie in the words, in UTF-8 bytes and in order. They take no part in equality.
    package var fields: [Range<Int>] = []
    /// What the text itself says of its look. The properties below set it, and give the default for what it leaves open.
    public var style: TextStyle = TextStyle()
    /// Between its box and its lines.
    public var padding: Padding = Padding(0)
    /// What lies behind it, such as a pill.
    public var panel: Panel = Panel()

    /// Makes a text element. What is not given comes from its group or card, and is otherwise black and `sans-serif`.
    public init(_ text: String, color: Paint? = nil, font: String? = nil, fontSize: Length? = nil) {
        self.text = text
        style.color = color
        style.font = font
        style.fontSize = fontSize
    }

    /// What the letters are filled with.
    public var color: Paint {
        get { style.color ?? .color(.black) }
        set { style.color = newValue }
    }

    /// A PostScript name, a font file, or a family with an optional style.
    public var font: String {
        get { style.font ?? "sans-serif" }
        set { style.font = newValue }
    }

    /// The size to start from. Without one the text takes the largest size that fits, or 12pt in a box of `auto` size.
    public var fontSize: Length? {
        get { style.fontSize }
        set { style.fontSize = newValue }
    }

    /// The size below which text is cut instead of shrunk.
    public var minFontSize: Length {
        get { style.minFontSize ?? 8 }
        set { style.minFontSize = newValue }
    }

    /// The most lines it may take.
    public var lineLimit: Int? {
        get { style.lineLimit }
        set { style.lineLimit = newValue }
    }

    /// Where lines sit across the box.
    public var alignment: Alignment {
        get { style.alignment ?? .center }
        set { style.alignment = newValue }
    }

    /// Where the lines sit in the box's height.
    public var verticalAlignment: VerticalAlignment {
        get { style.verticalAlignment ?? .center }
        set { style.verticalAlignment = newValue }
    }

    /// The distance between lines in font sizes. Without one it is the font's ascent plus descent.
    public var lineHeight: Double? {
        get { style.lineHeight }
        set { style.lineHeight = newValue }
    }

    /// Extra space between letters, in font sizes.
    public var letterSpacing: Double {
        get { style.letterSpacing ?? 0 }
        set { style.letterSpacing = newValue }
    }

    /// A BCP 47 tag that overrides the card's.
    public var language: String? {
        get { style.language }
        set { style.language = newValue }
    }

    /// Whether tags such as `<b>` and entities in `text` are interpreted.
    public var markup: Bool {
        get { style.markup ?? false }
        set { style.markup = newValue }
    }

    /// Whether cutting it is intended.
    package var mayBeCut: Bool { style.overflow == .ellipsis }

    /// A default that was set equals one that was not.
    public static func == (first: TextElement, second: TextElement) -> Bool {
        first.text == second.text && first.styleWithDefaults == second.styleWithDefaults
            && first.padding == second.padding && first.panel == second.panel
    }

    package var styleWithDefaults: TextStyle {
        var full = style
        full.color = color
        full.font = font
        full.minFontSize = minFontSize
        full.alignment = alignment
        full.verticalAlignment = verticalAlignment
        full.letterSpacing = letterSpacing
        full.markup = markup
        return full
    }
}
