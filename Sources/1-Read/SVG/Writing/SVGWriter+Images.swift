import CardPressGeometry
import CardPressSupport

/// The pictures and drawings that an SVG holds.
extension SVGWriter {
    func writeImage(_ element: SVGElement, tag: SVGTag, in context: Context) throws -> Written {
        var tag = tag
        var written = settleGeometry(of: &tag, in: context)
        var box = SVGGeometry.box(of: tag.attributes, in: context)
        let isAuto = ["width", "height"].map { SVGLength(tag.attributes[$0]) == nil }
        guard context.style.isVisible, context.role == .paint, !box.isEmpty || isAuto.contains(true) else {
            return Written()
        }
        if !box.isEmpty, !context.isSeen || isOffPage(box, in: context) || output.purpose == .silhouette {
            // Only its bounds count.
            tag.name = "rect"
            tag.style["fill"] = output.purpose == .silhouette ? "black" : "none"
            emit(tag)
            written.isBound = true
            return written
        }
        guard let picture = try picture(of: element, in: context, noting: &written) else { return written }

        if isAuto.contains(true) {
            let scale = isAuto[0] && isAuto[1] ? 1 : (box.size / picture.size).max()
            box.high = box.low + picture.size * scale
            tag.place(in: box)
        }
        switch picture {
        case .bitmap(let address, _):
            // librsvg leaves a picture out of the bounds. That is better than all of one that is cut.
            if output.purpose == .measuring, !context.isCut {
                tag.name = "rect"
            } else {
                tag.attributes["href"] = address
                tag.add(context.style.inherited.filter { $0.key == "image-rendering" })
            }
            emit(tag)
            written.shows = true
            hasPainted = true
        case .drawing(let tree):
            written.add(try writeDrawing(tree, size: picture.size, in: box, tag: tag, in: context))
        }
        return written
    }

    /// That of an `<image>` or an `<feImage>`. Nil if it has none that can be drawn.
    func picture(of element: SVGElement, in context: Context, noting written: inout Written) throws
        -> EmbeddedPictures.Content?
    {
        guard let address = element["href"]?.trimmed, address.prefix("data:".count).lowercased() == "data:" else {
            _ = target(of: element["href"], in: context, noting: &written)
            return nil
        }
        // An address with no content is an empty element.
        guard address.last != "," else { return nil }

        let isSharp = ["pixelated", "crisp-edges", "optimizespeed"].contains(context.style["image-rendering"])
        let picture = try pictures.content(of: element, at: address, isSharp: isSharp)
        if picture == nil { written.omit(.embeddedPicture) }
        return picture
    }

    /// It is written in place, so it is as sharp as the rest and is held to the same limits.
    private func writeDrawing(_ tree: SVGTree, size: Point, in box: Rect, tag: SVGTag, in outer: Context) throws
        -> Written
    {
        var group = tag
        group.name = "g"
        var fitted = SVGTag("svg", ["viewBox": Rect(high: size).viewBox])
        fitted.attributes["preserveAspectRatio"] = tag.attributes["preserveAspectRatio"]
        let fit = SVGFrame(of: SVGElement("svg", attributes: fitted.attributes), size: box.size).map
        fitted.place(in: box)

        var root = SVGTag("svg", ["viewBox": tree.frame.viewBox.viewBox])
        root.attributes["preserveAspectRatio"] = tree.root["preserveAspectRatio"]
        root.place(in: Rect(high: size))

        var context = outer
        context.map = outer.map * Affine(translation: box.low) * fit * tree.frame.map
        context.route = []
        var written = try emit(group) {
            try emit(fitted) { try emit(root) { try writeRoot(of: tree, part: nil, in: context) } }
        }
        written.cost.enlarge(by: (fit * tree.frame.map).density)
        return written
    }
}
