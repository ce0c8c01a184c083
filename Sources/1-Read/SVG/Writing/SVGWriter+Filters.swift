import CardPressGeometry
import CardPressSupport

/// Filters. Each use gets a copy, which is written and charged for its own region and scale.
extension SVGWriter {
    /// Estimates in nanoseconds for each pixel, from timing librsvg on one core.
    private enum FilterTime {
        /// These two are for each pixel of the surface, however small the filter's region is.
        static let filter = 8.0
        static let step = 1.2
        /// So is this, since a function such as `blur()` has no region.
        static let function = 100.0

        static let plain = 30.0
        static let blur = 100.0
        /// Below `leastBoxBlur`, a blur is worked out exactly.
        static let fineBlur = 260.0
        static let lighting = 80.0
        static let displacement = 1000.0
        static let octave = 80.0
        static let kernelCell = 13.0
    }

    /// A filter holds its source, that in linear light, and a step's inputs and output.
    private static let filterSurfaces = 5
    /// Cairo makes no larger surface.
    private static let longestTileSide = 32_767.0
    /// A deviation in pixels.
    private static let leastBoxBlur = 2.0
    /// Each octave has half the strength of the last, so later ones cannot be seen.
    private static let mostOctaves = 12.0
    /// librsvg takes a larger radius for this many pixels.
    private static let mostMorphologyRadius = 10.0
    /// librsvg ends the process if a kernel has more cells, or not as many as its order says.
    private static let mostKernelCells = 400
    private static let defaultRegion = ["x": "-10%", "y": "-10%", "width": "120%", "height": "120%"]
    private static let filterFunctions: Set<String> = [
        "blur", "brightness", "contrast", "drop-shadow", "grayscale", "hue-rotate", "invert", "opacity", "saturate",
        "sepia",
    ]
    /// The steps that show something even if the element does not.
    private static let sources: Set<String> = ["feFlood", "feImage", "feTurbulence"]
    private static let stepParts: Set<String> = [
        "feMergeNode", "feFuncR", "feFuncG", "feFuncB", "feFuncA", "feDistantLight", "fePointLight", "feSpotLight",
    ]

    func addFilters(to tag: inout SVGTag, of element: SVGElement, in context: Context) throws -> Written {
        var written = Written()
        guard let value = context.style.given("filter") else { return written }
        var list: [String] = []
        for function in CSS.functions(in: value) {
            if Self.filterFunctions.contains(function.name) {
                let words = CSS.split(function.arguments, at: .space)
                let known = words.compactMap { SVGLength($0) == nil ? SVGStyle.plainColor($0) : $0 }
                if known.count < words.count { written.omit(.feature("filter: " + value)) }
                list.append("\(function.name)(\(known.joined(separator: " ")))")
                written.cost.effectTime += surfacePixels(in: context) * FilterTime.function
            } else if let filter = target(ofURL: String(value[function.range]), in: context, noting: &written),
                filter.name == "filter"
            {
                let used = try define { id in
                    try entering(filter) { try writeFilter(filter, id: id, on: element, in: context) }
                }
                list.append("url(#\(used.id))")
                written.add(used.written)
                written.filterRegion = used.written.filterRegion
            }
        }
        if list.count > 1 { written.filterRegion = nil }
        guard !list.isEmpty else { return written }

        tag.style["filter"] = list.joined(separator: " ")
        tag.style["color"] = context.style["color"]
        notes.hasFilters = true
        written.isBound = true
        written.cost.surfaces += Self.filterSurfaces
        written.cost.effectTime += surfacePixels(in: context) * FilterTime.filter
        return written
    }

    /// librsvg works a filter out along the axes of the pixels, which spoils it on a turned element. It draws a
    /// pattern's tile upright, so such an element becomes one tile that covers all that can show.
    func writeFiltered(_ tag: SVGTag, region: Rect?, in context: Context, content: (SVGTag, Context) throws -> Written)
        throws -> Written
    {
        let toPixels = output.map * context.map
        let surface = Rect(high: output.size).mapped(by: toPixels.inverse)
        // The margin keeps the tile's edges from mixing with their opposites.
        let window = surface.clipped(to: region ?? surface).grown(by: 2 / toPixels.scale.min())
        let canBeTile = !window.isEmpty && (window.size * toPixels.scale).max() <= Self.longestTileSide
        guard output.purpose == .picture, context.isLocated, toPixels.isTurned, canBeTile, tag.name != "symbol"
        else { return try content(tag, context) }

        var inner = tag
        var outer = SVGTag("rect")
        for name in ["id", "transform"] {
            outer.attributes[name] = inner.attributes.removeValue(forKey: name)
        }
        outer.style["mix-blend-mode"] = inner.style.removeValue(forKey: "mix-blend-mode")
        outer.place(in: window)

        var (id, written) = try define { id in
            var pattern = SVGTag("pattern", ["id": id, "patternUnits": "userSpaceOnUse"])
            pattern.place(in: window)
            var upright = context
            upright.map = Affine(scale: context.map.scale)
            upright.isLocated = false
            upright.tileArea = window.area * context.map.density
            return try emit(pattern) {
                try emit(SVGTag("g", ["transform": Affine(translation: -window.low).matrix])) {
                    try content(inner, upright)
                }
            }
        }
        outer.style["fill"] = "url(#\(id))"
        emit(outer)
        written.cost.tileArea += window.area * Double(Self.filterSurfaces + written.cost.surfaces)
        written.cost.tilePasses += window.area * Double(Self.filterSurfaces)
        return written
    }

