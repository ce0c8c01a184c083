import CardPressGeometry
import CardPressSupport

/// Works out where the elements of an SVG lie, as far as that takes no fonts.
struct SVGGeometry {
    typealias Context = SVGWriter.Context

    static let lengthNames = ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"]
    /// Beyond these, bounds count as unknown, since uses can multiply and nest.
    private static let mostSteps = SVGLimit.drawnElements
    private static let mostDepth = 64
    /// In bytes. Shorter data cannot cross itself often enough to be worth measuring.
    private static let longestQuickPath = 16_384
    private static let mostMeasuredSegments = 200_000

    private var steps = 0
    private var depth = 0
    private var complexClips: [SVGElement: Bool] = [:]

    /// From `x`, `y`, `width` and `height`.
    static func box(of attributes: [String: String], in context: Context, defaultSize: Point = .zero) -> Rect {
        return Rect(
            corner: point("x", "y", of: attributes, in: context),
            size: point("width", "height", of: attributes, in: context, or: defaultSize))
    }

    /// Nil for path data with a mistake, of which librsvg draws the start, or with more segments than a card's may have.
    static func path(of shape: String, attributes: [String: String], in context: Context) -> Path? {
        let corner = point("rx", "ry", of: attributes, in: context, or: Point(repeating: -1))
        let radii = corner.replacing(with: max(0, corner.max()), where: corner .< 0)
        switch shape {
        case "rect":
            let box = box(of: attributes, in: context)
            return box.isEmpty ? Path() : Outline.rectangle(box, cornerRadii: Radii(repeating: radii.min())).path
        case "circle", "ellipse":
            let radius = context.style.pixels(attributes["r"], of: context.diagonal) ?? 0
            let centre = point("cx", "cy", of: attributes, in: context)
            var path = Path()
            path.arc(around: centre, radii: shape == "circle" ? Point(repeating: radius) : radii, quarters: 0..<4)
            return path
        case "line":
            return Path(polygon: [
                point("x1", "y1", of: attributes, in: context), point("x2", "y2", of: attributes, in: context),
            ])
        case "polygon", "polyline":
            let numbers = SVGLength.numbers(in: attributes["points"])
            let points = (0..<numbers.count / 2).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) }
            return Path(polygon: points + points.prefix(shape == "polygon" ? 1 : 0))
        default:
            return try? PathData(parsing: attributes["d"] ?? "").path
        }
    }

    static func likelyCrossings(of shape: SVGTag, in context: Context) -> Double {
        guard let data = shape.attributes[shape.name == "path" ? "d" : "points"], data.utf8.count > longestQuickPath
        else { return 0 }
        let measured =
            shape.name == "path"
            ? PathData.start(of: data, mostSegments: mostMeasuredSegments)
            : path(of: shape.name, attributes: shape.attributes, in: context)
        return measured?.likelyCrossings ?? 0
    }

    /// Without strokes, and inside the element's own transform. `context` has its style. Nil if they are not known.
    mutating func bounds(of element: SVGElement, in context: Context) -> Rect? {
        steps += 1
        depth += 1
        defer { depth -= 1 }
        guard steps <= Self.mostSteps, depth <= Self.mostDepth else { return nil }

        switch element.name {
        case _ where SVGElement.shapes.contains(element.name):
            return Self.path(of: element, in: context)?.tightBounds
        case "image":
            let box = Self.box(of: element.attributes, in: context)
            return box.isEmpty ? nil : box
        case "use":
            let shift = Affine(translation: Self.box(of: element.attributes, in: context).low)
            return bounds(of: context.tree.element(at: element["href"]).map { [$0] } ?? [], in: context, after: shift)
        case "g", "a", "switch", "clipPath":
            return bounds(of: element.children.filter { $0.name != "symbol" }, in: context, after: Affine())
        default:
            return nil
        }
    }

    /// `context` has the element's style. Nil if that asks for what cannot be followed.
    mutating func transform(of element: SVGElement, in context: Context) -> Affine? {
        let style = context.style
        let frame = context.tree.frame
        let isRoot = element === context.tree.root
        guard isRoot || SVGTransform.isStyled(style) else {
            return element["transform"].flatMap(SVGTransform(box: .empty, style: style).map) ?? Affine()
        }
        guard element["transform"] != nil || SVGTransform.isStyled(style) else { return Affine() }

        // Browsers turn a root about its centre, in the pixels around it.
        if isRoot {
            let transform = SVGTransform(box: Rect(high: frame.size ?? frame.viewBox.size), style: style)
            let map = transform.styledMap(attribute: element["transform"], defaultOrigin: "center")
            return map.map { frame.map.inverse * $0 * frame.map }
        }
        let isOfShape = style["transform-box"].map { $0 != "view-box" } ?? false
        let box = isOfShape ? bounds(of: element, in: context) : Rect(high: context.viewport)
        let reference = box.map { $0.size.min() >= 0 ? $0 : Rect(high: .zero) }
        let map = SVGTransform(box: reference ?? Rect(high: .zero), style: style)
            .styledMap(attribute: element["transform"], defaultOrigin: "0 0")
        return reference != nil || map == Affine() ? map : nil
    }

    /// Whether a clip is more than one path that is filled by one rule. `context` has its style.
    mutating func isComplex(clip: SVGElement, in context: Context) -> Bool {
        if let known = complexClips[clip] { return known }
        let shapes = clip.children.filter { SVGElement.parts.contains($0.name) }
        var isComplex = context.style.given("clip-path") != nil
        var directions: Set<Bool> = []
        var earlier = Rect.empty
        for shape in shapes {
            let inner = context.styled(for: shape)
            if inner.style.given("clip-path") != nil { isComplex = true }
            guard shapes.count > 1, let path = Self.path(of: shape, in: inner) else { continue }

            // Where two shapes overlap, the even-odd rule or opposite directions would leave a hole.
            let placed = path.mapped(by: transform(of: shape, in: inner) ?? Affine())
            directions.insert(placed.isClockwise)
            let mayCancel = directions.count > 1 || inner.style["clip-rule"] == "evenodd"
            if mayCancel, placed.bounds.meets(earlier) { isComplex = true }
            earlier = earlier.union(placed.bounds)
        }
        complexClips[clip] = isComplex
        return isComplex
    }

    private mutating func bounds(of children: [SVGElement], in outer: Context, after shift: Affine) -> Rect? {
        var all = Rect.empty
        for child in children where SVGElement.parts.contains(child.name) {
            let context = outer.styled(for: child)
            guard context.style["display"] != "none" else { continue }
            guard let own = bounds(of: child, in: context), let map = transform(of: child, in: context) else {
                return nil
            }
            guard own.size.min() >= 0 else { continue }
            all = all.union(Path(polygon: own.corners).mapped(by: shift * map).bounds)
        }
        return all
    }

    private static func path(of shape: SVGElement, in context: Context) -> Path? {
        let styled = context.style.own.filter { lengthNames.contains($0.key) }
        return path(of: shape.name, attributes: shape.attributes.merging(styled) { _, own in own }, in: context)
    }

    private static func point(
        _ x: String, _ y: String, of attributes: [String: String], in context: Context, or fallback: Point = .zero
    ) -> Point {
        Point(
            context.style.pixels(attributes[x], of: context.viewport.x) ?? fallback.x,
            context.style.pixels(attributes[y], of: context.viewport.y) ?? fallback.y)
    }
}

extension Path {
    var length: Double { lines.reduce(0) { $0 + $1.length } }

    /// Roughly how often it may cross itself: how often it goes across its bounds, times how often up and down them.
    fileprivate var likelyCrossings: Double {
        let size = bounds.size
        guard size.min() > 0 else { return 0 }
        var travel = Point.zero
        for line in lines {
            for (start, end) in zip(line.points, line.points.dropFirst()) {
                travel += Point(abs(end.x - start.x), abs(end.y - start.y))
            }
        }
        return travel.x / size.x * travel.y / size.y
    }

    /// On the whole, with y down.
    fileprivate var isClockwise: Bool {
        let doubleAreas = lines.map { line in
            zip(line.points, line.points.dropFirst() + line.points.prefix(1)).reduce(0) { $0 + $1.0.cross($1.1) }
        }
        return doubleAreas.reduce(0, +) > 0
    }

    private var lines: [Polyline] { polylines(tolerance: bounds.size.max() / 10_000, isClosed: false) }
}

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
