import CardFormats
import CardModel
import Geometry
import Resolve

/// A box that elements are placed in, with the origin at its centre.
struct Container {
    /// They take percentages of this box's size.
    let units: Units
    /// The box with what lies beyond its edges and should be covered too.
    let bleedBox: Rect

    /// The size of an element's box.
    func size(of element: ResolvedElement) -> Point {
        guard let size = element.transform.size else { return defaultBox(for: element).size }
        return pointwiseMax(units.point(size), .zero)
    }

    /// From the space of an element of that size to the container's.
    func transform(of element: ResolvedElement, size: Point) -> Affine {
        Affine(degrees: element.transform.rotation, translation: centre(of: element, size: size))
    }

    private func centre(of element: ResolvedElement, size: Point) -> Point {
        let transform = element.transform
        if let corner = transform.position { return units.point(corner) + (size - units.whole) / 2 }
        // The bleed may be wider on one side, so the default box's centre need not be the origin.
        return units.point(transform.offset) + (transform.size == nil ? defaultBox(for: element).centre : .zero)
    }

    /// Art covers the bleed, and text stays on the card.
    private func defaultBox(for element: ResolvedElement) -> Rect {
        switch element.source.kind {
        case .image, .shape: bleedBox
        case .text: Rect(centred: units.whole)
        }
    }
}
