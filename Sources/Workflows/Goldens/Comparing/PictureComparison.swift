import CardPressDecoders
import CardPressEncoders
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// How two pictures differ, as `cardpress diff` finds it. Alpha counts; the colour under zero alpha does not.
public struct PictureComparison: Sendable {
    let expected: Bitmap
    let actual: Bitmap
    /// With causes before what they pushed aside. It is empty unless both files are goldens.
    public private(set) var changes: [ElementChange] = []
    /// What lies under the changed pixels, the most changed first. They are only looked for in a card that does not
    /// match, and that has kept its size.
    package private(set) var elementsUnderChanges: [String] = []
    private let mask: DifferenceMask
    private let tolerance: Tolerance

    /// Compares two bitmaps.
    public init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance = Tolerance()) {
        self.init(expected: expected, actual: actual, tolerance: tolerance, layout: nil)
    }

    /// Compares the contents of two image files, as `Data` or `[UInt8]`. It throws `CardError` if one cannot be
    /// decoded, and `names` are what that calls them.
    public init(
        expected: some Sequence<UInt8>, actual: some Sequence<UInt8>, tolerance: Tolerance = Tolerance(),
        names: (expected: String, actual: String) = ("the expected picture", "the actual picture")
    ) throws {
        let files = [Array(expected), Array(actual)]
        let names = [names.expected, names.actual]
        let pictures = try CardError.wrapping {
            try Threads.map(files.count, jobs: files.count) {
                try DescribedPicture(file: files[$0], name: names[$0], comparedWith: files[1 - $0])
            }
        }
        self.init(expected: pictures[0], actual: pictures[1], tolerance: tolerance)
    }

    /// `layout` is that of the actual picture, if it is a card's.
    package init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance, layout: LaidOutFace?) {
        self.expected = expected
        self.actual = actual
        self.tolerance = tolerance
        mask = Overlap.with(expected: expected, actual: actual) { DifferenceMask($0, tolerance: tolerance) }

        if let layout, hasSameSize, !isMatch {
            elementsUnderChanges = Attribution(for: mask.clusters(), in: layout).titles
        }
    }

    /// With the changes, if the pictures do not match and both are described. `layout` describes the actual one.
    init(expected: DescribedPicture, actual: DescribedPicture, tolerance: Tolerance, layout: LaidOutFace? = nil) {
        self.init(expected: expected.bitmap, actual: actual.bitmap, tolerance: tolerance, layout: layout)
        guard !isMatch, let old = expected.description, let new = layout.map(FaceDescription.init) ?? actual.description
        else { return }

        // A description of a picture of another size is not that picture's.
        guard old.size == expected.bitmap.size, new.size == actual.bitmap.size else { return }
        let list = ChangeList(from: old, to: new) { [mask, hasSameSize] in !hasSameSize || mask.differs(in: $0) }
        changes = list.changes
    }

    /// A pixel that only one of the pictures has counts too.
    public var differingPixels: Int { mask.count + pixelsInEither - mask.width * mask.height }

    /// The differing pixels as a share of all the pixels.
    package var percent: Double { 100 * Double(differingPixels) / Double(pixelsInEither) }

    /// The x, y, width and height around the differing pixels. Nil if there are none.
    public var bounds: SIMD4<Int>? { box.isEmpty ? nil : SIMD4(box.numbers) }

    package var box: PixelRect {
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

    /// Whether they have one size, and differ by no more than the tolerance.
    public var isMatch: Bool { hasSameSize && tolerance.allows(count: differingPixels, percent: percent) }
}

/// An image file's pixels, and the description that it may carry.
struct DescribedPicture: Sendable {
    let bitmap: Bitmap
    private let file: [UInt8]

    /// `name` is what messages call it, and `other` is the file that it will be compared with. Stored samples tell the
    /// finest differences, but only between files that are shown alike.
    init(file: [UInt8], name: String, comparedWith other: [UInt8]) throws {
        let asShown = !ImageFile.areShownAlike(file, other)
        bitmap = try Bitmap(file: PNGNote.removed(from: file), name: name, asShown: asShown)
        self.file = file
    }

    var description: FaceDescription? { FaceDescription(inPNG: file) }
}

extension PixelRect {
    /// Its x, y, width and height.
    var numbers: [Int] { [columns.lowerBound, rows.lowerBound, columns.count, rows.count] }
}

