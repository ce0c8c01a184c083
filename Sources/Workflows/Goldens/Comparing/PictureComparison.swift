import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport

/// How two pictures differ, as `cardpress diff` finds it. Alpha counts; the colour under zero alpha does not.
public struct PictureComparison: Sendable, CustomStringConvertible {
    package let comparison: Comparison

    /// Compares two bitmaps.
    public init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance = Tolerance()) {
        comparison = Comparison(expected: expected, actual: actual, tolerance: tolerance)
    }

    /// Compares the contents of two image files. It throws `CardError` if one cannot be decoded.
    public init(expected: [UInt8], actual: [UInt8], tolerance: Tolerance = Tolerance()) throws {
        try self.init(
            files: [expected, actual], named: ["the expected picture", "the actual picture"], tolerance: tolerance)
    }

    /// The expected file comes first. Each is decoded on a thread of its own.
    package init(files: [[UInt8]], named names: [String], tolerance: Tolerance) throws(CardError) {
        let pictures = try CardError.wrapping {
            try Threads.map(files.count, jobs: files.count) {
                try DescribedPicture(file: files[$0], name: names[$0], comparedWith: files[1 - $0])
            }
        }
        comparison = Comparison(expected: pictures[0], actual: pictures[1], tolerance: tolerance)
    }

    /// Whether they have one size, and differ by no more than the tolerance.
    public var isMatch: Bool { comparison.isMatch }

    /// A pixel that only one of the pictures has counts too.
    public var differingPixels: Int { comparison.count }

    /// The x, y, width and height around the differing pixels. Nil if there are none.
    public var bounds: SIMD4<Int>? {
        let box = comparison.bounds
        return box.isEmpty ? nil : [box.columns.lowerBound, box.rows.lowerBound, box.columns.count, box.rows.count]
    }

    /// With causes before what they pushed aside. It is empty unless both files are goldens.
    public var changes: [ElementChange] { comparison.changes.map(ElementChange.init) }

    /// One line for people. If both files are goldens, it says what has changed.
    public var description: String { comparison.description }

    /// A PNG file of the actual picture in pale grey, with what differs in red.
    public func differencePNG() throws -> [UInt8] {
        try CardError.wrapping { try comparison.picture().flatMap { $0 } }
    }
}
