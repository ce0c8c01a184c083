import CardPressGeometry
import CardPressModel
import CardPressScene

/// What one kind of element does in layout. It is made once, which finds its images and shapes its text; it may then
/// be measured any number of times, and is placed once. All sizes are of the whole box, padding included.
///
/// A `textScale` is the factor by which the stacks around it shrink their texts. At 0, each has its `minFontSize`.
protocol ContentLayout {
    /// Whether a smaller `textScale` may make it smaller.
    var hasText: Bool { get }
    /// Whether it can do with less than its natural width, by wrapping.
    var wraps: Bool { get }
    /// An image's, each of whose sides follows from the other. Nil for what keeps no proportion.
    var ownHeight: Double? { get }
    /// The least size that its box may have.
    var paddingSize: Point { get }

    /// What `auto` makes its width where there is room. `height` is nil unless that is settled already.
    func naturalWidth(height: Double?, textScale: Double) -> Double
    /// The least that it needs if it gives way.
    func leastWidth(textScale: Double) -> Double
    /// What `auto` makes its height.
    func naturalHeight(width: Double, textScale: Double) -> Double
    /// The least that it needs if it gives way, with its texts at their smallest.
    func leastHeight(width: Double) -> Double
    /// The least that it needs if its texts are cut, each to a letter or to a line.
    func cutWidth() -> Double
    func cutHeight(width: Double) -> Double
    /// Of its first line, from the top of its box. Nil if it has none.
    func baseline(in allocation: Allocation) -> Double?

    /// Gives the nodes in the space of the element's box, whose centre is the origin.
    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) throws -> PlacedContent
}

/// For what has no text, and fills whatever box it is given.
extension ContentLayout {
    var hasText: Bool { false }
    var wraps: Bool { false }
    var ownHeight: Double? { nil }
    var paddingSize: Point { .zero }

    func naturalWidth(height: Double?, textScale: Double) -> Double { 0 }
    func naturalHeight(width: Double, textScale: Double) -> Double { 0 }
    func leastWidth(textScale: Double) -> Double { 0 }
    func leastHeight(width: Double) -> Double { 0 }
    func cutWidth() -> Double { 0 }
    func cutHeight(width: Double) -> Double { 0 }
    func baseline(in allocation: Allocation) -> Double? { nil }
}

/// The box that an element has been given.
struct Allocation: Hashable {
    var size: Point
    /// False if the height is only what the content asked for. An image that stretches to it then keeps its width.
    var isHeightGiven = true
    var textScale = 1.0
    /// Whether the element has `grow`, or follows the size of one that has. It must then make do with this size.
    var givesWay = false
}

/// What an element shows inside its box.
struct PlacedContent {
    var nodes: [SceneNode] = []
    var text: PlacedElement.Text?
    var spills: [Spill] = []
}
