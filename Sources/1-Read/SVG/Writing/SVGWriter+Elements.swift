import CardPressGeometry
import CardPressSupport

/// The walk over what is drawn: roots, groups, uses and shapes.
extension SVGWriter {
    /// Those that a browser or Inkscape shows, and librsvg does not.
    private static let foreign: Set<String> = ["foreignObject", "flowRoot", "mesh", "video", "iframe", "include"]
    private static let htmlPictures: Set<String> = ["img", "svg", "video", "canvas", "iframe", "input", "hr"]
    /// These bear only on some elements, which look for themselves whether they can be read.
    private static let particularProperties: Set<String> = SVGProperty.geometry.union([
        "background", "background-color", "background-image", "backdrop-filter", "border", "border-radius",
        "inline-size", "shape-inside", "stop-color", "flood-color", "lighting-color", "word-spacing",
    ])

    /// A root is written as a group, since librsvg's own root is needed to place the drawing.
    func writeRoot(of tree: SVGTree, part: SVGElement?, in outer: Context) throws -> Written {
        let root = tree.root
        var context = outer
        context.tree = tree
        context.viewport = tree.frame.viewBox.size
        context.style = SVGStyle(of: root, in: SVGStyle())
        if part != nil {
            // A sprite sheet's root is hidden.
            context.style.inherited["visibility"] = nil
        } else if context.style["display"] == "none" {
            return Written()
        }

        var written = try entering(root) {
            if let part, part.isDefinition {
                return try writeLayer(root, as: "g", in: context, isTransformed: false) { tag, context in
                    try emit(tag) { try write(Self.use(of: part), in: context) }
                }
            }
            context.route = part.map { ($0.ancestors.reversed() + [$0]).dropFirst() } ?? []
            return try writeLayer(root, as: "g", in: context) { tag, context in
                try emit(tag) {
                    var written = part == nil ? writeBackground(in: context) : Written()
                    written.add(try writeChildren(of: root, in: context))
                    return written
                }
            }
        }
        for address in tree.linkedSheets {
            written.omit(.outside(address.hasPrefix("data:") ? "data:" : address))
        }
        return written
    }

    func writeChildren(of parent: SVGElement, in outer: Context) throws -> Written {
        var context = outer
        let next = context.route.popFirst()
        var children = next.map { [$0] } ?? parent.children.filter(meetsConditions)
        if parent.name == "switch" {
            let choices = children.filter { SVGElement.parts.contains($0.name) }
            children = Array((choices + children.filter { Self.foreign.contains($0.name) }).prefix(1))
        }

        var written = Written()
        for child in children where child.name != "symbol" {
            written.add(try write(child, in: context))
        }
        return written
    }

    /// `overriding` are attributes that take the place of the element's own.
    func write(_ element: SVGElement, in outer: Context, overriding: [String: String] = [:]) throws -> Written {
        let isForeign = Self.foreign.contains(element.name.withoutPrefix)
        guard isForeign || SVGElement.parts.contains(element.name) else { return Written() }
        let context = outer.styled(for: element)
        guard context.style["display"] != "none" || element.name == "symbol" else { return Written() }
        if isForeign { return omit(element, in: context) }

        let name = SVGElement.groups.contains(element.name) && element.name != "svg" ? "g" : element.name
        return try entering(element) {
            try writeLayer(element, as: name, in: context, overriding: overriding) { tag, context in
                switch name {
                case "g": return try emit(tag) { try writeChildren(of: element, in: context) }
                case "svg", "symbol": return try writeViewport(element, tag: tag, in: context)
                case "use": return try writeUse(element, tag: tag, in: context)
                case "text": return try writeText(element, tag: tag, in: context)
                case "image": return try writeImage(element, tag: tag, in: context)
                default: return try writeShape(element, tag: tag, in: context)
                }
            }
        }
    }

