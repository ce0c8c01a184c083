import ImageCodecs
import Raster
import Support

extension Renderer {
    package func bitmap(_ layout: Layout, jobs: Int) throws -> Bitmap {
        Bitmap(consuming: try painter.pixmap(of: layout.list, jobs: jobs))
    }

    /// In pieces, to be written one after another.
    package func pngFile(_ layout: Layout, jobs: Int) throws -> [[UInt8]] {
        try png(layout.list, jobs: jobs).pieces(dpi: layout.metrics.dpi * layout.metrics.scale)
    }

    func jpegFile(_ layout: Layout, quality: Int, jobs: Int) throws -> [UInt8] {
        try JPEG.encode(
            painter.pixmap(of: layout.list, jobs: jobs), quality: quality,
            dpi: layout.metrics.dpi * layout.metrics.scale)
    }

    func png(_ list: DrawList, jobs: Int) throws -> PNG {
        if options.prefersSmallFiles { return try PNG(small: painter.pixmap(of: list, jobs: jobs)) }
        var hasAlpha = !list.isOpaque
        var strips = try encodedStrips(of: list, alpha: hasAlpha, jobs: jobs)
        if hasAlpha, strips.allSatisfy(\.isOpaque) {
            hasAlpha = false
            strips = try encodedStrips(of: list, alpha: false, jobs: jobs)
        }
        return PNG(width: list.width, height: list.height, hasAlpha: hasAlpha, strips: strips)
    }

    /// A strip that was seen before, on this card or another, is neither painted nor deflated again.
    /// Its bytes depend on nothing but its digest, so the cache can never change a file.
    private func encodedStrips(of list: DrawList, alpha: Bool, jobs: Int) throws -> [EncodedStrip] {
        var (keys, distinct, places) = ([Digest](), [DrawList.Strip](), [Int]())
        for strip in list.strips {
            // Plain strips come in runs.
            if strip.digest != distinct.last?.digest {
                keys.append(Digest(high: strip.digest.high, low: strip.digest.low ^ (alpha ? 1 : 0)))
                distinct.append(strip)
            }
            places.append(distinct.count - 1)
        }
        var known = strips.find(all: keys)
        let missing = known.indices.filter { known[$0] == nil }
        let made = try painter.map(missing.map { distinct[$0] }, of: list, jobs: jobs) { index, paint in
            let strip = distinct[missing[index]]
            return try strips.value(for: keys[missing[index]]) {
                try encoders.borrow(or: StripEncoder.init) { encoder in
                    try encoder.encode(
                        width: list.width, height: strip.rows.count, alpha: alpha, isDetailed: strip.showsPicture,
                        paint: paint)
                }
            }
        }
        for (index, strip) in zip(missing, made) { known[index] = strip }
        return places.compactMap { known[$0] }
    }
}
