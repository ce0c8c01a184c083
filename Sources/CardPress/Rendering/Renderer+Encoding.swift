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
        let all = list.strips
        let keys = all.map { Digest(high: $0.digest.high, low: $0.digest.low ^ (alpha ? 1 : 0)) }
        let known = strips.find(all: keys)
        var seen = Set<Digest>()
        let missing = all.indices.filter { known[$0] == nil && seen.insert(keys[$0]).inserted }
        let scene = try painter.scene(of: list, strips: missing.map { all[$0] }, jobs: jobs)
        let made = try Threads.map(missing.count, jobs: jobs) { index in
            let (strip, key) = (all[missing[index]], keys[missing[index]])
            return try strips.value(for: key) {
                try encoders.borrow(or: StripEncoder.init) { encoder in
                    let isDetailed = strip.items.contains { list.items[$0].showsPicture }
                    return try encoder.encode(
                        width: list.width, height: strip.rows.count, alpha: alpha, isDetailed: isDetailed
                    ) { scene.paint(strip, into: $0) }
                }
            }
        }
        let fresh = Dictionary(uniqueKeysWithValues: zip(missing.map { keys[$0] }, made))
        return all.indices.compactMap { known[$0] ?? fresh[keys[$0]] }
    }
}