    private func surfacePixels(in context: Context) -> Double {
        context.tileArea.map { $0 * output.map.density } ?? output.size.x * output.size.y
    }

    private func writeFilter(_ filter: SVGElement, id: String, on element: SVGElement, in outer: Context) throws
        -> Written
    {
        var written = Written()
        let (attributes, content) = template(of: filter, in: outer, noting: &written)
        let context = context(inside: content, usedIn: outer)
        let isOfShape = attributes["filterUnits"] != "userSpaceOnUse"
        let hasShapeUnits = attributes["primitiveUnits"] == "objectBoundingBox"
        let bounds = isOfShape || hasShapeUnits ? geometry.bounds(of: element, in: outer) : nil

        let sides = Self.defaultRegion.merging(attributes) { _, own in own }
        let region = isOfShape ? bounds.map { Self.region(sides, of: $0) } : SVGGeometry.box(of: sides, in: outer)
        written.filterRegion = region
        let toPixels = output.map * outer.map
        let shown = outer.isLocated ? Rect(high: output.size) : region?.mapped(by: toPixels)
        let surface = surfacePixels(in: outer)
        let pixels = min(surface, region?.mapped(by: toPixels).clipped(to: shown ?? .empty).area ?? surface)
        let scale = toPixels.scale * (hasShapeUnits ? bounds?.size ?? outer.viewport : .one)

        try emit(SVGTag("filter", id: id, copying: attributes)) {
            for child in content.children where child.name.hasPrefix("fe") {
                for step in try steps(for: child, scale: scale, in: context, noting: &written) {
                    try countElement()
                    emit(step.tag) { step.parts.forEach(emit) }
                    let count = Double(1 + step.parts.count)
                    written.cost.elements += count
                    written.cost.effectTime +=
                        surface * count * FilterTime.step + pixels * Self.time(of: step, scale: scale)
                    // A filter keeps each result that has a name until it ends.
                    if step.tag.attributes["result"] != nil { written.cost.surfaces += 1 }
                }
                if Self.sources.contains(child.name) { written.shows = true }
            }
        }
        return written
    }

    private static func region(_ sides: [String: String], of bounds: Rect) -> Rect {
        let shares = ["x", "y", "width", "height"].map { SVGLength(sides[$0])?.fraction ?? 0 }
        return Rect(
            corner: bounds.low + Point(shares[0], shares[1]) * bounds.size,
            size: Point(shares[2], shares[3]) * bounds.size)
    }

    private static func time(of whole: FilterStep, scale: Point) -> Double {
        let step = whole.tag
        switch step.name {
        case "feGaussianBlur":
            let isFine = (step.pair("stdDeviation", or: 0) * scale).min() < leastBoxBlur
            return isFine ? FilterTime.fineBlur : FilterTime.blur
        case "feDisplacementMap": return FilterTime.displacement
        case "feMerge": return FilterTime.plain * Double(whole.parts.count)
        case "feDiffuseLighting", "feSpecularLighting": return FilterTime.lighting
        case "feTurbulence": return FilterTime.octave * max(1, step.pair("numOctaves", or: 1).x)
        case "feConvolveMatrix":
            let order = step.pair("order", or: 3)
            return FilterTime.plain + FilterTime.kernelCell * abs(order.x * order.y)
        case "feMorphology":
            let radii = step.pair("radius", or: 0) * scale
            let sides = 2 * Point(min(abs(radii.x), mostMorphologyRadius), min(abs(radii.y), mostMorphologyRadius)) + 1
            return FilterTime.plain + FilterTime.kernelCell * sides.x * sides.y
        default: return FilterTime.plain
        }
    }

