import CardPressRendering
import CardPressTestSupport

package typealias RGBA = SIMD4<UInt8>

extension RGBA {
    package static let white: RGBA = [255, 255, 255, 255]
    package static let black: RGBA = [0, 0, 0, 255]
    package static let red: RGBA = [255, 0, 0, 255]
    package static let green: RGBA = [0, 255, 0, 255]
    package static let blue: RGBA = [0, 0, 255, 255]

    /// Whether no channel is off by more than `levels`.
    package func isNear(_ other: RGBA, by levels: UInt8 = 2) -> Bool {
        (pointwiseMax(self, other) &- pointwiseMin(self, other)).max() <= levels
    }
}

extension Bitmap {
    /// 40 × 24 opaque pixels of random colours.
    package static let noise: Bitmap = {
        var random = Seeded(state: 1)
        return Bitmap(40, 24) { _, _ in RGBA.random(in: 0...255, using: &random) | .black }
    }()

    package init(_ width: Int, _ height: Int, pixel: (_ x: Int, _ y: Int) -> RGBA) {
        let pixels = (0..<width * height).map { pixel($0 % width, $0 / width) }
        self.init(width: width, height: height, fittingRGBA: pixels.withUnsafeBytes(Array.init))
    }

    /// Row by row from the top.
    package var pixels: [RGBA] {
        (0..<width * height).map { self[$0 % width, $0 / width] }
    }

    package func png() throws -> [UInt8] {
        try pngPieces().flatMap { $0 }
    }

    /// The x, y, width and height around the pixels that pass, by default the dark ones. It is empty if none does.
    package func box(where isInk: (RGBA) -> Bool = { $0.x < 128 }) -> [Int] {
        let found = (0..<width * height).filter { isInk(self[$0 % width, $0 / width]) }
        let columns = found.map { $0 % width }
        let rows = found.map { $0 / width }
        guard let left = columns.min(), let right = columns.max(), let top = rows.first, let bottom = rows.last else {
            return []
        }
        return [left, top, right - left + 1, bottom - top + 1]
    }
}

extension TemporaryFolder {
    package func bitmap(_ name: String) throws -> Bitmap {
        try Bitmap(file: read(name), name: name)
    }
}
