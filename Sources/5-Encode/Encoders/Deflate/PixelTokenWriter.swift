import CardPressPixels

/// Writes `PixelTokens` as a deflate block, with Huffman codes of its own.
///
/// The tokens' table first holds how often each comes, and then its packed bits.
final class PixelTokenWriter {
    private static let neighbours: [Neighbour] = [.left, .above, .aboveRight]

    private let header = BlockHeader()
    private let symbols = HuffmanTable(symbolCount: Deflate.symbolCount, longest: HuffmanCode.longest)
    private let distances = HuffmanTable(symbolCount: Deflate.distanceSymbolCount, longest: HuffmanCode.longest)
    /// By the symbol of its distance: the bits of a match of one pixel, up to the extra bits of that distance.
    private let repeatOpenings = UnsafeMutableBufferPointer<Bits>.allocate(capacity: Deflate.distanceSymbolCount)

    deinit {
        repeatOpenings.deallocate()
    }

    /// Writes a block that is not final and ends on a whole byte to `rows.deflated`, and returns its size.
    func deflate(_ tokens: PixelTokens, of rows: StripRows) -> Int {
        symbols.counts.update(repeating: 0)
        distances.counts.update(repeating: 0)
        countMatches(in: tokens, of: rows)
        countLonePixels(in: tokens, pixelSize: rows.pixelSize)
        symbols.counts[Int(PNGFilter.none.rawValue)] += UInt32(rows.header.height)
        symbols.counts[Deflate.endOfBlock] = 1
        // A table needs two symbols, and no match has either of these.
        distances.counts[0] = 1
        distances.counts[1] = 1
        symbols.build()
        distances.build()

        tokens.table[Int(PixelTokens.filterByte)] = Bits(symbols.codes[Int(PNGFilter.none.rawValue)]).packed
        codeMatches(in: tokens, of: rows)
        codeLiterals(in: tokens, pixelSize: rows.pixelSize)
        codeRepeats(in: tokens, pixelSize: rows.pixelSize)

        var writer = BitWriter(to: rows.deflated)
        header.write(codes: symbols.codes, distanceCodes: distances.codes, to: &writer)
        write(tokens, to: &writer)
        writer.write(symbols.codes[Deflate.endOfBlock])
        writer.writeEmptyStoredBlock()
        return writer.next - UnsafeMutableRawPointer(rows.deflated)
    }

    private func countMatches(in tokens: PixelTokens, of rows: StripRows) {
        let table = tokens.table
        table.update(repeating: 0, count: PixelTokens.firstLone)
        // What this makes of the places of lone pixels is never read.
        for token in tokens.order.items {
            table[Int(token)] &+= 1
        }

        let counts = symbols.counts
        for neighbour in Self.neighbours {
            var total: UInt32 = 0
            rows.forEachMatchLength { pixelCount, length in
                let count = UInt32(
                    truncatingIfNeeded: table[PixelTokens.match(of: pixelCount, with: neighbour.rawValue)])
                counts[length.symbol] &+= count
                total &+= count
            }
            distances.counts[rows.distance(to: neighbour).symbol] += total
        }
    }

    private func countLonePixels(in tokens: PixelTokens, pixelSize: Int) {
        let counts = symbols.counts
        for literal in tokens.literals.items {
            literal.value.forEachByte(count: pixelSize) { counts[$0] &+= 1 }
        }

        counts[Deflate.MatchLength(pixelSize).symbol] += UInt32(tokens.repeats.count)
        let distanceCounts = distances.counts
        for lone in tokens.repeats.items {
            distanceCounts[Deflate.Distance(Int(lone.value)).symbol] &+= 1
        }
    }

    private func codeMatches(in tokens: PixelTokens, of rows: StripRows) {
        let table = tokens.table
        let codes = symbols.codes
        for neighbour in Self.neighbours {
            let distance = rows.distance(to: neighbour)
            let ending = Bits(distances.codes[distance.symbol]).then(distance.extra)
            rows.forEachMatchLength { pixelCount, length in
                table[PixelTokens.match(of: pixelCount, with: neighbour.rawValue)] =
                    Bits(codes[length.symbol]).then(length.extra).then(ending).packed
            }
        }
    }

    private func codeLiterals(in tokens: PixelTokens, pixelSize: Int) {
        let table = tokens.table
        let codes = symbols.codes
        for literal in tokens.literals.items {
            var bits = Bits(value: 0, count: 0)
            literal.value.forEachByte(count: pixelSize) { bits = bits.then(Bits(codes[$0])) }
            table[Int(literal.token)] = bits.packed
        }
    }

    private func codeRepeats(in tokens: PixelTokens, pixelSize: Int) {
        let openings = repeatOpenings
        let onePixel = Bits(symbols.codes[Deflate.MatchLength(pixelSize).symbol])
        for (symbol, code) in distances.codes.enumerated() {
            openings[symbol] = onePixel.then(Bits(code))
        }

        let table = tokens.table
        for lone in tokens.repeats.items {
            let distance = Deflate.Distance(Int(lone.value))
            table[Int(lone.token)] = openings[distance.symbol].then(distance.extra).packed
        }
    }

    private func write(_ tokens: PixelTokens, to output: inout BitWriter) {
        // Local copies stay in registers.
        var writer = output
        let table = tokens.table
        for token in tokens.order.items {
            writer.write(Bits(packed: table[Int(token)]))
        }
        output = writer
    }
}

extension StripRows {
    fileprivate func distance(to neighbour: Neighbour) -> Deflate.Distance {
        switch neighbour {
        case .left, .none: Deflate.Distance(pixelSize)
        case .above: Deflate.Distance(rowSize)
        case .aboveRight: Deflate.Distance(rowSize - pixelSize)
        }
    }

    @inline(__always)
    fileprivate func forEachMatchLength(_ body: (_ pixelCount: Int, Deflate.MatchLength) -> Void) {
        let pixelSize = pixelSize
        for pixelCount in 1...Deflate.longestMatch / pixelSize {
            body(pixelCount, Deflate.MatchLength(pixelCount &* pixelSize))
        }
    }
}

extension Pixel {
    /// Three or four, in the order of a PNG file.
    @inline(__always)
    fileprivate func forEachByte(count: Int, _ body: (Int) -> Void) {
        body(Int(self & 0xFF))
        body(Int(self >> 8 & 0xFF))
        body(Int(self >> 16 & 0xFF))
        if count == 4 { body(Int(self >> 24)) }
    }
}

extension Bits {
    /// The count is in the lowest byte.
    @inline(__always)
    fileprivate var packed: UInt64 { UInt64(truncatingIfNeeded: value &<< UInt8.bitWidth | count) }

    @inline(__always)
    fileprivate init(packed: UInt64) {
        self.init(value: Int(truncatingIfNeeded: packed &>> UInt8.bitWidth), count: Int(packed & 0xFF))
    }
}