    /// Notes each declaration of that reach that cannot be followed.
    func noteUnread(_ reach: SVGProperty.Reach, of style: SVGStyle, in written: inout Written) {
        for (name, declaration) in style.unread.sorted(by: { $0.key < $1.key }) {
            guard SVGProperty.all[name]?.reach ?? .own == reach, !Self.particularProperties.contains(name) else {
                continue
            }
            if name == "color", !style.inherited.values.contains("currentcolor") { continue }
            written.omit(reach == .text ? .textFeature(declaration) : .feature(declaration))
        }
    }

    /// Puts the lengths that place an element in a form that librsvg reads, with those of its style on top.
    func settleGeometry(of tag: inout SVGTag, in context: Context) -> Written {
        let isStyled = SVGElement.shapes.contains(tag.name) || tag.name == "image"
        var written = Written()
        for name in SVGGeometry.lengthNames {
            guard let value = (isStyled ? context.style.own[name] : nil) ?? tag.attributes[name] else { continue }
            tag.attributes[name] = context.style.lengths(value)
            if tag.attributes[name] == nil { written.omit(.feature("\(name): \(value)")) }
        }
        if tag.name == "path", let path = context.style.own["d"].map(CSS.functions)?.first {
            tag.attributes["d"] = CSS.unquoted(path.arguments)
        }
        return written
    }

    /// As in browsers, `requiredFeatures` always holds and no extension is known.
    func meetsConditions(_ element: SVGElement) -> Bool {
        guard element["requiredExtensions"] == nil || element.name == "foreignObject" else { return false }
        return element["systemLanguage"]?.lowercased().split(separator: ",").map(\.trimmed).contains { tag in
            tag == language || tag.hasPrefix(language + "-") || language.hasPrefix(tag + "-")
        } ?? true
    }

    private static func use(of part: SVGElement) -> SVGElement {
        var attributes = ["href": "#" + (part["id"] ?? "")]
        if part.name == "symbol", let size = SVGFrame.viewBox(of: part)?.size {
            attributes["width"] = "\(size.x)"
            attributes["height"] = "\(size.y)"
        }
        return SVGElement("use", attributes: attributes)
    }

    /// It does not count as something that shows, so a sprite sheet with a background is still known for one.
    private func writeBackground(in context: Context) -> Written {
        let style = context.style
        var written = Written()
        let plain = style.given("background").flatMap(SVGStyle.plainColor)
        for name in ["background-color", "background-image"] + (plain == nil ? ["background"] : []) {
            let unsupported = name == "background-color" ? nil : style.given(name).map { "\(name): \($0)" }
            if let declaration = style.unread[name] ?? unsupported { written.omit(.feature(declaration)) }
        }
        let color = (style["background-color"] ?? plain).flatMap { $0 == "transparent" ? nil : $0 }
        for name in color == nil ? ["border"] : ["border", "border-radius"] {
            guard let value = style.given(name) else { continue }
            let words = CSS.split(value[...], at: .space)
            let isUnseen = words.contains { $0 == "none" || $0 == "transparent" || SVGLength($0)?.number == 0 }
            if !isUnseen { written.omit(.feature("\(name): \(value)")) }
        }

        guard output.purpose == .picture, let color else { return written }
        var tag = SVGTag("rect")
        tag.add(["fill": color, "color": style["color"] ?? "black"])
        tag.place(in: context.tree.frame.page ?? Rect(high: output.size).mapped(by: (output.map * context.map).inverse))
        emit(tag)
        return written
    }

    private func omit(_ element: SVGElement, in outer: Context) -> Written {
        var written = Written()
        var context = outer
        context.map = outer.map * (geometry.transform(of: element, in: outer) ?? Affine())
        guard context.style.isVisible, !context.style.isTransparent else { return written }

        let hasWords = !element.text.trimmed.isEmpty
        switch element.name.withoutPrefix {
        case "flowRoot":
            let frame = element.children.first { $0.name == "flowRegion" }?.children.first
            let isOff = isOffPage(frame.flatMap { geometry.bounds(of: $0, in: context) }, in: context)
            if hasWords, !isOff { written.omit(.textFeature("<flowRoot>")) }
        case "foreignObject":
            let box = SVGGeometry.box(of: element.attributes, in: context)
            let hasRoom = !box.isEmpty && !isOffPage(box, in: context)
            guard hasRoom || (box.isEmpty && context.style["overflow"] == "visible") else { break }
            if element.children.contains(where: { showsInHTML($0, in: context.style) }) {
                written.omit(hasWords ? .textFeature("<foreignObject>") : .feature("<foreignObject>"))
            }
        case "include":
            written.omit(.outside(element["href"] ?? element.name))
        default:
            written.omit(.feature("<\(element.name)>"))
        }
        return written
    }

