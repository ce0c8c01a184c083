import CardPressEncoders
import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// An image of a file, which cards share. Its bytes are let go as soon as the file has them.
final class SharedImage: Sendable {
    private enum State {
        case coded(PDFImage)
        case stored(object: Int)
    }

    let isOpaque: Bool
    private let state: Locked<State>

    init(_ image: PDFImage) {
        isOpaque = image.alphas == nil
        state = Locked(.coded(image))
    }

    /// The first call has `store` write it.
    func object(store: (PDFImage) throws -> Int) rethrows -> Int {
        switch state.withLock({ $0 }) {
        case .stored(let object):
            return object
        case .coded(let image):
            let object = try store(image)
            state.withLock { $0 = .stored(object: object) }
            return object
        }
    }
}

/// Codes the images of one PDF, each of them once. Threads share it.
final class ImageCoder: Sendable {
    /// A picture with more pixels than this along one of the card's is shrunk. The hundredth is for rounding.
    private static let mostDensity = 2.01
    /// It is shrunk by a power of this, and cropped on a grid of so many cells a side. So cards that show it a
    /// little differently still share it.
    private static let shrinkingStep = 0.5.squareRoot()
    private static let cropCells = 16.0
    /// For a JPEG that has to be coded again.
    private static let usualQuality = 90

    let painter: Painter
    private let quality: Int?
    private let compress: @Sendable (DrawList) throws -> PNG
    /// All of them, by their digests.
    private let images = Cache<SharedImage>(entries: .max)
    private let separated = Cache<Plates>(bytes: 32 << 20, entries: 16, size: \.inks.byteCount)

    init(painter: Painter, quality: Int?, compress: @escaping @Sendable (DrawList) throws -> PNG) {
        self.painter = painter
        self.quality = quality
        self.compress = compress
    }

    /// `part` is what shows of the picture, in its own pixels, and `map` leads from those to the canvas.
    func graphic(showing part: Rect, of picture: Picture, placedBy map: Affine) throws -> Graphic? {
        guard let crop = Self.crop(of: picture, showing: part) else { return nil }
        let size = pointwiseMax((crop.size * Self.shrinking(at: map.scale)).rounded(.up), .one)

        let digest = Digest(combining: picture.digest, picture.sampling, crop.low, crop.high, size)
        let shared = try shared(digest) {
            var image = try image(of: picture, cropped: crop, size: size)
            image.isSmooth = !picture.sampling.isSharp
            return image
        }
        return .image(shared, map * Affine(scale: crop.size, translation: crop.low))
    }

    /// `density` is the number of its pixels along each of the canvas's.
    func graphic(painting item: DrawItem, within area: PixelRect, density: Double) throws -> Graphic {
        let list = DrawList([item], over: area, density: density)
        let shared = try shared(list.digest) { try image(of: list, quality: quality) }
        return .image(shared, Affine(scale: list.canvas.rect.size / density, translation: area.rect.low))
    }

    func image(ofOpaque list: DrawList) throws -> SharedImage {
        try shared(list.digest) {
            var image = try image(of: list, quality: quality)
            image.isSmooth = false
            return image
        }
    }

    /// The list must be opaque.
    func plates(of list: DrawList, for press: PressProfile) throws -> Plates {
        let digest = list.digest
        return try separated.value(for: digest) {
            let inks = try painter.pixmap(of: list, jobs: 1)
            press.transform.convertRemembering(inks)
            let image = try PDFImage(inks: inks, quality: quality)
            if quality != nil { try JPEG.decodeInks(of: image.pieces[0], into: inks) }
            return Plates(image: shared(digest) { image }, inks: inks)
        }
    }

    private func shared(_ digest: Digest, make: () throws -> PDFImage) rethrows -> SharedImage {
        try images.value(for: digest) { SharedImage(try make()) }
    }

    private func image(of picture: Picture, cropped crop: Rect, size: Point) throws -> PDFImage {
        var quality = picture.sampling.isSharp ? nil : quality
        if case .jpeg(let read) = picture.origin {
            // Nothing else would find its damage.
            try painter.verify(picture)
            if size == picture.size, let file = try read() {
                return PDFImage(file, width: picture.width, height: picture.height)
            }
            quality = quality ?? Self.usualQuality
        }

        let canvas = Rect(high: size)
        let scale = size / crop.size
        let brush = Brush.picture(picture, Affine(scale: scale, translation: -crop.low * scale))
        let item = DrawItem(.fill(Figure(Outline(canvas)), brush))
        return try image(
            of: DrawList(canvas: PixelRect(around: canvas), background: 0, items: [item]), quality: quality)
    }

    private func image(of list: DrawList, quality: Int?) throws -> PDFImage {
        if list.isOpaque, quality == nil { return PDFImage(try compress(list)) }
        return try PDFImage(consuming: painter.pixmap(of: list, jobs: 1), quality: quality)
    }

    /// The whole picture, unless under half of it shows. Nil if none does.
    private static func crop(of picture: Picture, showing part: Rect) -> Rect? {
        let whole = Rect(high: picture.size)
        let shown = part.clipped(to: whole)
        guard !shown.isEmpty else { return nil }
        guard shown.size.x * shown.size.y < picture.size.x * picture.size.y / 2 else { return whole }

        let cell = (picture.size / cropCells).rounded(.up)
        let cells = PixelRect(around: shown.grown(by: 1).mapped(by: Affine(scale: 1 / cell)))
        return cells.rect.mapped(by: Affine(scale: cell)).clipped(to: whole)
    }

    /// Along each axis of a picture that is shown at `scale`.
    private static func shrinking(at scale: Point) -> Point {
        var factor = Point.one
        for axis in factor.indices {
            while factor[axis] > scale[axis] * mostDensity, factor[axis] > .ulpOfOne {
                factor[axis] *= shrinkingStep
            }
        }
        return factor
    }
}
