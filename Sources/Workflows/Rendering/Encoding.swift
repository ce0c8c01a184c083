import CardPressDrawing
import CardPressEncoders
import CardPressPixels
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
            return [try jpeg(of: drawing.list, quality: quality, dpi: drawing.canvas.dpi, jobs: options.jobs)]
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

    private func strips(of list: DrawList, hasAlpha: Bool, options: RenderOptions) throws -> [EncodedStrip] {
        let searchesAll = options.compression == .balanced
        let settings = Digest(combining: hasAlpha, searchesAll)
        return try encoded(list.joinedStrips, of: list, in: pngStrips, settings: settings, jobs: options.jobs) {
            [encoders] strip, paint in
            let effort: StripEncoder.Effort =
                if strip.isPlain {
                    .oneRow
                } else if searchesAll || strip.showsPattern {
                    .search
                } else {
                    .quick
                }
            return encoders.borrow(or: { StripEncoder() }) { encoder in
                encoder.encode(
                    width: list.width, height: strip.rows.count, channels: hasAlpha ? .premultiplied : .opaque,
                    effort: effort, paint: paint)
            }
        }
    }

    private func jpeg(of list: DrawList, quality: Int, dpi: Double, jobs: Int) throws -> [UInt8] {
        precondition(DrawList.stripHeight.isMultiple(of: JPEGTiling.tallestUnit))
        let tiling = JPEGTiling(width: list.width, quality: quality, dpi: dpi)
        let settings = Digest(combining: quality, dpi)
        let strips = try encoded(list.joinedStrips, of: list, in: jpegStrips, settings: settings, jobs: jobs) {
            [jpegTiles] strip, paint in
            let keys = tiling.columns.map { Digest(combining: settings, list.digest(of: strip, in: $0)) }
            var tiles = keys.map(jpegTiles.find)
            guard let first = tiles.firstIndex(where: { $0 == nil }), let last = tiles.lastIndex(where: { $0 == nil })
            else { return tiles.compactMap(\.self) }

            let pixmap = try Pixmap(width: list.width, height: strip.rows.count)
            for y in 0..<pixmap.height {
                paint(y, pixmap.row(y))
            }
            for (place, tile) in zip(first..., try tiling.tiles(at: first...last, of: pixmap)) {
                tiles[place] = tile
                jpegTiles.store(tile, for: keys[place])
            }
            return tiles.compactMap(\.self)
        }
        return tiling.file(joining: strips, height: list.height)
    }

    /// A strip that was seen before, on this card or another, is neither painted nor encoded again.
    /// Its bytes depend on nothing but its digest and the `settings`, so the cache can never change a file.
    private func encoded<Encoded>(
        _ strips: [DrawList.Strip], of list: DrawList, in cache: Cache<Encoded>, settings: Digest, jobs: Int,
        encode: @escaping (DrawList.Strip, _ paint: Painter.PaintRow) throws -> Encoded
    ) throws -> [Encoded] {
        // Plain background comes in long runs of equal strips, and each run is taken once.
        var runs: [DrawList.Strip] = []
        var runOfStrip: [Int] = []
        for strip in strips {
            if strip.digest != runs.last?.digest { runs.append(strip) }
            runOfStrip.append(runs.count - 1)
        }
        let keys = runs.map { Digest(high: $0.digest.high ^ settings.high, low: $0.digest.low ^ settings.low) }
        var encoded = keys.map(cache.find)

        let missing = encoded.indices.filter { encoded[$0] == nil }
        let made = try painter.map(missing.map { runs[$0] }, of: list, jobs: jobs) { index, paint in
            // Another thread may be at the same strip of another card; then this one waits for it.
            try cache.value(for: keys[missing[index]]) { try encode(runs[missing[index]], paint) }
        }

        for (index, strip) in zip(missing, made) {
            encoded[index] = strip
        }
        return runOfStrip.compactMap { encoded[$0] }
    }
}
