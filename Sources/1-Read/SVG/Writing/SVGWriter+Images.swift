import CardPressDecoders
import CardPressEncoders
import CardPressGeometry
import CardPressPixels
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

/// Opens the `data:` addresses that one drawing shows, and holds them to the limits together.
///
/// A bitmap is decoded as a card's own image is, which finds damage and settles its colours and which way is up.
/// librsvg is then given a plain PNG or JPEG.
struct EmbeddedPictures {
    enum Content {
        /// `size` is upright, in the pixels of the original.
        case bitmap(address: String, size: Point)
        case drawing(SVGTree)

        var size: Point {
            switch self {
            case .bitmap(_, let size): size
            case .drawing(let tree): tree.frame.size ?? tree.frame.viewBox.size
            }
        }

        fileprivate var byteCount: Int {
            switch self {
            case .bitmap(let address, _): address.utf8.count
            case .drawing(let tree): tree.byteCount
            }
        }
    }

    /// Older releases of librsvg smooth every picture, so pixel art is enlarged to about this side first.
    private static let sharpSide = 1024
    private static let jpegQuality = 100
    private static let screenDPI = 96.0

    /// A drawing is written once for each size at which it is shown.
    private static let opened = Cache<Content?>(bytes: 64 << 20, entries: 1024) { $0?.byteCount ?? 0 }

    /// Of the bitmaps so far, each counted once.
    private(set) var pixels = 0
    private var drawingBytes = 0
    private var keys: [SVGElement: Digest] = [:]
    private var contents: [Digest: Content?] = [:]

    /// Nil if it is of a format that is not read.
    mutating func content(of element: SVGElement, at address: String, isSharp: Bool) throws -> Content? {
        let key = keys[element] ?? Digest(address + (isSharp ? " sharp" : ""))
        keys[element] = key
        if let known = contents[key] { return known }

        let room = SVGLimit.embeddedPixels - pixels
        let content = try Self.opened.value(for: key) { try Self.open(address, isSharp: isSharp, mostPixels: room) }
        switch content {
        case .bitmap(_, let size): pixels += Int(size.x * size.y)
        case .drawing(let tree): drawingBytes += tree.byteCount
        case nil: break
        }
        guard pixels <= SVGLimit.embeddedPixels else { throw SVGProblem.tooManyEmbeddedPixels }
        guard drawingBytes <= SVGLimit.bytes else { throw SVGProblem.tooManyBytes }
        contents[key] = content
        return content
    }

    private static func open(_ address: String, isSharp: Bool, mostPixels: Int) throws -> Content? {
        // Some programs escape the line breaks and the padding of Base64.
        guard let bytes = DataAddress.content(of: address) ?? DataAddress.content(of: address.percentDecoded) else {
            throw SVGProblem.embeddedImage(.unrecognized)
        }
        do {
            if SVGText.isSVG(bytes) { return .drawing(try SVGReader.read(bytes)) }
            let file = try ImageFile.probe(bytes)
            guard file.width * file.height <= mostPixels else { throw SVGProblem.tooManyEmbeddedPixels }
            let size = file.orientation.uprightSize(of: Point(Double(file.width), Double(file.height)))
            return .bitmap(address: try plainAddress(of: file, bytes: bytes, isSharp: isSharp), size: size)
        } catch ImageProblem.unsupported, ImageProblem.animatedWebP {
            return nil
        } catch let problem as ImageProblem {
            throw SVGProblem.embeddedImage(problem)
        } catch SVGProblem.damaged(let detail) {
            throw SVGProblem.damaged(detail: "in a drawing inside it, " + detail)
        }
    }

    private static func plainAddress(of file: ImageFile, bytes: [UInt8], isSharp: Bool) throws -> String {
        let factor = isSharp ? max(1, sharpSide / max(file.width, file.height)) : 1
        if factor == 1, file.isPlainJPEG(bytes) {
            _ = try file.decode(bytes, reduction: file.mostReduction)
            return "data:image/jpeg;base64," + Base64.encode(bytes)
        }

        let pixmap = try file.orientation.upright(file.decode(bytes), enlargedBy: factor)
        if factor == 1, file.format == .jpeg {
            let jpeg = try JPEG.encode(pixmap, quality: jpegQuality, dpi: screenDPI)
            return "data:image/jpeg;base64," + Base64.encode(jpeg)
        }
        let png = PNG(width: pixmap.width, height: pixmap.height, channels: file.isOpaque ? .opaque : .premultiplied) {
            y, pixels in
            pixels.update(from: pixmap.row(y), count: pixmap.width)
        }
        return "data:image/png;base64," + Base64.encode(Array(png.pieces(dpi: screenDPI).joined()))
    }
}
