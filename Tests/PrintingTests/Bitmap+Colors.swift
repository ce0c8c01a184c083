import CardPressRendering
import CardPressTestCards

extension Bitmap {
    /// The x, y, width and height around the pixels of one colour. It is empty if there is none.
    func box(of color: RGBA) -> [Int] {
        box(word: unsafeBitCast(color, to: UInt32.self), matches: true)
    }

    /// The same around all other pixels.
    func box(ofAllBut color: RGBA) -> [Int] {
        box(word: unsafeBitCast(color, to: UInt32.self), matches: false)
    }

    /// A page has a million pixels, which `box(where:)` takes seconds to go through in a debug build.
    private func box(word: UInt32, matches: Bool) -> [Int] {
        var left = width
        var right = -1
        var top = height
        var bottom = -1

        rgba.withUnsafeBytes { bytes in
            guard let pixels = bytes.baseAddress?.assumingMemoryBound(to: UInt32.self) else { return }
            let count = width * height
            var index = 0
            while index < count {
                if (pixels[index] == word) == matches {
                    let x = index % width
                    bottom = index / width
                    if bottom < top { top = bottom }
                    if x < left { left = x }
                    if x > right { right = x }
                }
                index += 1
            }
        }
        return right < 0 ? [] : [left, top, right - left + 1, bottom - top + 1]
    }
}

extension [Int] {
    /// Whether two boxes agree to within that many pixels.
    func isNear(_ other: [Int], by pixels: Int) -> Bool {
        count == other.count && zip(self, other).allSatisfy { abs($0 - $1) <= pixels }
    }
}
