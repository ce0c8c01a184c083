import CardPressPixels

/// Finds matches of whole pixels in the unfiltered rows of a PNG file.
///
/// Text and drawings have few colours, and a filter would only turn those into many differences. So each pixel is looked
/// for where it is likely to be: among its neighbours, and else where its colour was last looked for. That takes no
/// search. In a photo it finds little, which shows within a row or two, and then the matcher gives up.
///
/// Text is short stretches of every kind in no order, so a branch on the kind would be mispredicted half of the time.
/// The loops here choose by arithmetic.
final class PixelMatcher {
    private typealias Token = PixelTokens.Token

    private static let hashBits = 11
    /// With more literals than one in so many pixels, a filter does better.
    private static let pixelsPerLiteral = 12
    /// With more changes than one in so many, as in fine grain, it does about as well in much less time.
    private static let pixelsPerChange = 3
    /// The first row has none above it, so it is allowed the tokens of so many more.
    private static let advanceRows = 1
    /// Rows with fewer changes than this are nearly plain. A filter makes them zeros, which are cheaper still.
    private static let fewestChangesPerRow = 5

    private let cutter: RowCutter
    /// By a colour's hash: the colour that was last looked for, in the high half, and its offset in bytes.
    private let sightings = UnsafeMutableBufferPointer<UInt64>.allocate(capacity: 1 << hashBits)
    private let loneEnds = UnsafeMutablePointer<Int32>.allocate(capacity: RowCutter.widest + 1)
    /// The tokens that only go on with a run of one colour. All others are changes.
    private var continuingCount = 0
    /// Those of the rows so far.
    private(set) var tokens = PixelTokens(capacity: 0)

    init(vectors: Vectors) {
        cutter = RowCutter(vectors: vectors)
    }

    deinit {
        sightings.deallocate()
        loneEnds.deallocate()
    }

    /// Takes the rows in turn, starting with row 0. False if it gives up on the strip.
    func add(row y: Int, of rows: StripRows) -> Bool {
        let width = rows.header.width
        let height = rows.header.height
        guard rows.rowSize <= Deflate.longestDistance else { return false }
        if y == 0 { start(rows) }

        let cuts = cutter.cuts(in: rows.pixels(y: y), width: width, hasRowAbove: y > 0)
        let lone = addTokens(for: cuts, longest: Deflate.longestMatch / rows.pixelSize)
        lookUp(endingAt: lone, inRow: y, of: rows)

        let changeCount = tokens.order.count - continuingCount
        let allowance = (y + 1 + Self.advanceRows) * width
        guard max(tokens.literals.count * Self.pixelsPerLiteral, changeCount * Self.pixelsPerChange) <= allowance else {
            return false
        }
        return y + 1 < height || changeCount >= Self.fewestChangesPerRow * height
    }

    private func start(_ rows: StripRows) {
        let mostTokens = (rows.header.width + 1) * rows.header.height
        if tokens.capacity < mostTokens { tokens = PixelTokens(capacity: mostTokens) }
        tokens.removeAll()
        sightings.update(repeating: 0)
        continuingCount = 0
    }

    /// Returns the column after each lone pixel. `longest` is the most pixels that a match can have.
    private func addTokens(for words: UnsafeBufferPointer<RowCutter.Cuts>, longest: Int) -> UnsafeBufferPointer<Int32> {
        // Local copies stay in registers.
        var order = tokens.order
        var lone = FixedList(start: loneEnds)
        var continuing = 0
        let toFirstLone = tokens.nextLone - PixelTokens.match(of: 1, with: Neighbour.none.rawValue)
        var start = 0

        order.append(PixelTokens.filterByte)
        for (index, cuts) in words.enumerated() {
            var ends = cuts.ends
            while ends != 0 {
                let bit = ends.trailingZeroBitCount
                ends &= ends &- 1
                let end = index &* UInt64.bitWidth &+ bit
                let neighbour = cuts.neighbour(at: bit)
                var count = end &- exchange(&start, with: end)
                while count > longest {
                    order.append(Token(truncatingIfNeeded: PixelTokens.match(of: longest, with: neighbour)))
                    count &-= longest
                    continuing &+= neighbour == Neighbour.left.rawValue ? 1 : 0
                }

                // Only `none` has both of its bits set.
                let loneCount = neighbour &>> 1 & neighbour
                let toOwnPlace = (toFirstLone &+ lone.count) & (0 &- loneCount)
                order.append(Token(truncatingIfNeeded: PixelTokens.match(of: count, with: neighbour) &+ toOwnPlace))
                lone.append(Int32(truncatingIfNeeded: end), times: loneCount)
            }
        }
        tokens.order = order
        continuingCount += continuing
        return lone.items
    }

    /// Sorts lone pixels into repeats and literals.
    private func lookUp(endingAt ends: UnsafeBufferPointer<Int32>, inRow y: Int, of rows: StripRows) {
        // Local copies stay in registers.
        var literals = tokens.literals
        var repeats = tokens.repeats
        var token = Token(tokens.nextLone)
        let sightings = sightings
        let row = rows.pixels(y: y)
        let pixelSize = rows.pixelSize
        // A sighting that is still zero lies too far back for a match.
        let rowOffset = Deflate.longestDistance + y * rows.rowSize

        for end in ends {
            let color = row[Int(end) &- 1]
            let here = UInt64(color) &<< Pixel.bitWidth | UInt64(truncatingIfNeeded: rowOffset &+ Int(end) &* pixelSize)
            // So does one of another colour.
            let distance = here &- exchange(&sightings[color.hash(bits: Self.hashBits)], with: here)
            let repeatCount = distance <= Deflate.longestDistance ? 1 : 0
            repeats.append(.init(token: token, value: UInt32(truncatingIfNeeded: distance)), times: repeatCount)
            literals.append(.init(token: token, value: color), times: 1 &- repeatCount)
            token &+= 1
        }
        tokens.literals = literals
        tokens.repeats = repeats
    }
}
