import CardPressGeometry
import CardPressSupport

/// Fills, strokes and markers.
extension SVGWriter {
    private static let gradients: Set<String> = ["linearGradient", "radialGradient"]
    /// In lower case, since the drafts of SVG 2 spelt them both ways.
    private static let lackingPaints: Set<String> = ["meshgradient", "hatch", "solidcolor"]
    private static let markedShapes: Set<String> = ["line", "path", "polygon", "polyline"]
    private static let longestTemplateChain = 32
    /// The size of a marker that gives none.
    private static let markerSide = 3.0

    /// Gives a shape or a run of text its whole style. `bounds` is asked only for a pattern.
    func paint(_ tag: inout SVGTag, in context: Context, bounds: () -> Rect?) throws -> Written {
        var written = Written()
        let style = context.style
        tag.add(style.inherited)
        guard context.role == .paint else {
            tag.style = tag.style.filter { !$0.key.hasPrefix("stroke") && !$0.key.hasPrefix("fill") }
            tag.style["fill"] = "white"
            tag.style["fill-rule"] = style["clip-rule"]
            written.shows = true
            return written
        }

        for name in ["fill", "stroke"] {
            let value = style.paint(name)
            var paint = Written()
            tag.style[name] = try value.hasPrefix("url") ? server(value, in: context, bounds, noting: &paint) : value
            paint.shows = !["none", "transparent"].contains(tag.style[name]) || !paint.omissions.isEmpty
            if SVGLength(style[name + "-opacity"])?.number == 0 { paint.hide() }
            written.add(paint)
        }
        if output.purpose == .silhouette {
            tag.style["fill"] = "black"
            tag.style["fill-opacity"] = nil
        }
        if written.shows || style.unread["fill"] != nil || style.unread["stroke"] != nil {
            noteUnread(.inherited, of: style, in: &written)
        }
        return written
    }

    /// Works `pathLength` and `non-scaling-stroke` into the stroke's lengths, and counts the dashes.
    func adjustStroke(of tag: inout SVGTag, in context: Context, path: () -> Path?) -> Written {
        var written = Written()
        let style = context.style
        guard tag.style["stroke"] ?? "none" != "none" else { return written }
        func pixels(_ name: String) -> [Double] {
            SVGLength.list(tag.style[name] ?? "").compactMap {
                $0.pixels(of: context.diagonal, fontSize: style.fontSize)
            }
        }
        func scale(_ names: [String], by factor: Double) {
            for name in names where !pixels(name).isEmpty {
                tag.style[name] = pixels(name).map { "\($0 * factor)" }.joined(separator: " ")
            }
        }
        let dashNames = ["stroke-dasharray", "stroke-dashoffset"]

        if style["vector-effect"] == "non-scaling-stroke", pixels("stroke-width") != [0] {
            written.isBound = true
            let map = tree.frame.map * context.map
            let isEven = map.scale.max() / map.scale.min() < 1.01 && abs(map.xAxis.dot(map.yAxis)) < 0.01 * map.density
            if !isEven { written.omit(.feature("non-scaling-stroke on a stretched shape")) }
            tag.style["stroke-width"] = tag.style["stroke-width"] ?? "1"
            scale(dashNames + ["stroke-width"], by: 1 / map.density.squareRoot())
        }

        guard pixels("stroke-dasharray").reduce(0, +) > 0 else { return written }
        // For path data with a mistake, no line is taken to be longer than the viewport.
        let length = path()?.length ?? Double(tag.attributes["d"]?.utf8.count ?? 0) * context.diagonal
        if let stated = SVGLength(tag.attributes["pathLength"])?.number, stated > 0 {
            scale(dashNames, by: length / stated)
        }
        let dashes = pixels("stroke-dasharray")
        let period = dashes.reduce(0, +)
        if period > 0 { written.cost.effectTime = length / period * Double(dashes.count) / 2 * SVGCost.Time.dash }
        return written
    }

    func addMarkers(to tag: inout SVGTag, in outer: Context) throws -> Written {
        var written = Written()
        guard outer.role == .paint, Self.markedShapes.contains(tag.name) else { return written }
        for name in SVGProperty.markers {
            guard let marker = target(ofURL: outer.style[name], in: outer, noting: &written), marker.name == "marker"
            else { continue }

            let sides = ["markerWidth", "markerHeight"].map { SVGLength(marker[$0])?.number ?? Self.markerSide }
            let frame = SVGFrame(of: marker, size: Point(sides[0], sides[1]))
            let width = outer.style.pixels(tag.style["stroke-width"], of: outer.diagonal) ?? 1
            let scale = frame.map.scale * (marker["markerUnits"] == "userSpaceOnUse" ? 1 : width)
            var context = context(inside: marker, usedIn: outer)
            context.map = Affine(scale: outer.map.scale * scale)
            context.isLocated = false

            var used = try writeResource(marker, attributes: marker.attributes, content: marker, in: context)
            tag.style[name] = "url(#\(used.id))"
            used.written.cost.enlarge(by: scale.x * scale.y)
            // A corner takes at least four bytes.
            let corners = (tag.attributes["d"] ?? tag.attributes["points"] ?? "").utf8.count / 4
            written.add(used.written, times: name == "marker-mid" ? Double(max(1, corners)) : 1)
        }
        return written
    }

