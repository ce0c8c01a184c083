import CardPressCodecs
import CardPressPixels
import CardPressSupport

extension PNG {
    /// The slow way to a small file. The pixmap's pixels are overwritten.
    package init(small pixmap: Pixmap) throws {
        let hasAlpha = !pixmap.isOpaque
        if hasAlpha { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        let chunk = try SmallPNGEncoder(pixmap, hasAlpha: hasAlpha, level: .thorough).imageDataChunk()
        self.init(width: pixmap.width, height: pixmap.height, hasAlpha: hasAlpha, chunks: [chunk])
    }

    /// Three or four bytes of each pixel as they are, whatever they mean.
    init(samples pixmap: Pixmap, areFour: Bool) throws {
        let chunk = try SmallPNGEncoder(pixmap, hasAlpha: areFour, level: .quick).imageDataChunk()
        self.init(width: pixmap.width, height: pixmap.height, hasAlpha: areFour, chunks: [chunk])
    }
}

/// Gives each band of rows the filter that deflates best in a quick trial, and then deflates them all as one.
private final class SmallPNGEncoder {
    /// In rows.
    private static let bandHeight = 32

    private let pixmap: Pixmap
    private let hasAlpha: Bool
    /// The row of zeros that PNG imagines above the first.
    private let blankRow: Pixmap
    private let quick: Libdeflate.Compressor
    private let whole: Libdeflate.Compressor

    /// The filtered rows, of `rowSize` bytes each, and after them `room` bytes to deflate into.
    private let filtered: UnsafeMutablePointer<UInt8>
    private let rowSize: Int
    private let room: Int

    /// `pixmap` has straight alpha.
    init(_ pixmap: Pixmap, hasAlpha: Bool, level: Libdeflate.Compressor.Level) throws {
        self.pixmap = pixmap
        self.hasAlpha = hasAlpha
        blankRow = try Pixmap(width: pixmap.width, height: 1)
        blankRow.pixels.update(repeating: 0, count: pixmap.width)

        rowSize = PNGHeader(width: pixmap.width, height: pixmap.height, hasAlpha: hasAlpha).filteredRowSize
        let filteredSize = rowSize * pixmap.height
        room = Libdeflate.largestStream(for: filteredSize)
        guard let quick = Libdeflate.Compressor(.quick),
            let whole = Libdeflate.Compressor(level),
            let memory = malloc(filteredSize + PNGFilter.overrun + room)
        else {
            throw Failure(
                .limitExceeded, "there is not enough memory to compress the picture",
                hint: "use \(OptionName.compression.set(to: "fast"))")
        }

        self.quick = quick
        self.whole = whole
        filtered = memory.assumingMemoryBound(to: UInt8.self)
    }

    deinit {
        free(filtered)
    }

    private var filteredSize: Int { rowSize * pixmap.height }
    private var deflated: UnsafeMutablePointer<UInt8> { filtered + filteredSize }

    func imageDataChunk() throws -> [UInt8] {
        for top in stride(from: 0, to: pixmap.height, by: Self.bandHeight) {
            try Cancellation.check()
            let band = top..<min(pixmap.height, top + Self.bandHeight)
            apply(bestFilter(for: band), to: band)
        }

        let size = whole.writeStream(filtered, count: filteredSize, into: deflated, room: room)
        return withExtendedLifetime(self) {
            PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: deflated, count: size))
        }
    }

    /// Of filters that do equally well, the first wins.
    private func bestFilter(for band: Range<Int>) -> PNGFilter {
        let rows = filtered + band.lowerBound * rowSize
        var best = PNGFilter.none
        var leastSize = Int.max
        for filter in PNGFilter.allCases {
            apply(filter, to: band)
            let size = quick.deflate(rows, count: band.count * rowSize, into: deflated, room: room)
            if size < leastSize {
                best = filter
                leastSize = size
            }
        }
        return best
    }

    private func apply(_ filter: PNGFilter, to band: Range<Int>) {
        for y in band {
            let above = y == 0 ? blankRow.pixels : pixmap.row(y - 1)
            let out = filtered + y * rowSize
            filter.write(pixmap.row(y), above: above, width: pixmap.width, hasAlpha: hasAlpha, to: out)
        }
    }
}
