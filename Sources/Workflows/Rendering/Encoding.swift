import CardPressDrawing
import CardPressEncoders
import CardPressRaster
import CardPressSupport

/// The kind of file that a picture is saved as.
@nonexhaustive public enum PictureFormat: Sendable, Equatable {
    /// Lossless, with transparency.
    case png
    /// The card lies on white, with square corners. The quality runs from 1 to 100.
    case jpeg(quality: Int = 90)
    /// With transparency. It is lossless unless it has a quality, from 1 to 100.
    case webp(quality: Int? = nil)

    /// What a quality can be.
    public static let qualities: ClosedRange<Int> = 1...100

    /// The extension of its files, without the dot.
    public var suffix: String {
        switch self {
        case .png: "png"
        case .jpeg: "jpg"
        case .webp: "webp"
        }
    }

    /// Nil if it is lossless.
    package var quality: Int? {
        switch self {
        case .png: nil
        case .jpeg(let quality): quality
        case .webp(let quality): quality
        }
    }

    package func validate() throws(Failure) {
        guard let quality, !Self.qualities.contains(quality) else { return }
        throw Failure(.invalidOption, "the quality cannot be \(quality)", hint: "give a whole number from 1 to 100")
    }

    /// What a card must be laid out for.
    package var surface: CardDrawing.Surface {
        guard case .jpeg = self else { return .screen }
        return .paper
    }
}

/// From a draw list to pixels and files.
extension RenderEngine {
    package func bitmap(of drawing: CardDrawing, options: RenderOptions) throws -> Bitmap {
        Bitmap(consuming: try painter.pixmap(of: drawing.list, jobs: options.jobs))
    }

    /// The file in pieces, to be written one after another. Cards share pieces, so joining them would be a copy.
    package func file(of drawing: CardDrawing, as format: PictureFormat, options: RenderOptions) throws -> [[UInt8]] {
        switch format {
        case .png:
            return try png(of: drawing.list, options: options).pieces(dpi: drawing.canvas.dpi)
        case .jpeg(let quality):
            let pixmap = try painter.pixmap(of: drawing.list, jobs: options.jobs)
            return [try JPEG.encode(pixmap, quality: quality, dpi: drawing.canvas.dpi)]
        case .webp(let quality):
            try WebPEncoder.requireFit(width: drawing.list.width, height: drawing.list.height)
            let pixmap = try painter.pixmap(of: drawing.list, jobs: options.jobs)
            return [try WebPEncoder.encode(consuming: pixmap, quality: quality, compression: options.compression)]
        }
    }

    /// The compressed rows, which a PDF can hold too. They have an alpha channel only if some pixel needs it.
    package func png(of list: DrawList, options: RenderOptions) throws -> PNG {
        if options.compression == .small { return try PNG(small: painter.pixmap(of: list, jobs: options.jobs)) }

        if !list.isOpaque {
            let strips = try strips(of: list, hasAlpha: true, options: options)
            if !strips.allSatisfy(\.isOpaque) {
                return PNG(width: list.width, height: list.height, hasAlpha: true, strips: strips)
            }
        }
        let strips = try strips(of: list, hasAlpha: false, options: options)
        return PNG(width: list.width, height: list.height, hasAlpha: false, strips: strips)
    }

    /// A strip that was seen before, on this card or another, is neither painted nor deflated again.
    /// Its bytes depend on nothing but its digest, so the cache can never change a file.
    private func strips(of list: DrawList, hasAlpha: Bool, options: RenderOptions) throws -> [EncodedStrip] {
        let effort: StripEncoder.Effort = options.compression == .balanced ? .search : .quick

        // Plain background comes in long runs of equal strips, and each run is taken once.
        var runs: [DrawList.Strip] = []
        var runOfStrip: [Int] = []
        for strip in list.joinedStrips {
            if strip.digest != runs.last?.digest { runs.append(strip) }
            runOfStrip.append(runs.count - 1)
        }
        let keys = runs.map { Self.cacheKey(of: $0, hasAlpha: hasAlpha, effort: effort) }
        var encoded = encodedStrips.find(all: keys)

        let missing = encoded.indices.filter { encoded[$0] == nil }
        let made = try painter.map(missing.map { runs[$0] }, of: list, jobs: options.jobs) { index, paint in
            let strip = runs[missing[index]]
            // Another thread may be at the same strip of another card; then this one waits for it.
            return encodedStrips.value(for: keys[missing[index]]) {
                encoders.borrow(or: { StripEncoder() }) { encoder in
                    encoder.encode(
                        width: list.width, height: strip.rows.count, channels: hasAlpha ? .premultiplied : .opaque,
                        effort: strip.isPlain ? .runs : strip.showsPattern ? .search : effort, paint: paint)
                }
            }
        }

        for (index, strip) in zip(missing, made) {
            encoded[index] = strip
        }
        return runOfStrip.compactMap { encoded[$0] }
    }

    private static func cacheKey(of strip: DrawList.Strip, hasAlpha: Bool, effort: StripEncoder.Effort) -> Digest {
        Digest(high: strip.digest.high ^ (effort == .search ? 1 : 0), low: strip.digest.low ^ (hasAlpha ? 1 : 0))
    }
}