    /// A gradient, a pattern or a filter takes the attributes that it lacks from the one that its `href` names, and its
    /// content too if it has none.
    func template(of element: SVGElement, in context: Context, noting written: inout Written)
        -> (attributes: [String: String], content: SVGElement)
    {
        var chain = [element]
        while chain.count < Self.longestTemplateChain,
            let next = target(of: chain.last?["href"], in: context, noting: &written),
            next.name == element.name || Self.gradients.isSuperset(of: [next.name, element.name])
        {
            chain.append(next)
        }
        let attributes = chain.reduce(into: [:]) { all, link in all.merge(link.attributes) { nearer, _ in nearer } }
        let content = chain.first { $0.children.contains { !["title", "desc", "metadata"].contains($0.name) } }
        return (attributes, content ?? element)
    }

    /// What librsvg is given for a paint that starts with `url()`.
    private func server(_ value: String, in context: Context, _ bounds: () -> Rect?, noting written: inout Written)
        throws -> String
    {
        let fallback = CSS.functions(in: value).first.map { value[$0.range.upperBound...].trimmed } ?? ""
        var found = Written()
        let server = target(ofURL: value, in: context, noting: &found)

        if let server, server.name == "pattern" || Self.gradients.contains(server.name) {
            let used =
                try server.name == "pattern"
                ? writePattern(server, in: context, bounds: bounds()) : writeGradient(server, in: context)
            written.add(used.written)
            return "url(#\(used.id)) \(fallback)"
        }
        if let server, Self.lackingPaints.contains(server.name.lowercased()) {
            found.omit(.feature("<\(server.name)>"))
        }
        if fallback.isEmpty || server != nil { written.add(found) }
        return fallback.isEmpty ? "none" : fallback
    }

    private func writeGradient(_ gradient: SVGElement, in outer: Context) throws -> Definition {
        var anywhere = outer
        anywhere.style = SVGStyle()
        return try share(gradient, in: anywhere) { id in
            var written = Written()
            let (attributes, content) = template(of: gradient, in: outer, noting: &written)
            let style = context(inside: content, usedIn: outer).style
            emit(SVGTag(gradient.name, id: id, copying: attributes)) {
                for stop in content.children where stop.name == "stop" {
                    let style = SVGStyle(of: stop, in: style)
                    let offset = stop["offset"].flatMap { SVGLength($0) == nil ? nil : $0 } ?? "0"
                    var tag = SVGTag("stop", copying: ["offset": offset], style: style)
                    tag.style["color"] = style["color"]
                    emit(tag)
                    if let declaration = style.unread["stop-color"] { written.omit(.feature(declaration)) }
                    written.cost.elements += 1
                }
            }
            return written
        }
    }

    private func writePattern(_ pattern: SVGElement, in outer: Context, bounds: Rect?) throws -> Definition {
        var written = Written()
        let (attributes, content) = template(of: pattern, in: outer, noting: &written)
        let shapeSize = bounds.map { $0.isEmpty ? .zero : $0.size } ?? outer.viewport
        let sides = ["width", "height"].map { SVGLength(attributes[$0])?.fraction ?? 0 }
        let size =
            attributes["patternUnits"] == "userSpaceOnUse"
            ? SVGGeometry.box(of: attributes, in: outer).size : Point(sides[0], sides[1]) * shapeSize
        let placement = SVGTransform(box: .empty, style: outer.style).map(of: attributes["patternTransform"] ?? "")
        let scale = placement?.scale ?? .one
        let contentScale =
            SVGFrame.viewBox(of: SVGElement("pattern", attributes: attributes)).map { size / $0.size }
            ?? (attributes["patternContentUnits"] == "objectBoundingBox" ? shapeSize : .one)
        let area = abs(size.x * size.y) * scale.x * scale.y

        var context = context(inside: content, usedIn: outer)
        context.map = Affine(scale: outer.map.scale * scale * contentScale)
        context.isLocated = false
        context.tileArea = area * outer.map.density
        let used = try writeResource(pattern, attributes: attributes, content: content, in: context)

        // The layers of its content are as large as the tile, and not as the drawing.
        written.add(used.written)
        written.cost.enlarge(by: Affine(scale: scale * contentScale).density)
        written.cost.tileArea += area * Double(1 + written.cost.surfaces)
        written.cost.tilePasses += area * (1 + written.cost.passes)
        written.cost.surfaces = 0
        written.cost.passes = 0
        return (used.id, written)
    }

    private func writeResource(
        _ resource: SVGElement, attributes: [String: String], content: SVGElement, in context: Context
    ) throws -> Definition {
        try share(resource, in: context) { id in
            try entering(resource) {
                let tag = SVGTag(resource.name, id: id, copying: attributes, style: context.style)
                return try emit(tag) { try writeChildren(of: content, in: context) }
            }
        }
    }
}
