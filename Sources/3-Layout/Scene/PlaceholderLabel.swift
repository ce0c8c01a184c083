import CardPressGeometry

/// The name of a missing image, to be written in the box that stands for it.
package struct PlaceholderLabel: Sendable {
    /// At its largest.
    package let text: SceneText
    /// Of the text, about whose centre it is shrunk to fit.
    package let bounds: Rect

    package init(text: SceneText, bounds: Rect) {
        self.text = text
        self.bounds = bounds
    }
}