    private func showsInHTML(_ element: SVGElement, in parent: SVGStyle) -> Bool {
        let style = SVGStyle(of: element, in: parent)
        let name = element.name.withoutPrefix
        guard style["display"] != "none", !["style", "script", "audio"].contains(name) else { return false }

        let fills = ["background", "background-color", "background-image", "border"]
        let isFilled = fills.contains { style.given($0).map { $0 != "transparent" } ?? false }
        let isFrosted = hasPainted && style.given("backdrop-filter") != nil
        let hasWords = element.content.contains { piece in
            if case .text(let text) = piece { !text.trimmed.isEmpty } else { false }
        }
        // An empty span has no area to fill.
        return hasWords || Self.htmlPictures.contains(name) || (name != "span" && (isFilled || isFrosted))
            || element.children.contains { showsInHTML($0, in: style) }
    }

    private func writeViewport(_ element: SVGElement, tag: SVGTag, in outer: Context) throws -> Written {
        var tag = tag
        var written = settleGeometry(of: &tag, in: outer)
        let box = SVGGeometry.box(of: tag.attributes, in: outer, defaultSize: outer.viewport)
        guard !box.isEmpty else { return Written() }
        let frame = SVGFrame(of: element, size: box.size)

        var context = outer
        context.map = outer.map * Affine(translation: box.low) * frame.map
        context.viewport = frame.viewBox.size
        written.add(try emit(tag) { try writeChildren(of: element, in: context) })
        written.cost.enlarge(by: frame.map.density)
        return written
    }

    private func writeUse(_ element: SVGElement, tag: SVGTag, in outer: Context) throws -> Written {
        var tag = tag
        var written = settleGeometry(of: &tag, in: outer)
        guard let target = target(of: element["href"], in: outer, noting: &written) else { return written }

        var context = outer
        context.map = outer.map * Affine(translation: SVGGeometry.box(of: tag.attributes, in: outer).low)
        for paint in ["fill", "stroke"] {
            context.style.inherited["context-" + paint] = outer.style.paint(paint)
        }
        // Some releases of librsvg take the size from the use alone, and some from what it shows.
        var size: [String: String] = [:]
        for name in ["width", "height"] where target.name == "svg" || target.name == "symbol" {
            size[name] = tag.attributes[name] ?? target[name].flatMap(outer.style.lengths)
            tag.attributes[name] = size[name]
        }

        let used = try share(target, in: context, variant: "\(size["width"] ?? "") \(size["height"] ?? "")") { id in
            try write(target, in: context, overriding: size.merging(["id": id]) { _, new in new })
        }
        tag.attributes["href"] = "#" + used.id
        emit(tag)
        written.add(used.written)
        return written
    }

    private func writeShape(_ element: SVGElement, tag: SVGTag, in context: Context) throws -> Written {
        var tag = tag
        var written = settleGeometry(of: &tag, in: context)
        let shape = tag
        let path = { SVGGeometry.path(of: shape.name, attributes: shape.attributes, in: context) }

        written.add(try paint(&tag, in: context, bounds: { path()?.tightBounds }))
        written.add(adjustStroke(of: &tag, in: context, path: path))
        written.add(try addMarkers(to: &tag, in: context))
        written.cost.effectTime += SVGGeometry.likelyCrossings(of: shape, in: context) * SVGCost.Time.crossing
        emit(tag)

        if !context.style.isVisible || (!written.omissions.isEmpty && isOffPage(path()?.bounds, in: context)) {
            written.isBound = written.isBound || context.style.isVisible
            written.hide()
        }
        hasPainted = hasPainted || written.shows
        return written
    }
}
