internal import CardPressCWebP
import CardPressPixels
import CardPressSupport

/// Writes WebP files through libwebp.
package enum WebPEncoder {
    private static let longestSide = Int(WEBP_MAX_DIMENSION)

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
    package static func encode(consuming pixmap: Pixmap, quality: Int?) throws(Failure) -> [UInt8] {
        try requireFit(width: pixmap.width, height: pixmap.height)
        if !pixmap.isOpaque { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }

        let width = Int32(pixmap.width)
        let height = Int32(pixmap.height)
        let rowBytes = width * Int32(Pixmap.bytesPerPixel)
        var file: UnsafeMutablePointer<UInt8>?
        defer { WebPFree(file) }
        let size = withExtendedLifetime(pixmap) {
            if let quality {
                WebPEncodeRGBA(pixmap.bytes, width, height, rowBytes, Float(quality), &file)
            } else {
                WebPEncodeLosslessRGBA(pixmap.bytes, width, height, rowBytes, &file)
            }
        }

        guard size > 0, let marked = marked(WebPData(bytes: file, size: size)) else {
            throw Failure(
                .limitExceeded, "libwebp cannot encode a picture this large",
                hint: "lower the scale, or write a PNG file")
        }
        return marked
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
