import CardPressGeometry
import CardPressSupport

/// A start tag for librsvg.
struct SVGTag {
    /// The writer has acted on these, or has no use for them.
    private static let settled: Set<String> = [
        "class", "href", "id", "lang", "marker", "requiredExtensions", "requiredFeatures", "style",
        "systemLanguage", "transform", "xmlns",
    ]

    var name: String
    var attributes: [String: String]
    var style: [String: String] = [:]

    init(_ name: String, _ attributes: [String: String] = [:], style: [String: String] = [:]) {
        self.name = name
        self.attributes = attributes
        self.style = style
    }

    /// With the attributes that are not properties, and the properties that librsvg acts on and does not pass down.
    init(_ name: String, copying attributes: [String: String], style: SVGStyle) {
        self.name = name
        self.attributes = attributes.filter { name, _ in
            !name.utf8.contains(.colon) && !Self.settled.contains(name) && SVGProperty.all[name]?.isAttribute != true
        }
        add(style.own)
        // Lengths in `em` and `ex` go by it.
        if name != "g" { self.style["font-size"] = "\(style.fontSize)px" }
    }

    var markup: String {
        var text = "<" + name
        for (name, value) in attributes.sorted(by: { $0.key < $1.key }) {
            text += " \(name)=\"\(value.markupEscaped)\""
        }
        let declarations = style.map { $0 + ":" + $1 }.sorted().joined(separator: ";")
        return text + (style.isEmpty ? ">" : " style=\"\(declarations.markupEscaped)\">")
    }

    /// Those that librsvg is given as they are. One with an address must be set by hand, to what the writer defined.
    mutating func add(_ properties: [String: String]) {
        for (name, value) in properties where !value.hasPrefix("url") {
            if case .passed = SVGProperty.all[name]?.treatment { style[name] = value }
        }
    }

    mutating func place(in box: Rect) {
        attributes["x"] = "\(box.low.x)"
        attributes["y"] = "\(box.low.y)"
        attributes["width"] = "\(box.size.x)"
        attributes["height"] = "\(box.size.y)"
    }
}

extension Rect {
    var viewBox: String { "\(low.x) \(low.y) \(size.x) \(size.y)" }

    var area: Double { isEmpty ? 0 : size.x * size.y }
}

extension Affine {
    var matrix: String {
        "matrix(\([xAxis, yAxis, translation].map { "\($0.x),\($0.y)" }.joined(separator: ",")))"
    }

    /// The factor by which it enlarges areas.
    var density: Double { scale.x * scale.y }

    /// Whether it takes the axes off the axes by enough to see.
    var isTurned: Bool {
        let along = abs(xAxis.x * yAxis.y)
        let across = abs(xAxis.y * yAxis.x)
        let slant = along >= across ? Point(xAxis.y, yAxis.x) : Point(xAxis.x, yAxis.y)
        return (slant / scale).length > 1e-3
    }
}
