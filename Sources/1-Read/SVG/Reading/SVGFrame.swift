import CardPressGeometry

/// The size of an `<svg>`, a `<symbol>` or the like, and how its content lies in that.
struct SVGFrame: Sendable {
    /// What browsers give a drawing that has no size. Percentages are of this.
    private static let defaultViewBox = Rect(high: [300, 150])

    /// In user units.
    let viewBox: Rect
    /// In CSS pixels. Nil if only the content can tell it.
    let size: Point?
    private let aspectRule: String

    /// `given` takes the place of its own `width` and `height`.
    init(of element: SVGElement, size given: Point? = nil) {
        func side(_ name: String) -> Double? {
            SVGLength(element[name])?.pixels(of: nil).flatMap { $0 > 0 && $0.isFinite ? $0 : nil }
        }
        let width = given?.x ?? side("width")
        let height = given?.y ?? side("height")
        aspectRule = element["preserveAspectRatio"] ?? ""

        if let box = Self.viewBox(of: element) {
            viewBox = box
            let proportion = box.size.x / box.size.y
            let ownWidth = width ?? height.map { $0 * proportion } ?? box.size.x
            size = Point(ownWidth, height ?? width.map { $0 / proportion } ?? box.size.y)
        } else if let width, let height {
            viewBox = Rect(high: [width, height])
            size = viewBox.size
        } else {
            viewBox = Self.defaultViewBox
            size = nil
        }
    }

    static func viewBox(of element: SVGElement) -> Rect? {
        let numbers = SVGLength.numbers(in: element["viewBox"])
        guard numbers.count == 4 else { return nil }
        let box = Rect(corner: Point(numbers[0], numbers[1]), size: Point(numbers[2], numbers[3]))
        return box.isEmpty ? nil : box
    }

    /// All that its size takes in, in user units. That is more than its `viewBox` if their proportions differ.
    var page: Rect? { size.map { Rect(high: $0).mapped(by: map.inverse) } }

    /// From user units to CSS pixels from the top left, as `preserveAspectRatio` asks (SVG 2, section 8.2).
    var map: Affine {
        let size = size ?? viewBox.size
        var scale = size / viewBox.size
        if !aspectRule.contains("none") {
            scale = Point(repeating: aspectRule.contains("slice") ? scale.max() : scale.min())
        }
        let alignment = Point(alignment(along: "x"), alignment(along: "Y"))
        return Affine(scale: scale, translation: (size - viewBox.size * scale) * alignment - viewBox.low * scale)
    }

    /// The share of the spare room that lies before the content. `axis` is spelled as in `xMinYMax`.
    private func alignment(along axis: String) -> Double {
        if aspectRule.contains(axis + "Min") { return 0 }
        return aspectRule.contains(axis + "Max") ? 1 : 0.5
    }
}
