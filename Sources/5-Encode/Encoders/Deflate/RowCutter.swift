internal import CardPressCKernels
import CardPressPixels

/// What all the pixels of a stretch of a row equal.
enum Neighbour: Int {
    case left
    case above
    /// It follows a gradient that runs from the top left. Its mirror image gains less than it costs.
    case aboveRight
    /// The stretch is a lone pixel, which equals none of them.
    case none

    /// There are so many cases, and their numbers have two bits.
    static let count = 4
}

/// Cuts rows into stretches, 64 pixels at a time.
///
/// For each neighbour there is a bit for each pixel that equals it, and these bits come in runs. A run that lies within
/// one of another neighbour is of no use. The row is cut after each of the other runs, and after each lone pixel.
final class RowCutter {
    /// Where stretches end among 64 columns. Each bit stands for the left edge of its column.
    struct Cuts {
        fileprivate(set) var ends: UInt64
        /// The two bits of each stretch's `Neighbour`.
        fileprivate let high: UInt64
        fileprivate let low: UInt64

        /// The raw value of the `Neighbour` of the stretch that ends there.
        @inline(__always)
        func neighbour(at bit: Int) -> Int {
            let place = UInt64(truncatingIfNeeded: bit)
            return Int(truncatingIfNeeded: (high &>> place & 1) &<< 1 | low &>> place & 1)
        }
    }

    /// Which of 64 pixels equal each neighbour.
    private typealias Marks = cp_marks

    /// The runs of one neighbour, as they pass through one word after another.
    private struct Runs {
        private(set) var alike: UInt64 = 0
        /// The same for the pixel before each.
        private(set) var before: UInt64 = 0

        /// The first pixel after each run.
        var ends: UInt64 { before & ~alike }

        @inline(__always)
        mutating func advance(to next: UInt64) {
            before = next &<< 1 | alike &>> (UInt64.bitWidth - 1)
            alike = next
        }

        /// Of the `ends`, it has the bits of the runs that lie within one of `other`. A 1 is added at the start of each
        /// run, and is carried along for as long as both neighbours are alike.
        @inline(__always)
        func ends(within other: Runs, carry: inout Bool) -> UInt64 {
            let starts = alike & ~before | (carry ? 1 : 0)
            let sum = (alike & other.alike).addingReportingOverflow(starts)
            carry = sum.overflow
            return sum.partialValue
        }
    }

    /// The runs that are still within those of another neighbour at the end of a word.
    private struct Carries {
        var leftInAbove = false
        var leftInAboveRight = false
        var aboveInLeft = false
        var aboveInAboveRight = false
        var aboveRightInLeft = false
        var aboveRightInAbove = false
    }

    /// In pixels: the longest row that deflate can look across.
    static let widest = Deflate.longestDistance / 3
    /// One is for the row's right edge, and one is looked ahead to.
    private static let mostWords = widest / UInt64.bitWidth + 2

    private let marks = UnsafeMutablePointer<Marks>.allocate(capacity: mostWords)
    private let words = UnsafeMutablePointer<Cuts>.allocate(capacity: mostWords)
    private let vectors: Vectors

    init(vectors: Vectors) {
        self.vectors = vectors
    }

    deinit {
        marks.deallocate()
        words.deallocate()
    }

    /// The row above lies just before `row`. One pixel before those two, and 65 after, must be readable.
    func cuts(in row: PixelPointer, width: Int, hasRowAbove: Bool) -> UnsafeBufferPointer<Cuts> {
        let (last, lastBits) = width.quotientAndRemainder(dividingBy: UInt64.bitWidth)
        mark(row, above: hasRowAbove ? row - width : row, wordCount: last + 1)

        // A neighbour that lies outside the picture's rows is none.
        let inside: UInt64 = 1 << lastBits - 1
        marks[0].left &= ~1
        marks[last].left &= inside
        marks[last].above &= inside
        marks[last].above_right &= inside
        marks[(width - 1) / UInt64.bitWidth].above_right &= ~(1 &<< UInt64(width - 1))
        marks[last + 1].left = 0

        cut(wordCount: last + 1, hasRowAbove: hasRowAbove)
        words[0].ends &= ~1
        words[last].ends &= inside << 1 | 1
        return UnsafeBufferPointer(start: words, count: last + 1)
    }

    private func mark(_ row: PixelPointer, above: PixelPointer, wordCount: Int) {
        guard vectors == .none else {
            _ = cp_mark_alike(marks, row, above, wordCount)
            return
        }
        for index in 0..<wordCount {
            let first = index * UInt64.bitWidth
            func bits(equalTo others: PixelPointer) -> UInt64 {
                (0..<UInt64.bitWidth).reduce(0) { $0 | (row[first &+ $1] == others[first &+ $1] ? 1 : 0) &<< $1 }
            }
            marks[index] = Marks(
                left: bits(equalTo: row - 1), above: bits(equalTo: above), above_right: bits(equalTo: above + 1))
        }
    }

    private func cut(wordCount: Int, hasRowAbove: Bool) {
        // Local copies stay in registers.
        let marks = marks
        let words = words
        var left = Runs()
        var above = Runs()
        var aboveRight = Runs()
        var carries = Carries()

        for index in 0..<wordCount {
            // Each further match of a long run of one colour costs two bits, and one with the row above a dozen.
            let isLongRun = marks[index].left & marks[index &+ 1].left == .max
            if isLongRun, left.alike == .max, above.alike | aboveRight.alike == 0 {
                // Nothing ends in a margin.
                words[index] = Cuts(ends: 0, high: 0, low: 0)
                continue
            }
            let fromAbove: UInt64 = hasRowAbove && !isLongRun ? .max : 0
            left.advance(to: marks[index].left)
            above.advance(to: marks[index].above & fromAbove)
            aboveRight.advance(to: marks[index].above_right & fromAbove)

            // Of two equal runs the earlier neighbour's is kept, so it gives way only to one that goes on.
            let leftIsCovered =
                left.ends(within: above, carry: &carries.leftInAbove) & above.alike
                | left.ends(within: aboveRight, carry: &carries.leftInAboveRight) & aboveRight.alike
            let aboveIsCovered =
                above.ends(within: left, carry: &carries.aboveInLeft)
                | above.ends(within: aboveRight, carry: &carries.aboveInAboveRight) & aboveRight.alike
            let aboveRightIsCovered =
                aboveRight.ends(within: left, carry: &carries.aboveRightInLeft)
                | aboveRight.ends(within: above, carry: &carries.aboveRightInAbove)

            // Of those that still end together, the later neighbour's is the longer.
            let lone = ~(left.before | above.before | aboveRight.before)
            let high = aboveRight.ends & ~aboveRightIsCovered | lone
            let low = above.ends & ~aboveIsCovered & ~high | lone
            words[index] = Cuts(ends: left.ends & ~leftIsCovered | high | low, high: high, low: low)
        }
    }
}
