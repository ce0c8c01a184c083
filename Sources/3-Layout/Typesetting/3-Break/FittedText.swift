import CardPressGeometry

/// A text measured in a box: its size and its lines are settled, but no glyph has been placed.
package struct FittedText: Sendable {
    package let fontSize: Double
    /// Whether the text is whole, but even one line or letter is larger than the box.
    package let overflows: Bool
    let box: TextBox
    /// In multiples of `fontSize`.
    let lineHeight: Double
    let lines: [Line]
    let overhang: Overhang
    /// What ends the last line of a text that is cut.
    let ellipsis: GlyphBuffer?

    package var lineCount: Int { lines.count }
    package var isCut: Bool { ellipsis != nil }

    /// The height of its lines and of the ink that reaches out of them, in multiples of `fontSize`.
    package var relativeHeight: Double { lines.height(lineHeight: lineHeight) + overhang.total }

    /// The width of the widest line before it is justified, and the height of all the lines.
    package var size: Point {
        Point(lines.greatestWidth * fontSize, lines.height(lineHeight: lineHeight) * fontSize)
    }
}
