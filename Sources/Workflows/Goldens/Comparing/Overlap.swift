import CardPressRendering

/// The pixels that two bitmaps both have, when they are laid with their top left corners together.
struct Overlap {
    let expected: BorrowedPixels
    let actual: BorrowedPixels
    let width: Int
    let height: Int

    /// The overlap is valid only inside `body`.
    static func with<Output>(expected: Bitmap, actual: Bitmap, _ body: (Overlap) -> Output) -> Output {
        let width = min(expected.width, actual.width)
        let height = min(expected.height, actual.height)
        return expected.withPixels { expected in
            actual.withPixels { actual in
                body(Overlap(expected: expected, actual: actual, width: width, height: height))
            }
        }
    }

    func hasSameBytes(inRow y: Int) -> Bool {
        expected.bytes(ofRow: y, count: width).hasSameBytes(as: actual.bytes(ofRow: y, count: width))
    }

    /// The most that any channel of a pixel is off by.
    func distance(x: Int, y: Int) -> UInt8 {
        let before = expected[x, y]
        let after = actual[x, y]
        return (pointwiseMax(before, after) &- pointwiseMin(before, after)).max()
    }
}
