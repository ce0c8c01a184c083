internal import CardPressCKernels
import CardPressPixels

/// Finds matches of whole pixels in the unfiltered rows of a PNG file.
///
/// Text and drawings have few colours, and a filter would only turn those into many differences. So each pixel is looked
/// for where it is likely to be: to its left, in the row above, and where its colour was last looked for. That takes no
/// search. In a photo it finds little, which shows within a row or two, and then the matcher gives up.
final class PixelMatcher {
    private struct Place {
        var x: Int32 = 0
        var y: Int32 = 0
    }

    private static let hashBits: UInt32 = 11
    /// A run of so many pixels is taken whatever lies above it. Each further match of a run costs two bits, and one of
    /// any other distance a dozen.
    private static let goodRun = 32
    /// With more literals than one in so many pixels, a filter does better.
    private static let pixelsPerLiteral = 12
    /// With more changes than one in so many, as in fine grain, it does about as well in much less time.
    private static let pixelsPerChange = 3
    /// The first row has none above it, so it is allowed the tokens of so many more.
    private static let advanceRows = 1
    /// Rows with fewer changes than this are nearly plain. A filter makes them zeros, which are cheaper still.
    private static let fewestChangesPerRow = 4

    private let likeness: Likeness
    private let lastPlaces = UnsafeMutableBufferPointer<Place>.allocate(capacity: 1 << Int(hashBits))
    /// To each neighbour.
    private let distances = UnsafeMutableBufferPointer<Deflate.Distance>.allocate(
        capacity: Likeness.Neighbour.allCases.count)
    private var room = UnsafeMutableBufferPointer<PixelToken>.allocate(capacity: 0)
    private var tokenCount = 0
    private var literalCount = 0
    private var changeCount = 0

    init(vectors: Vectors) {
        likeness = Likeness(vectors: vectors)
    }

    deinit {
        lastPlaces.deallocate()
        distances.deallocate()
        room.deallocate()
    }

    /// Those of the rows so far.
    var tokens: UnsafeBufferPointer<PixelToken> { UnsafeBufferPointer(rebasing: room[..<tokenCount]) }

    /// Takes the rows in turn, starting with row 0. False if it gives up on the strip.
    func add(row y: Int, of rows: StripRows) -> Bool {
        let width = rows.header.width
        let height = rows.header.height
        guard rows.rowSize + rows.pixelSize <= Deflate.longestDistance else { return false }
        if y == 0 { start(rows) }

        likeness.mark(rows.pixels(y: y), width: width, hasRowAbove: y > 0)
        // With the pixel's size as a constant, the loop has no division.
        if rows.pixelSize == 3 {
            addTokens(ofRow: y, of: rows, pixelSize: 3)
        } else {
            addTokens(ofRow: y, of: rows, pixelSize: 4)
        }

        let allowance = (y + 1 + Self.advanceRows) * width
        guard max(literalCount * Self.pixelsPerLiteral, changeCount * Self.pixelsPerChange) <= allowance else {
            return false
        }
        return y + 1 < height || changeCount >= Self.fewestChangesPerRow * height
    }

    private func start(_ rows: StripRows) {
        for neighbour in Likeness.Neighbour.allCases {
            let distance = neighbour.rowsUp * rows.rowSize + neighbour.columnsLeft * rows.pixelSize
            distances[neighbour.rawValue] = Deflate.Distance(distance)
        }
        lastPlaces.update(repeating: Place())
        tokenCount = 0
        literalCount = 0
        changeCount = 0

        let mostTokens = (2 * rows.header.width + 1) * rows.header.height
        guard room.count < mostTokens else { return }
        room.deallocate()
        room = .allocate(capacity: mostTokens)
    }

    /// Text is mostly short tokens of every kind, so each choice is made without a branch where it can be.
    @inline(__always)
    private func addTokens(ofRow y: Int, of rows: StripRows, pixelSize: Int) {
        // Local copies stay in registers.
        let room = room
        let lastPlaces = lastPlaces
        let marks = likeness.marks
        let distances = distances
        var next = tokenCount
        var literals = 0
        var changes = 0

        func add(_ token: PixelToken) {
            room[next] = token
            next &+= 1
        }

        let width = rows.header.width
        let rowSize = rows.rowSize
        let longest = Deflate.longestMatch / pixelSize
        let row = rows.pixels(y: y)

        add(PixelToken(byte: PNGFilter.none.rawValue))
        var x = 0
        while x < width {
            changes &+= 1
            var (neighbour, count) = marks.likest(at: x, preferringRunOf: Self.goodRun)
            if count == Likeness.Marks.window {
                count = marks.count(of: neighbour, from: x, most: neighbour == .left ? width : longest)
            }
            if count > 0 {
                let distance = distances[neighbour.rawValue]
                x &+= count
                while count > longest {
                    add(PixelToken(matchOf: longest, at: distance))
                    count &-= longest
                }
                add(PixelToken(matchOf: count, at: distance))
                continue
            }

            let here = Place(x: Int32(truncatingIfNeeded: x), y: Int32(truncatingIfNeeded: y))
            let last = exchange(&lastPlaces[Self.hash(of: row[x])], with: here)
            let rowsUp = y &- Int(last.y)
            let columnsLeft = x &- Int(last.x)
            let distance = rowsUp &* rowSize &+ columnsLeft &* pixelSize
            let alike = Self.countAlike(row + x, row + (Int(last.x) &- rowsUp &* width))
            if alike > 0, 1...Deflate.longestDistance ~= distance {
                count = min(alike, width &- max(x, Int(last.x)))
                add(PixelToken(matchOf: count, at: Deflate.Distance(distance)))
                x &+= count
            } else {
                add(PixelToken(colorOf: row[x]))
                if pixelSize == 4 { add(PixelToken(byte: UInt8(truncatingIfNeeded: row[x].alphaChannel))) }
                literals &+= 1
                x &+= 1
            }
        }
        tokenCount = next
        literalCount += literals
        changeCount += changes
    }

