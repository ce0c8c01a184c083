internal import CardPressCWebP
import CardPressModel
import CardPressPixels
import CardPressSupport

/// Writes WebP files through libwebp.
package enum WebPEncoder {
    private static let longestSide = Int(WEBP_MAX_DIMENSION)
    /// One pixel in so many is compared with those that far to its left and above it, to tell how much is plain.
    private static let plainRun = 61
    private static let mostPlainShareForMethod0 = 0.3

    /// Throws if the format cannot hold a picture of this size.
    package static func requireFit(width: Int, height: Int) throws(Failure) {
        guard max(width, height) > longestSide else { return }
        throw Failure(
            .limitExceeded,
            "the picture would be \(width) × \(height) px, over WebP's limit of \(longestSide.grouped) px a side",
            hint: "lower the size, dpi or scale, or write a PNG file")
    }

    /// The file is lossless unless it has a `quality`, from 1 to 100. Alpha is lossless in both.
    /// The pixmap's pixels are changed.
    package static func encode(consuming pixmap: Pixmap, quality: Int?, compression: PNGCompression) throws(Failure)
        -> [UInt8]
    {
        try requireFit(width: pixmap.width, height: pixmap.height)
        if !pixmap.isOpaque { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }

        var config = config(for: pixmap, quality: quality, compression: compression)
        var picture = WebPPicture()
        WebPPictureInit(&picture)
        defer { WebPPictureFree(&picture) }
        picture.use_argb = config.lossless
        picture.width = Int32(pixmap.width)
        picture.height = Int32(pixmap.height)
        picture.writer = WebPMemoryWrite

        var file = WebPMemoryWriter()
        WebPMemoryWriterInit(&file)
        defer { WebPMemoryWriterClear(&file) }
        let isDone = withUnsafeMutablePointer(to: &file) { file in
            picture.custom_ptr = UnsafeMutableRawPointer(file)
            let rowBytes = Int32(pixmap.width * Pixmap.bytesPerPixel)
            return WebPPictureImportRGBA(&picture, pixmap.bytes, rowBytes) != 0 && WebPEncode(&config, &picture) != 0
        }
        withExtendedLifetime(pixmap) {}

        guard isDone, let marked = marked(WebPData(bytes: file.mem, size: file.size)) else {
            throw Failure(
                .limitExceeded, "libwebp cannot encode a picture this large",
                hint: "lower the scale, or write a PNG file")
        }
        return marked
    }

    /// libwebp's methods run from 0 to 6. In a lossless file, its `quality` is one more measure of effort.
    private static func config(for pixmap: Pixmap, quality: Int?, compression: PNGCompression) -> WebPConfig {
        var config = WebPConfig()
        WebPConfigInit(&config)
        config.lossless = quality == nil ? 1 : 0
        switch compression {
        case .fast:
            // Method 0 is ten times as fast as any other on photos and gradients. On plain areas it is no faster
            // than method 1, and its files are up to twenty times as large.
            let losslessMethod: Int32 = plainShare(of: pixmap) > mostPlainShareForMethod0 ? 1 : 0
            config.method = quality == nil ? losslessMethod : 2
            config.quality = Float(quality ?? 0)
        case .balanced:
            config.method = 4
            config.quality = Float(quality ?? 70)
        case .small:
            config.method = 6
            config.quality = Float(quality ?? 90)
        }
        return config
    }

    private static func plainShare(of pixmap: Pixmap) -> Double {
        let pixels = pixmap.pixels
        let up = plainRun * pixmap.width
        let samples = stride(from: up, to: pixmap.count, by: plainRun)
        let plainCount = samples.count { pixels[$0] == pixels[$0 - plainRun] && pixels[$0] == pixels[$0 - up] }
        return Double(plainCount * plainRun) / Double(pixmap.count)
    }

    /// Nil if memory is short.
    private static func marked(_ file: WebPData) -> [UInt8]? {
        var file = file
        guard let mux = WebPMuxCreate(&file, 0) else { return nil }
        defer { WebPMuxDelete(mux) }

        let status = PictureMark.webpChunk.data.withUnsafeBufferPointer { name in
            var chunk = WebPData(bytes: name.baseAddress, size: name.count)
            return WebPMuxSetChunk(mux, PictureMark.webpChunk.type, &chunk, 1)
        }
        var whole = WebPData()
        defer { WebPDataClear(&whole) }
        guard status == WEBP_MUX_OK, WebPMuxAssemble(mux, &whole) == WEBP_MUX_OK else { return nil }
        return Array(UnsafeBufferPointer(start: whole.bytes, count: whole.size))
    }
}
