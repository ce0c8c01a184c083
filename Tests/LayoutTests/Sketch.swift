import CardPressGeometry
import CardPressLayout
import CardPressScene

/// The JSON of an element, in few words.
struct Sketch: CustomStringConvertible {
    private let keys: [String]

    var description: String { "{" + keys.joined(separator: ", ") + "}" }

    /// Each `A` is a square of the font size.
    static func text(_ words: String = "AA", _ fontSize: Int = 20) -> Sketch {
        Sketch(keys: [#""text": "\#(words)""#, #""fontSize": \#(fontSize)"#])
    }

    static let shape = Sketch(keys: [#""color": "red""#])
    static let line = Sketch(keys: [#""shape": "line""#])
    /// It is 40 × 20.
    static let image = Sketch(keys: [#""image": "a.png""#])

    static func box(_ width: Int, _ height: Int) -> Sketch { shape.sized("\(width), \(height)") }
    static func group(_ children: Sketch...) -> Sketch { Sketch(keys: [#""elements": \#(children)"#]) }

    static func row(_ children: Sketch...) -> Sketch {
        Sketch(keys: [#""stack": "horizontal""#, #""elements": \#(children)"#])
    }

    static func column(_ children: Sketch...) -> Sketch {
        Sketch(keys: [#""stack": "vertical""#, #""elements": \#(children)"#])
    }

    var growing: Sketch { with(#""grow": 1"#) }
    var auto: Sketch { sized(#""auto", "auto""#) }

    func with(_ more: String) -> Sketch { Sketch(keys: keys + [more]) }
    func sized(_ sides: String) -> Sketch { with(#""transform": {"size": [\#(sides)]}"#) }
    func aligned(_ alignment: String) -> Sketch { with(#""alignItems": "\#(alignment)""#) }

    /// Alone on a card of 200 × 100, where a point is a pixel, lines are one font size high, and texts shrink to 5.
    func laidOut(cardKeys: String = #""minFontSize": 5"#) throws -> CardLayout {
        try layOut(description, keys: #""dpi": 72, "textFont": "block.ttf", "lineHeight": 1, \#(cardKeys)"#)
    }
}

extension CardLayout {
    /// The x, y, width and height of each element but those that hold others, from the trim's top left, to a tenth.
    var leafBoxes: [[Double]] {
        leaves.map { leaf in
            let corner = leaf.centre + (scene.metrics.size - leaf.element.size) / 2
            return [corner.x, corner.y, leaf.element.size.x, leaf.element.size.y].map(tenths)
        }
    }

    /// In painting order, to a tenth.
    var fontSizes: [Double] { leaves.compactMap(\.element.text?.fontSize).map(tenths) }

    private var leaves: [Leaf] { Leaf.all(in: scene.nodes, transform: Affine()) }

    private func tenths(_ length: Double) -> Double { (length * 10).rounded() / 10 }
}

private struct Leaf {
    let element: PlacedElement
    let centre: Point

    static func all(in nodes: [SceneNode], transform outer: Affine) -> [Leaf] {
        nodes.compactMap(\.group).flatMap { group in
            let transform = outer * group.transform
            let inner = all(in: group.children, transform: transform)
            guard inner.isEmpty, let element = group.element else { return inner }
            return [Leaf(element: element, centre: transform.translation)]
        }
    }
}
