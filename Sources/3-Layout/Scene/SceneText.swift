import CardPressGeometry
import CardPressModel
import CardPressTypesetting

/// Lines of glyph runs. Each run keeps its font, its glyphs and the text that they show.
package struct SceneText: Sendable {
    package struct Line: Sendable {
        /// Icons, and the bitmaps of those glyphs that have one. They lie under the marks.
        package var pictures: [SceneNode] = []
        /// From left to right.
        package var marks: [Mark] = []

        package init() {}
    }

    package struct Mark: Sendable {
        package enum Shape: Sendable {
            case glyphs(GlyphRun)
            /// An underline or a strike.
            case rule(Rect)
        }

        package let shape: Shape
        /// Nil for the text's own paint.
        package let color: Color?

        package init(_ shape: Shape, color: Color?) {
            self.shape = shape
            self.color = color
        }
    }

    /// A line around the letters. It covers none of them, and shows through none.
    package struct Stroke: Sendable {
        /// How far it reaches beyond them.
        package let radius: Double
        package let paint: ScenePaint

        package init(radius: Double, paint: ScenePaint) {
            self.radius = radius
            self.paint = paint
        }
    }

    package let lines: [Line]
    package let paint: ScenePaint
    package let stroke: Stroke?

    package init(lines: [Line], paint: ScenePaint, stroke: Stroke?) {
        self.lines = lines
        self.paint = paint
        self.stroke = stroke
    }
}
