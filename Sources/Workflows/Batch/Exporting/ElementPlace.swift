import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Where an element lies on a picture, and where it was written. It is kept for every element of a deck, so it is small.
package struct ElementPlace: Sendable {
    /// As in `text "cost"`.
    package let title: String
    /// This and the next are in the picture's pixels, before the element is turned.
    package let centre: Point
    package let size: Point
    /// In degrees clockwise.
    package let rotation: Double
    /// For a text: the size that fits, in points on paper and in the picture's pixels.
    package let fontSize: (points: Double, pixels: Double)?
    package let location: Diagnostic.Location?

    init(_ drawn: DrawnElement, on canvas: Canvas) {
        title = drawn.placed.source.title
        centre = drawn.transform.translation
        size = drawn.placed.size * canvas.scale
        rotation = drawn.rotation
        fontSize = drawn.placed.text.map { text in
            let pixels = text.fontSize * canvas.scale
            return (pixels / canvas.dpi * Length.pointsPerInch, pixels)
        }
        location = drawn.placed.source.location
    }
}
