import CardModel
import Geometry
import Scene

/// What one kind of element does in layout. It is made once, which finds its images and shapes its text; it may then
/// be measured in any number of boxes, and is placed in one.
protocol ContentLayout {
    /// What measuring finds out and placing needs.
    associatedtype Measurement

    func measure(in size: Point) throws -> Measurement

    /// Gives the nodes in the space of the element's box, whose centre is the origin.
    func place(_ measurement: Measurement, diagnostics: inout [Diagnostic]) throws -> PlacedContent
}

/// What an element shows inside its box.
struct PlacedContent {
    var nodes: [SceneNode] = []
    var text: PlacedElement.Text?
}
