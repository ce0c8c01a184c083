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
    package var zlibStream: [[UInt8]] {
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
    /// In rows.
    private static let bandHeight = 32

    /// The slow way to a small file. The pixmap's pixels are overwritten.
    package init(small pixmap: Pixmap) throws {
        let hasAlpha = !pixmap.isOpaque
        if hasAlpha { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        try self.init(samples: pixmap, areFour: hasAlpha, level: .thorough)
    }

    /// Three or four bytes of each pixel as they are, whatever they mean. Each band of rows gets the filter that
    /// deflates best in a quick trial, and then they are all deflated as one.
    package init(samples pixmap: Pixmap, areFour: Bool, level: Libdeflate.Compressor.Level) throws {
        // The row of zeros that PNG imagines above the first.
        let blankRow = try Pixmap(width: pixmap.width, height: 1)
        blankRow.pixels.update(repeating: 0, count: pixmap.width)
        defer { withExtendedLifetime(blankRow) {} }

        let rowSize = PNGHeader(width: pixmap.width, height: pixmap.height, hasAlpha: areFour).filteredRowSize
        let filteredSize = rowSize * pixmap.height
        let capacity = Libdeflate.largestStream(for: filteredSize)
        guard let quick = Libdeflate.Compressor(.quick),
            let whole = Libdeflate.Compressor(level),
            let filtered = malloc(filteredSize + PNGFilter.overrun + capacity)?.assumingMemoryBound(to: UInt8.self)
        else {
            throw Failure(
                .limitExceeded, "there is not enough memory to compress the picture",
                hint: "use \(OptionName.compression.set(to: "fast"))")
        }
        defer { free(filtered) }
        let deflated = filtered + filteredSize

        func apply(_ filter: PNGFilter, to band: Range<Int>) {
            for y in band {
                let above = y == 0 ? blankRow.pixels : pixmap.row(y - 1)
                let out = filtered + y * rowSize
                filter.write(pixmap.row(y), above: above, width: pixmap.width, hasAlpha: areFour, to: out)
            }
        }

        for top in stride(from: 0, to: pixmap.height, by: Self.bandHeight) {
            try Cancellation.check()
            let band = top..<min(pixmap.height, top + Self.bandHeight)
            let trials = PNGFilter.allCases.map { filter in
                apply(filter, to: band)
                let rows = filtered + top * rowSize
                return (
                    filter, size: quick.deflate(rows, count: band.count * rowSize, into: deflated, capacity: capacity)
                )
            }
            // Of filters that do equally well, the first wins.
            if let (best, _) = trials.min(by: { $0.size < $1.size }) { apply(best, to: band) }
        }

        let size = whole.writeStream(filtered, count: filteredSize, into: deflated, capacity: capacity)
        let chunk = PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: deflated, count: size))
        self.init(width: pixmap.width, height: pixmap.height, hasAlpha: areFour, chunks: [chunk])
    }
}
