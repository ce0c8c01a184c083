import CardPressGeometry
import CardPressRendering

/// Where two bitmaps differ. Alpha counts; the colour under zero alpha does not.
package struct Comparison: Sendable {
    package let expected: Bitmap
    package let actual: Bitmap
    /// What lies under the changed pixels, the most changed first. They are only looked for in a card that does not
    /// match, and that has kept its size.
    package private(set) var culprits: [String] = []
    /// Empty unless `explain` has found some.
    package private(set) var changes: [Change] = []
    let mask: DifferenceMask
    private let tolerance: Tolerance

    /// `layout` is that of the actual picture, if it is a card's.
    package init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance, layout: LaidOutFace? = nil) {
        self.expected = expected
        self.actual = actual
        self.tolerance = tolerance
        mask = Overlap.with(expected: expected, actual: actual) { DifferenceMask($0, tolerance: tolerance) }

        if let layout, hasSameSize, !isMatch {
            culprits = Blame(for: mask.clusters(), in: layout.drawing).culprits
        }
    }

    /// Finds what has changed, which has no say in whether the pictures match. A description of a picture of another
    /// size is not that picture's, and is passed over.
    package mutating func explain(from old: FaceDescription, to new: FaceDescription) {
        guard old.size == expected.size, new.size == actual.size else { return }
        let list = ChangeList(from: old, to: new) { [mask, hasSameSize] in !hasSameSize || mask.differs(in: $0) }
        changes = list.changes
    }

    /// How many pixels differ. One that only one of the bitmaps has does.
    package var count: Int { mask.count + pixelsInEither - mask.width * mask.height }

    /// `count` as a share of all the pixels.
    package var percent: Double { 100 * Double(count) / Double(pixelsInEither) }

    /// Around the pixels that `count` counts.
    package var bounds: PixelRect {
        guard !hasSameSize else { return mask.bounds }
        return [expected, actual].reduce(mask.bounds) { bounds, bitmap in
            let right = PixelRect(columns: mask.width..<bitmap.width, rows: 0..<bitmap.height)
            let below = PixelRect(columns: 0..<bitmap.width, rows: mask.height..<bitmap.height)
            return bounds.union(right).union(below)
        }
    }

    private var pixelsInEither: Int {
        expected.width * expected.height + actual.width * actual.height - mask.width * mask.height
    }

    package var hasSameSize: Bool { expected.width == actual.width && expected.height == actual.height }

    /// Bitmaps of different sizes never match.
    package var isMatch: Bool { hasSameSize && tolerance.allows(count: count, percent: percent) }
}

extension Bitmap {
    fileprivate var size: Point { Point(Double(width), Double(height)) }
}
