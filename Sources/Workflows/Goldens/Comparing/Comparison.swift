import Geometry
import Rendering

/// Where two bitmaps differ. Alpha counts; the colour under zero alpha does not.
package struct Comparison: Sendable {
    package let expected: Bitmap
    package let actual: Bitmap
    /// What lies under the changed pixels, the most changed first. They are only looked for in a card that does not
    /// match, and that has kept its size.
    package private(set) var culprits: [String] = []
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

    /// How many differ, of the pixels that both bitmaps have.
    package var count: Int { mask.count }

    /// `count` as a share of the pixels that both bitmaps have.
    package var percent: Double { 100 * Double(count) / Double(mask.width * mask.height) }

    /// Around the pixels that `count` counts.
    package var bounds: PixelRect { mask.bounds }

    package var hasSameSize: Bool { expected.width == actual.width && expected.height == actual.height }

    /// Bitmaps of different sizes never match.
    package var isMatch: Bool { hasSameSize && tolerance.allows(count: count, percent: percent) }
}
