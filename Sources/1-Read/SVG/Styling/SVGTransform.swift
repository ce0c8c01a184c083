import CardPressGeometry
import CardPressSupport

/// Reads transforms, as attributes and as CSS write them.
struct SVGTransform {
    private static let originWords: [String: String] = [
        "left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%",
    ]

    private static let attributeSteps: [String: String] = [
        "matrix": "matrix", "translate": "translate", "scale": "scale", "rotate": "rotate", "skewx": "skewX",
        "skewy": "skewY",
    ]

    /// What percentages and the origin refer to.
    let box: Rect
    let style: SVGStyle

    /// Whether CSS has a say in it, so that the attribute alone does not give it.
    static func isStyled(_ style: SVGStyle) -> Bool {
        ["transform", "transform-origin", "transform-box", "translate", "rotate", "scale"].contains { style[$0] != nil }
    }

    /// Whether a browser takes the list in a style, where lengths and angles need the units that an attribute leaves out.
    static func isCSS(_ list: String) -> Bool {
        CSS.functions(in: list).allSatisfy { function in
            if ["matrix", "scale", "perspective", "rotate3d"].contains(where: function.name.hasPrefix) { return true }
            return ["translate", "rotate", "skew"].contains(where: function.name.hasPrefix)
                && SVGLength.list(function.arguments).allSatisfy { !$0.unit.isEmpty || $0.number == 0 }
        }
    }

    /// What librsvg is given for `map`, which is the element's. It reads numbers in single precision, so the steps of
    /// a plain attribute are more exact than their product.
    static func markup(of map: Affine, on element: SVGElement, style: SVGStyle) -> String? {
        guard map != Affine() else { return nil }
        guard element.parent != nil, !isStyled(style) else { return map.matrix }
        var steps: [String] = []
        for function in CSS.functions(in: element["transform"] ?? "") {
            let arguments = SVGLength.list(function.arguments)
            guard let name = attributeSteps[function.name], arguments.allSatisfy(\.unit.isEmpty) else {
                return map.matrix
            }
            steps.append("\(name)(\(arguments.map { "\($0.number)" }.joined(separator: ",")))")
        }
        return steps.joined(separator: " ")
    }

    /// Nil if the list has a mistake, or leaves the plane.
    func map(of list: String) -> Affine? {
        var map = Affine()
        for function in CSS.functions(in: list) {
            guard let step = step(function.name, SVGLength.list(function.arguments)) else { return nil }
            map = map * step
        }
        return map
    }

    /// All that the style and the attribute say, about the origin. Nil if the style cannot be followed.
    func styledMap(attribute: String?, defaultOrigin: String) -> Affine? {
        let single = ["translate", "rotate", "scale"].compactMap { name in style.given(name).map { "\(name)(\($0))" } }
        // An attribute with a mistake is passed over.
        let list = style["transform"] ?? attribute.flatMap { map(of: $0) == nil ? nil : $0 } ?? ""
        guard let map = map(of: single.joined() + list),
            let origin = origin(style["transform-origin"] ?? defaultOrigin)
        else { return nil }
        return Affine(translation: origin) * map * Affine(translation: -origin)
    }

    private func origin(_ text: String) -> Point? {
        var words = Array((CSS.split(text.lowercased()[...], at: .space) + ["center"]).prefix(2))
        guard words.count == 2 else { return nil }
        if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) { words.reverse() }
        return offset(words.compactMap { SVGLength(Self.originWords[$0] ?? $0) }).map { box.low + $0 }
    }

    private func offset(_ lengths: [SVGLength]) -> Point? {
        let parts = zip(lengths, [box.size.x, box.size.y]).compactMap { $0.pixels(of: $1, fontSize: style.fontSize) }
        return parts.count == 2 ? Point(parts[0], parts[1]) : nil
    }

    private func step(_ name: String, _ arguments: [SVGLength]) -> Affine? {
        let zero = SVGLength(number: 0, unit: "")
        let numbers = arguments.map(\.fraction)
        let slopes = arguments.map { Affine.direction(degrees: $0.degrees ?? 0) }.map { $0.y / $0.x }
        switch (name, arguments.count) {
        case ("matrix", 6):
            let columns = stride(from: 0, to: 6, by: 2).map { Point(numbers[$0], numbers[$0 + 1]) }
            return Affine(xAxis: columns[0], yAxis: columns[1], translation: columns[2])
        case ("translate", 1...2), ("translatex", 1), ("translate3d", 3):
            return offset(arguments + [zero]).map { Affine(translation: $0) }
        case ("translatey", 1): return offset([zero] + arguments).map { Affine(translation: $0) }
        case ("translatez", 1): return Affine()
        case ("scale", 1): return Affine(scale: Point(repeating: numbers[0]))
        case ("scale", 2), ("scale3d", 3): return Affine(scale: Point(numbers[0], numbers[1]))
        case ("scalex", 1): return Affine(scale: Point(numbers[0], 1))
        case ("scaley", 1): return Affine(scale: Point(1, numbers[0]))
        case ("rotate", 1), ("rotatez", 1): return arguments[0].degrees.map { Affine(degrees: $0) }
        case ("rotate", 3):
            let centre = Point(numbers[1], numbers[2])
            return Affine(degrees: numbers[0], translation: centre) * Affine(translation: -centre)
        case ("skewx", 1), ("skew", 1): return Affine(yAxis: Point(slopes[0], 1))
        case ("skewy", 1): return Affine(xAxis: Point(1, slopes[0]))
        case ("skew", 2): return Affine(xAxis: Point(1, slopes[1]), yAxis: Point(slopes[0], 1))
        default: return nil
        }
    }
}