    /// The steps that librsvg is given for one of the file's. `scale` is the pixels in one of its units.
    private func steps(for element: SVGElement, scale: Point, in outer: Context, noting written: inout Written) throws
        -> [FilterStep]
    {
        let style = SVGStyle(of: element, in: outer.style)
        var tag = SVGTag(element.name, copying: element.attributes, style: style)
        tag.add(style.inherited.filter { $0.key.hasPrefix("color") })
        // Browsers pass it over, and a small one makes librsvg enlarge the surface without bound.
        tag.attributes["kernelUnitLength"] = nil
        for declaration in ["flood-color", "lighting-color"].compactMap({ style.unread[$0] }) {
            written.omit(.feature(declaration))
        }

        switch element.name {
        case "feDropShadow":
            return Self.steps(ofDropShadow: tag)
        case "feMorphology":
            return Self.steps(ofMorphology: tag, scale: scale, reach: surfacePixels(in: outer).squareRoot() * 2)
        case "feTurbulence" where tag.pair("numOctaves", or: 1).x > Self.mostOctaves:
            tag.attributes["numOctaves"] = "\(Int(Self.mostOctaves))"
        case "feConvolveMatrix":
            let order = tag.pair("order", or: 3)
            let cells = SVGLength.numbers(in: element["kernelMatrix"])
            let isSound = order.min() >= 1 && order == order.rounded(.down) && Double(cells.count) == order.x * order.y
            if isSound, cells.count > Self.mostKernelCells {
                written.omit(.feature("<feConvolveMatrix> with more than \(Self.mostKernelCells) cells"))
            }
            tag.attributes["order"] = [order.x, order.y].map { String(Int($0, within: 0...cells.count)) }.joined(
                separator: " ")
            tag.attributes["kernelMatrix"] = cells.map { "\($0)" }.joined(separator: " ")
            // A step with a wrong kernel passes its input on.
            if !isSound || cells.count > Self.mostKernelCells { tag.name = "feOffset" }
        case "feImage":
            tag.attributes["href"] = try source(ofFilterImage: element, in: outer, noting: &written)
        default:
            break
        }
        let parts = element.children.filter { Self.stepParts.contains($0.name) }
        return [FilterStep(tag: tag, parts: parts.map { SVGTag($0.name, copying: $0.attributes) })]
    }

    private func source(ofFilterImage element: SVGElement, in outer: Context, noting written: inout Written) throws
        -> String?
    {
        if let target = outer.tree.element(at: element["href"]) {
            var context = outer
            context.style = SVGStyle(inheritedBy: target)
            context.isLocated = false
            let used = try share(target, in: context) { try write(target, in: context, overriding: ["id": $0]) }
            written.add(used.written)
            return "#" + used.id
        }
        switch try picture(of: element, in: outer, noting: &written) {
        case .bitmap(let address, _): return address
        case .drawing: written.omit(.feature("an SVG in <feImage>"))
        case nil: break
        }
        return nil
    }

    /// As Filter Effects 1 spells it out, in section 9.12. Older releases of librsvg do not have it.
    private static func steps(ofDropShadow shadow: SVGTag) -> [FilterStep] {
        func step(_ name: String, _ attributes: [String: String]) -> SVGTag {
            SVGTag(name, attributes, style: shadow.style)
        }
        let own = shadow.attributes
        let source = step("feOffset", own.filter { $0.key == "in" }.merging(["result": "shadow-source"]) { $1 })
        let merge = step("feMerge", own.filter { ["x", "y", "width", "height", "result"].contains($0.key) })
        let steps = [
            source,
            step("feGaussianBlur", ["stdDeviation": own["stdDeviation"] ?? "2"]),
            step("feOffset", ["dx": own["dx"] ?? "2", "dy": own["dy"] ?? "2", "result": "shadow-shape"]),
            step("feFlood", [:]),
            step("feComposite", ["in2": "shadow-shape", "operator": "in"]),
        ]
        let layers = [SVGTag("feMergeNode"), SVGTag("feMergeNode", ["in": "shadow-source"])]
        return steps.map { FilterStep(tag: $0) } + [FilterStep(tag: merge, parts: layers)]
    }

    /// Goes across and then down, in strides that librsvg takes in full. That gives the same pixels as one large step
    /// would, and sooner. A radius of more than `reach` pixels has no further effect.
    private static func steps(ofMorphology morphology: SVGTag, scale: Point, reach: Double) -> [FilterStep] {
        let radii = morphology.pair("radius", or: 0) * scale
        guard radii.min() >= 0, radii.max() > 0, reach.isFinite else { return [FilterStep(tag: morphology)] }

        var strides: [Point] = []
        for axis in radii.indices {
            // librsvg rounds a radius up to whole pixels.
            let wanted = Int(min(radii[axis], reach).rounded(.up), within: 0...Limit.canvasSide)
            for done in stride(from: 0, to: Double(wanted), by: mostMorphologyRadius) {
                var radius = Point.zero
                radius[axis] = (min(Double(wanted) - done, mostMorphologyRadius) - 0.5) / scale[axis]
                strides.append(radius)
            }
        }
        return strides.enumerated().map { index, radius in
            var tag = morphology
            tag.attributes["radius"] = "\(radius.x) \(radius.y)"
            if index > 0 { tag.attributes["in"] = nil }
            if index < strides.count - 1 {
                tag.attributes = tag.attributes.filter { ["in", "operator", "radius"].contains($0.key) }
            }
            return FilterStep(tag: tag)
        }
    }
}

/// A step of a filter, with its lights, transfer functions or layers.
private struct FilterStep {
    let tag: SVGTag
    var parts: [SVGTag] = []
}

extension SVGTag {
    /// An attribute with one number for both axes, or one for each.
    fileprivate func pair(_ name: String, or fallback: Double) -> Point {
        let numbers = SVGLength.numbers(in: attributes[name])
        return Point(numbers.first ?? fallback, numbers.last ?? fallback)
    }
}
