/// Text whose stretches have their own font and size. What else they have is the caller's business.
package struct StyledText {
    package struct Style {
        package var font: FontEntry
        package var isBold: Bool = false
        package var isItalic: Bool = false
        /// In multiples of the text's size, as is `rise`.
        package var scale: Double = 1
        /// How far the baseline is lifted.
        package var rise: Double = 0
        package var isUnderlined: Bool = false
        package var isStruck: Bool = false
        /// Set for an inline picture: its width over its height.
        package var pictureAspect: Double?

        package init(font: FontEntry) { self.font = font }
    }

    /// UTF-16, with one kind of line end.
    private(set) var units: [UInt16] = []
    /// For each code unit, the number of its style.
    private(set) var styleNumbers: [Int32] = []
    private(set) var styles: [Style] = []
    /// Sets the height of a line.
    let font: FontEntry
    package var language: String = ""
    /// In multiples of the text's size.
    package var letterSpacing: Double = 0

    package init(font: FontEntry) { self.font = font }

    /// Adds a stretch. Stretches are numbered from 0 in the order they are added.
    package mutating func append(_ text: String, style: Style) {
        var previous: UInt16 = 0
        for unit in style.pictureAspect == nil ? text.utf16 : "\u{FFFC}".utf16 {
            defer { previous = unit }
            switch unit {
            case 10 where previous == 13: continue
            case 10...13, 0x85, 0x2028, 0x2029: units.append(10)
            case 9: units.append(32)
            case 0..<32, 0x7F..<0xA0: continue
            default: units.append(unit)
            }
        }
        styleNumbers += repeatElement(Int32(styles.count), count: units.count - styleNumbers.count)
        styles.append(style)
    }

    /// Makes one line of all. Spaces typed at its end count towards its width, as in the Cards app.
    mutating func joinLines() {
        let end = units.count - units.reversed().prefix { $0 == 32 }.count
        units = units.indices.map { $0 >= end ? 0xA0 : units[$0] == 10 ? 32 : units[$0] }
    }
}