    /// Knuth's multiplicative hash.
    @inline(__always)
    private static func hash(of pixel: Pixel) -> Int {
        Int((pixel &* 0x9E37_79B1) &>> (UInt32(UInt32.bitWidth) &- hashBits))
    }

    /// Of the first four pixels, which are compared as two pairs.
    @inline(__always)
    private static func countAlike(_ first: PixelPointer, _ second: PixelPointer) -> Int {
        func equalBits(at index: Int) -> Int {
            let difference =
                UnsafeRawPointer(first + index).loadUnaligned(as: UInt64.self)
                ^ UnsafeRawPointer(second + index).loadUnaligned(as: UInt64.self)
            return difference.trailingZeroBitCount
        }
        let near = equalBits(at: 0)
        return (near < UInt64.bitWidth ? near : near &+ equalBits(at: 2)) / Pixel.bitWidth
    }
}

/// Which pixels of a row equal each of their neighbours.
private final class Likeness {
    /// In the order of `cp_mark_alike`. Of two that are alike for as long, the later is cheaper or as cheap.
    enum Neighbour: Int, CaseIterable {
        case aboveRight
        case aboveLeft
        case above
        case left

        static let allCases: [Neighbour] = [.aboveRight, .aboveLeft, .above, .left]

        var rowsUp: Int { self == .left ? 0 : 1 }

        var columnsLeft: Int {
            switch self {
            case .aboveRight: -1
            case .above: 0
            case .aboveLeft, .left: 1
            }
        }
    }

    /// For each neighbour, a bit for each pixel and then zeros.
    struct Marks {
        /// The bits that one load has for certain, wherever in a byte they start.
        static let window = 56
        /// The bytes for one neighbour, in the longest row that deflate can look across.
        static let stride = Deflate.longestDistance / 3 / UInt8.bitWidth + 3 * MemoryLayout<UInt64>.size

        let bytes = UnsafeMutablePointer<UInt8>.allocate(capacity: stride * Neighbour.allCases.count)

        /// The neighbour that the most pixels from `x` on equal, and their number up to `window`.
        @inline(__always)
        func likest(at x: Int, preferringRunOf goodRun: Int) -> (Neighbour, count: Int) {
            func rank(_ neighbour: Neighbour) -> Int {
                countInWindow(of: neighbour, from: x) &<< 2 | neighbour.rawValue
            }
            let run = rank(.left)
            let best =
                run &>> 2 >= goodRun ? run : max(max(run, rank(.above)), max(rank(.aboveLeft), rank(.aboveRight)))
            return (Neighbour(rawValue: best & 3) ?? .left, best &>> 2)
        }

        @inline(__always)
        func count(of neighbour: Neighbour, from x: Int, most: Int) -> Int {
            var count = 0
            while count < most {
                let more = countInWindow(of: neighbour, from: x &+ count)
                guard more == Self.window else { return min(most, count &+ more) }
                count &+= Self.window
            }
            return most
        }

        @inline(__always)
        private func countInWindow(of neighbour: Neighbour, from x: Int) -> Int {
            let word = UnsafeRawPointer(bytes + (neighbour.rawValue &* Self.stride &+ x &>> 3)).loadUnaligned(
                as: UInt64.self)
            return (~(word.littleEndian &>> UInt64(x & 7)) | 1 << Self.window).trailingZeroBitCount
        }
    }

    let marks = Marks()
    private let vectors: Vectors

    init(vectors: Vectors) {
        self.vectors = vectors
    }

    deinit {
        marks.bytes.deallocate()
    }

    /// The row above lies just before `row`. One pixel before those two, and eight after, must be readable.
    func mark(_ row: PixelPointer, width: Int, hasRowAbove: Bool) {
        let byteCount = (width + UInt8.bitWidth - 1) / UInt8.bitWidth
        let above = hasRowAbove ? row - width : row
        if vectors != .none { _ = cp_mark_alike(marks.bytes, Marks.stride, row, above, byteCount) }

        for neighbour in Neighbour.allCases {
            let bytes = marks.bytes + neighbour.rawValue * Marks.stride
            if vectors == .none {
                let others = (neighbour.rowsUp == 0 ? row : above) - neighbour.columnsLeft
                Self.mark(row, equalTo: others, in: UnsafeMutableBufferPointer(start: bytes, count: byteCount))
            }

            // A neighbour that lies outside the picture's rows is none.
            if neighbour.columnsLeft > 0 { bytes[0] &= ~1 }
            let end = hasRowAbove || neighbour == .left ? width + min(0, neighbour.columnsLeft) : 0
            let (wholeBytes, bits) = end.quotientAndRemainder(dividingBy: UInt8.bitWidth)
            bytes[wholeBytes] &= 1 << bits - 1
            (bytes + wholeBytes + 1).update(repeating: 0, count: byteCount - wholeBytes + MemoryLayout<UInt64>.size)
        }
    }

    private static func mark(
        _ row: PixelPointer, equalTo others: PixelPointer, in bytes: UnsafeMutableBufferPointer<UInt8>
    ) {
        for index in bytes.indices {
            var byte: UInt8 = 0
            for bit in 0..<UInt8.bitWidth {
                let x = index &* UInt8.bitWidth &+ bit
                byte |= (row[x] == others[x] ? 1 : 0) &<< UInt8(truncatingIfNeeded: bit)
            }
            bytes[index] = byte
        }
    }
}
