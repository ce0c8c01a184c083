import CardPressGeometry
import CardPressModel

/// An outline that is filled or stroked.
package struct ScenePath: Sendable {
    package enum Style: Sendable {
        case fill
        /// All that lies within `radius` of the outline, on both sides of it.
        case stroke(radius: Double)
        /// The same for contours that are not closed unless they return to their start. It has round ends.
        case openStroke(radius: Double)
        /// The parts of a stroke that the pattern of lengths on and off draws. They have square ends.
        case dashes([Double], radius: Double, isOpen: Bool)
    }

    package let outline: Outline
    package let style: Style
    package let paint: ScenePaint

    package init(_ outline: Outline, style: Style = .fill, paint: ScenePaint) {
        self.outline = outline
        self.style = style
        self.paint = paint
    }
}

/// A paint with the rectangle that a gradient spans.
package struct ScenePaint: Sendable {
    package let paint: Paint
    package let bounds: Rect

    package init(_ paint: Paint, over bounds: Rect) {
        self.paint = paint
        self.bounds = bounds
    }
}
