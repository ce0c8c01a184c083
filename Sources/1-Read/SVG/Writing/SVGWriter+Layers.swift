import CardPressGeometry
import CardPressSupport

/// What any element may have: a transform, an opacity, a clip, a mask and filters.
extension SVGWriter {
    private static let lackingBlendModes: Set<String> = ["plus-lighter", "plus-darker"]

    /// `content` is given the element's tag with all of those set, and the context inside its transform.
    func writeLayer(
        _ element: SVGElement, as name: String, in outer: Context, isTransformed: Bool = true,
        overriding: [String: String] = [:],
        content: (SVGTag, Context) throws -> Written
    ) throws -> Written {
        var context = outer
        restrictEffects(in: &context)
        let style = context.style
        var tag = SVGTag(name, copying: name == "g" ? [:] : element.attributes, style: style)
        tag.attributes.merge(overriding) { _, new in new }
        var effects = Written()

        let found = isTransformed ? geometry.transform(of: element, in: context) : Affine()
        let map = found ?? Affine()
        if found == nil {
            effects.omit(.feature("transform: \(style["transform"] ?? style["transform-origin"] ?? "")"))
        }
        tag.attributes["transform"] = SVGTransform.markup(of: map, on: element, style: style)
        context.map = outer.map * map
        context.isSeen = outer.isSeen && !style.isTransparent
        notes.hasTurns = notes.hasTurns || map.isTurned

        noteUnread(.own, of: style, in: &effects)
        if let mode = style["mix-blend-mode"], Self.lackingBlendModes.contains(mode) {
            effects.omit(.feature("mix-blend-mode: " + mode))
        }
        effects.add(try addMask(to: &tag, of: element, in: context))
        effects.add(try addClip(to: &tag, of: element, in: context))
        if context.route.isEmpty, tag.style["mask"] ?? tag.style["clip-path"] != nil { context.isCut = true }
        let filters = try addFilters(to: &tag, of: element, in: context)
        effects.add(filters)

        var written =
            try tag.style["filter"] == nil
            ? content(tag, context) : writeFiltered(tag, region: filters.filterRegion, in: context, content: content)
        // A mask or a clip shows nothing by itself, but a filter may.
        if !written.shows, !filters.shows { effects.hide() }
        written.add(effects)
        if !context.isSeen { written.hide() }

        let layers = ["opacity", "filter", "mask", "mix-blend-mode"].count { name in
            tag.style[name].map { $0 != "normal" && SVGLength($0)?.fraction != 1 } ?? false
        }
        written.cost.surfaces += layers + (tag.style["clip-path"] == nil ? 0 : 1)
        written.cost.passes += Double(layers) + (tag.style["mask"] == nil ? 0 : SVGCost.passesOfMask)
        written.cost.enlarge(by: map.density)
        return written
    }

    /// The context for what lies in a mask, a clip, a pattern or a marker, which inherits from its place in the file.
    func context(inside resource: SVGElement, usedIn outer: Context) -> Context {
        var context = outer
        context.style = SVGStyle(of: resource, in: SVGStyle(inheritedBy: resource))
        context.role = .paint
        context.route = []
        return context
    }

    private func restrictEffects(in context: inout Context) {
        var ignored: [String] = []
        if context.role != .paint { ignored += ["opacity", "mask", "filter", "mix-blend-mode"] }
        if output.purpose == .silhouette { ignored += ["opacity", "mask", "clip-path"] }
        for name in ignored {
            context.style.own[name] = nil
        }
    }

    private func addMask(to tag: inout SVGTag, of element: SVGElement, in outer: Context) throws -> Written {
        var written = Written()
        guard let value = outer.style.given("mask") else { return written }
        if !value.hasPrefix("url") { written.omit(.feature("mask: " + value)) }
        guard let mask = target(ofURL: value, in: outer, noting: &written), mask.name == "mask" else { return written }

        var context = context(inside: mask, usedIn: outer)
        let scale = enterUnits(mask["maskContentUnits"], of: element, usedIn: outer, context: &context)
        var used = try share(mask, in: context) { id in
            try entering(mask) {
                var tag = SVGTag("mask", id: id, copying: mask.attributes, style: context.style)
                var written = try addMask(to: &tag, of: mask, in: context)
                written.add(try emit(tag) { try writeChildren(of: mask, in: context) })
                return written
            }
        }
        tag.style["mask"] = "url(#\(used.id))"
        used.written.cost.enlarge(by: scale.density)
        return used.written
    }

    private func addClip(to tag: inout SVGTag, of element: SVGElement, in outer: Context) throws -> Written {
        var written = Written()
        guard let value = outer.style.given("clip-path") else { return written }
        if !value.hasPrefix("url"), value.contains("(") { written.omit(.feature("clip-path: " + value)) }
        guard let clip = target(ofURL: value, in: outer, noting: &written), clip.name == "clipPath" else {
            return written
        }

        var context = context(inside: clip, usedIn: outer)
        _ = enterUnits(clip["clipPathUnits"], of: element, usedIn: outer, context: &context)
        let isComplex = geometry.isComplex(clip: clip, in: context)
        let isMask = isComplex && tag.style["mask"] == nil
        context.role = isMask ? .stencil : .clip
        let used = try share(clip, in: context) { id in
            try entering(clip) {
                try isMask ? writeStencil(clip, id: id, in: context) : writeClip(clip, id: id, in: context)
            }
        }
        tag.style[isMask ? "mask" : "clip-path"] = "url(#\(used.id))"
        written.add(used.written)
        if isComplex, !isMask { written.omit(.feature("a mask together with a clip of several layers")) }
        return written
    }

    private func writeClip(_ clip: SVGElement, id: String, in context: Context) throws -> Written {
        var tag = SVGTag("clipPath", ["id": id])
        tag.attributes["clipPathUnits"] = clip["clipPathUnits"]
        let map = geometry.transform(of: clip, in: context) ?? Affine()
        tag.attributes["transform"] = SVGTransform.markup(of: map, on: clip, style: context.style)
        return try emit(tag) { try writeChildren(of: clip, in: context) }
    }

    /// librsvg joins all the shapes of a clip into one path, and clips none of them. In a mask they are white shapes.
    private func writeStencil(_ clip: SVGElement, id: String, in context: Context) throws -> Written {
        let units = clip["clipPathUnits"] ?? "userSpaceOnUse"
        var mask = SVGTag("mask", ["id": id, "maskUnits": units, "maskContentUnits": units])
        let map = geometry.transform(of: clip, in: context) ?? Affine()
        let bounds = geometry.bounds(of: clip, in: context)?.mapped(by: map) ?? Rect(high: context.viewport)
        mask.place(in: bounds.isEmpty ? Rect(high: .zero) : bounds.grown(by: bounds.size.max()))
        return try emit(mask) {
            try writeLayer(clip, as: "g", in: context) { tag, context in
                try emit(tag) { try writeChildren(of: clip, in: context) }
            }
        }
    }

    /// Goes into the units of the element's bounds, if `units` asks for those. It returns their map.
    private func enterUnits(_ units: String?, of element: SVGElement, usedIn outer: Context, context: inout Context)
        -> Affine
    {
        guard units == "objectBoundingBox" else { return Affine() }
        let scale = Affine(scale: geometry.bounds(of: element, in: outer)?.size ?? outer.viewport)
        context.map = outer.map * scale
        context.isLocated = false
        return scale
    }
}