extension Bitmap {
    fileprivate var size: Point { Point(Double(width), Double(height)) }
}

/// What a comparison found, for people and for programs.
extension PictureComparison: CustomStringConvertible {
    private static let mostNamedElements = 6
    /// With two decimals, a smaller percentage would read as none at all.
    private static let smallestShownPercent = 0.005

    /// As in `1,807 pixels differ: text "cost": "2" → "3"`. With no changes to tell, it is as in
    /// `1,204 pixels differ (0.05%) in 310×42 at 495,1320, under text "cost"`.
    public var description: String {
        guard changes.isEmpty else { return "\(headline): \(changes.summary)" }
        guard hasSameSize, differingPixels > 0 else { return headline }

        let share = percent < Self.smallestShownPercent ? "<0.01" : percent.fixed(2)
        let size = "\(box.columns.count)×\(box.rows.count)"
        let corner = "\(box.columns.lowerBound),\(box.rows.lowerBound)"
        return "\(headline) (\(share)%) in \(size) at \(corner)\(elementsClause)"
    }

    /// As in `1,807 pixels differ`.
    public var headline: String {
        guard hasSameSize else {
            let expectedSize = "\(expected.width)×\(expected.height)"
            let actualSize = "\(actual.width)×\(actual.height)"
            return "the size differs: expected \(expectedSize), got \(actualSize)"
        }
        return differingPixels > 0
            ? "\(differingPixels.counted("pixel")) \(differingPixels == 1 ? "differs" : "differ")" : "no pixel differs"
    }

    /// The fields that `--json` gives a comparison.
    package var members: [JSON.Member] {
        [
            JSON.Member("differingPixels", JSON(differingPixels)),
            JSON.Member("percent", JSON(percent)),
            JSON.Member("bounds", differingPixels > 0 ? box.numbers.json : JSON(.null)),
            JSON.Member("expectedSize", [expected.width, expected.height].json),
            JSON.Member("actualSize", [actual.width, actual.height].json),
            JSON.Member("elements", elementsUnderChanges.json),
        ]
    }

    private var elementsClause: String {
        guard !elementsUnderChanges.isEmpty else { return "" }
        let names = elementsUnderChanges.prefix(Self.mostNamedElements).joined(separator: ", ")
        let unnamedCount = elementsUnderChanges.count - Self.mostNamedElements
        return unnamedCount > 0 ? ", under \(names) and \(unnamedCount) more" : ", under \(names)"
    }
}

/// The difference picture.
extension PictureComparison {
    private typealias Channels = BorrowedPixels.Channels

    /// The grey is this many times as faint as the picture, so that the red stands out.
    private static let fading = 4

    private static var red: Channels { Channels(255, 0, 0, 255) }

    /// A PNG file of the actual picture in pale grey, with what differs in red.
    public func differencePNG() throws -> [UInt8] {
        try CardError.wrapping { try picture().flatMap { $0 } }
    }

    /// The same in pieces.
    package func picture() throws -> [[UInt8]] {
        var rgba = [UInt8](repeating: 0, count: actual.rgba.count)
        rgba.withUnsafeMutableBytes { output in
            actual.withPixels { paint($0, into: output) }
        }
        return try Bitmap(width: actual.width, height: actual.height, fittingRGBA: rgba).pngPieces()
    }

    private func paint(_ pixels: BorrowedPixels, into output: UnsafeMutableRawBufferPointer) {
        var offset = 0
        for y in 0..<actual.height {
            for x in 0..<actual.width {
                let color = mask.differs(x: x, y: y) ? Self.red : Self.paleGrey(of: pixels[x, y])
                output.storeBytes(of: color, toByteOffset: offset, as: Channels.self)
                offset &+= MemoryLayout<Channels>.size
            }
        }
    }

    /// The pixel as it looks on white, without its colour, and faded.
    private static func paleGrey(of pixel: Channels) -> Channels {
        // Green counts twice, since the eye takes most of a colour's lightness from it.
        let lightness = (Int(pixel.x) + 2 * Int(pixel.y) + Int(pixel.z)) / 4
        let alpha = Int(pixel.w)
        let darkness = (255 - lightness) * alpha / (255 * fading)
        let grey = UInt8(255 - darkness)
        return Channels(grey, grey, grey, 255)
    }
}
