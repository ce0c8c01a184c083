import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressScene

/// A part of the picture whose changes an element could be the cause of.
struct Suspect {
    /// In pixels around what an element painted, since it may have moved a little.
    private static let paintMargin = 2.0
    /// In pixels around a text's box.
    private static let textBoxMargin = 3.0
    /// In font sizes. Text that was changed may have reached further in the golden.
    private static let textMargin = 0.5

    let title: String
    let reach: Rect
    /// What suspects are ranked by, in square pixels.
    let area: Double

    /// What the element painted and, for text, its whole box too, which other words may have filled.
    /// `scale` is in pixels for each unit of the card.
    static func all(for element: DrawnElement, scale: Double) -> [Suspect] {
        guard !element.bounds.isEmpty else { return [] }
        let title = element.placed.source.title
        let painted = element.bounds.rect
        guard let text = element.placed.text else {
            return [Suspect(title: title, reach: painted.grown(by: paintMargin), area: area(of: painted))]
        }

        let margin = paintMargin + text.fontSize * scale * textMargin
        let box = element.placed.box.mapped(by: element.transform).grown(by: textBoxMargin)
        return [
            Suspect(title: title, reach: painted.grown(by: margin), area: area(of: painted)),
            Suspect(title: title, reach: box, area: area(of: box)),
        ]
    }

    private static func area(of rect: Rect) -> Double {
        rect.size.x * rect.size.y
    }
}
