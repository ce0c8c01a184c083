import CardPressTestCards
import CardPressTesting
import Testing

/// One small golden for each kind of outline, and for each way to fill one.
struct ShapePictureTests {
    private static let elements: [String: String] = [
        "path": #""path": "M0 0H8V5Q8 9 4 10Q0 9 0 5Z M4 2L6 5H2Z", "fillRule": "evenodd", "color": "teal""#,
        "open-path": #""path": "M0 4L2 0L4 4Q6 -2 8 4", "border": {"color": "crimson"}"#,
        "star": #""shape": "star", "color": "gold", "border": {"width": 2}"#,
        "polygon": #""shape": "polygon", "points": 7, "color": "navy""#,
        "corners": #""color": "teal", "cornerRadius": [30, 4, 16, 0]"#,
        "dashes": #""cornerRadius": 14, "border": {"width": 3, "dash": [9, 4]}"#,
        "gradient-center": #""shape": "circle", "color": {"radial": ["white", "navy"], "center": [0.3, 0.3]}"#,
        "dither": ##""color": {"linear": ["#404040", "#444444"], "dither": true}"##,
        "tiles": #""image": "quarters.jpg", "contentMode": "tile", "tileSize": 16, "frame": "circle""#,
        "cap-insets": #""image": "diamond.svg", "capInsets": 16"#,
        "pixel-art": #""image": "quarters.jpg", "interpolation": "none", "contentMode": "fill""#,
    ]

    @Test(arguments: elements.keys.sorted()) func shapesLookRight(name: String) throws {
        let element = #"{\#(try #require(Self.elements[name])), "transform": {"size": [72, 52]}}"#
        expectGolden(try card(element, size: "[84, 64]"), named: "shape-\(name)")
    }
}
