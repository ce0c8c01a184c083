extension Overlap {
    /// Whether a pixel only shades the same edge differently. Each picture's value must lie within the range of the
    /// other's neighbours, and one of them must be a blend of its own. So a hard edge that moved, or a flat area that
    /// changed, still counts.
    func isAntialiasing(x: Int, y: Int) -> Bool {
        let columns = max(0, x - 1)...min(width - 1, x + 1)
        let rows = max(0, y - 1)...min(height - 1, y + 1)
        let expectedRange = ChannelRange(of: expected, columns: columns, rows: rows)
        let actualRange = ChannelRange(of: actual, columns: columns, rows: rows)

        guard actualRange.contains(expected[x, y]), expectedRange.contains(actual[x, y]) else { return false }
        return expectedRange.isBlend(expected[x, y]) || actualRange.isBlend(actual[x, y])
    }
}

/// The lowest and highest value of each channel in a block of pixels.
private struct ChannelRange {
    private var low = BorrowedPixels.Channels(repeating: .max)
    private var high = BorrowedPixels.Channels(repeating: .min)

    init(of pixels: BorrowedPixels, columns: ClosedRange<Int>, rows: ClosedRange<Int>) {
        for y in rows {
            for x in columns {
                low = pointwiseMin(low, pixels[x, y])
                high = pointwiseMax(high, pixels[x, y])
            }
        }
    }

    func contains(_ pixel: BorrowedPixels.Channels) -> Bool {
        all(pixel .>= low .& pixel .<= high)
    }

    /// Whether some channel lies strictly between its ends.
    func isBlend(_ pixel: BorrowedPixels.Channels) -> Bool {
        any(pixel .> low .& pixel .< high)
    }
}
