import CardPressCodecs
import CardPressPixels
import CardPressSupport

/// A compressed picture: the rows of a PNG file, which a PDF can hold as they are.
///
/// Comments in this folder cite sections of the PNG specification's second edition.
package struct PNG: Sendable {
    /// The rendering intent in the sRGB chunk (PNG, 11.3.3.5).
    private static let perceptualIntent: UInt8 = 0
    /// The unit in the pHYs chunk (PNG, 11.3.5.3).
    private static let metreUnit: UInt8 = 1
    private static let metresPerInch = 0.0254

    package let width: Int
    package let height: Int
    package let hasAlpha: Bool
    /// Whole IDAT chunks.
    let chunks: [[UInt8]]

    /// The file, in pieces that are shared with other cards and so not joined.
    package func pieces(dpi: Double) -> [[UInt8]] {
        let header = PNGHeader(width: width, height: height, hasAlpha: hasAlpha)
        let opening = [
            Signature.png,
            PNGChunk.bytes(.header, data: header.data),
            PictureMark.png,
            PNGChunk.bytes(.sRGB, data: [Self.perceptualIntent]),
            PNGChunk.bytes(.physicalSize, data: Self.physicalSize(dpi: dpi)),
        ]
        return opening + chunks + [PNGChunk.bytes(.end, data: [])]
    }

    /// The data of the chunks, in pieces.
    var zlibStream: [[UInt8]] {
        chunks.map { Array($0.dropFirst(PNGChunk.prefixSize).dropLast(PNGChunk.fieldSize)) }
    }

    /// The pixels in a metre across and down, and the unit.
    private static func physicalSize(dpi: Double) -> [UInt8] {
        let pixelsPerMetre = Int(dpi / metresPerInch, within: 1...Int(Int32.max))
        var data: [UInt8] = []
        data.append(bigEndian32: pixelsPerMetre)
        data.append(bigEndian32: pixelsPerMetre)
        data.append(metreUnit)
        return data
    }
}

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

    /// The filtered rows, of `rowSize` bytes each, and after them `capacity` bytes to deflate into.
    private let filtered: UnsafeMutablePointer<UInt8>
    private let rowSize: Int
    private let capacity: Int

    /// `pixmap` has straight alpha.
    init(_ pixmap: Pixmap, hasAlpha: Bool, level: Libdeflate.Compressor.Level) throws {
        self.pixmap = pixmap
        self.hasAlpha = hasAlpha
        blankRow = try Pixmap(width: pixmap.width, height: 1)
        blankRow.pixels.update(repeating: 0, count: pixmap.width)

        rowSize = PNGHeader(width: pixmap.width, height: pixmap.height, hasAlpha: hasAlpha).filteredRowSize
        let filteredSize = rowSize * pixmap.height
        capacity = Libdeflate.largestStream(for: filteredSize)
        guard let quick = Libdeflate.Compressor(.quick),
            let whole = Libdeflate.Compressor(level),
            let memory = malloc(filteredSize + PNGFilter.overrun + capacity)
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

        let size = whole.writeStream(filtered, count: filteredSize, into: deflated, capacity: capacity)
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
            let size = quick.deflate(rows, count: band.count * rowSize, into: deflated, capacity: capacity)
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
