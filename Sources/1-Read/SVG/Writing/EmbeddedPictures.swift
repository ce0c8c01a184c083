import CardPressDecoders
import CardPressEncoders
import CardPressGeometry
import CardPressPixels
import CardPressSupport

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
        let png = PNG(width: pixmap.width, height: pixmap.height, hasAlpha: !file.isOpaque) { y, pixels in
            pixels.update(from: pixmap.row(y), count: pixmap.width)
        }
        return "data:image/png;base64," + Base64.encode(Array(png.pieces(dpi: screenDPI).joined()))
    }
}
