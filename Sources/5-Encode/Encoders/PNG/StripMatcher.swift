import CardPressCodecs

/// Deflates a strip with a search for matches, under the filter that does best on a few of its rows.
struct StripMatcher {
    private static let trialRowCount = 4
    private static let filters: [PNGFilter] = [.none, .sub, .up, .paeth]
    /// Rows that runs leave larger than this share of themselves may be grain, which has no matches to find.
    private static let grainShare = 0.25
    /// They are taken for it if the trial does this much worse than runs did.
    private static let grainLoss = 1.02

    private let quick: Libdeflate.Compressor
    private let usual: Libdeflate.Compressor
    private let joiner: BlockJoiner

    /// Nil when memory is short.
    init?() {
        guard let quick = Libdeflate.Compressor(.quick),
            let usual = Libdeflate.Compressor(.usual),
            let joiner = BlockJoiner()
        else { return nil }
        self.quick = quick
        self.usual = usual
        self.joiner = joiner
    }

    /// Writes blocks that are not final and end on a whole byte, and returns their size. Nil unless that is less than
    /// `runSize`, which is what run lengths alone give.
    func deflate(_ rows: StripRows, into out: UnsafeMutablePointer<UInt8>, room: Int, toBeat runSize: Int) -> Int? {
        let height = rows.header.height
        let trialRows = (0..<height).dropFirst(max(0, height - Self.trialRowCount) / 2).prefix(Self.trialRowCount)
        let trialSize = trialRows.count * rows.header.filteredRowSize
        let sizes = Self.filters.map { filter in
            rows.apply(filter, to: trialRows)
            return (filter: filter, size: quick.deflate(rows.filtered, count: trialSize, into: out, room: room))
        }
        guard let best = sizes.min(by: { $0.size < $1.size }) else { return nil }

        let runShare = Double(runSize) / Double(rows.filteredSize)
        let trialShare = Double(best.size) / Double(trialSize)
        guard runShare < Self.grainShare || trialShare < runShare * Self.grainLoss else { return nil }

        rows.apply(best.filter)
        let size = usual.deflate(rows.filtered, count: rows.filteredSize, into: out, room: room)
        guard size > 0, size < runSize else { return nil }
        return joiner.open(out, size: size, original: .init(start: rows.filtered, count: rows.filteredSize))
    }
}
