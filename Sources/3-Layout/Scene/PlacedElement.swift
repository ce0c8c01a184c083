import CardPressGeometry
import CardPressModel
import CardPressTypesetting

/// What became of an element in layout. `check` lists these, and a golden failure names them.
package struct PlacedElement: Sendable {
    /// How a text was set.
    package struct Text: Sendable {
        /// As they were written, markup included.
        package let words: String
        /// 0 if there are no lines.
        package let fontSize: Double
        /// Gives the text of each line. It is worked out only if asked for.
        package let lines: @Sendable () -> [String]
        package let lineCount: Int
        /// In the order of first use. There is at least one.
        package let fonts: [FontEntry]
        package let isCut: Bool
        /// What its lines take, in the element's own space.
        package let bounds: Rect
        /// Gives points on the edges of its glyphs and icons, in the same space. They are worked out only if asked for.
        package let ink: @Sendable () -> [Point]
        /// What it means if words are lost.
        package let overflow: TextOverflow
        /// The name of the installed file that it is hyphenated by.
        package var installedPatterns: String?

        package init(
            words: String,
            fontSize: Double,
            lines: @escaping @Sendable () -> [String],
            lineCount: Int,
            fonts: [FontEntry],
            isCut: Bool,
            bounds: Rect,
            ink: @escaping @Sendable () -> [Point],
            overflow: TextOverflow
        ) {
            self.words = words
            self.fontSize = fontSize
            self.lines = lines
            self.lineCount = lineCount
            self.fonts = fonts
            self.isCut = isCut
            self.bounds = bounds
            self.ink = ink
            self.overflow = overflow
        }
    }

    package let id: ElementID
    package let kind: ElementKind
    /// Of its box, whose centre is the origin of its group's space.
    package let size: Point
    /// In degrees clockwise, within its group.
    package let rotation: Double
    package let text: Text?

    package init(id: ElementID, kind: ElementKind, size: Point, rotation: Double, text: Text?) {
        self.id = id
        self.kind = kind
        self.size = size
        self.rotation = rotation
        self.text = text
    }

    /// In its own space.
    package var box: Rect { Rect(centred: size) }
}
