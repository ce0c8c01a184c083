import CardPressGeometry

/// A box and the rules for setting text in it, in card units.
package struct TextBox: Sendable {
    /// Where each line goes across the box. `leading` and `trailing` follow the direction of the paragraph.
    package enum Alignment: String, Sendable {
        case center
        case leading
        case trailing
        case left
        case right
        case justified
    }

    /// Where the lines go when they are less high than the box.
    package enum VerticalAlignment: String, Sendable {
        case top
        case center
        case bottom
    }

    package var size: Point
    /// The largest size to use. Without one, the text grows until it touches the box.
    package var fontSize: Double?
    /// Text that does not fit at this size has its words split, and is then cut. A smaller `fontSize` overrules it.
    package var minFontSize: Double = 8
    package var lineLimit: Int = .max
    /// In multiples of the text's size. Without one, the font's own is used.
    package var lineHeight: Double?
    /// Between paragraphs, in multiples of the text's size.
    package var paragraphSpacing: Double = 0
    package var alignment: Alignment = .center
    package var verticalAlignment: VerticalAlignment = .center

    package init(size: Point) {
        self.size = size
    }
}
