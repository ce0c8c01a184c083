import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Synchronization
import Testing

let black: Pixel = 0xFF00_0000
let white: Pixel = 0xFFFF_FFFF
let red: Pixel = 0xFF00_00FF
let blue: Pixel = 0xFFFF_0000

extension Rect {
    init(x: Double, y: Double, width: Double, height: Double) {
        self.init(low: [x, y], high: [x + width, y + height])
    }
}

extension Outline {
    static func ellipse(in rect: Rect) -> Outline {
        var path = Path()
        path.arc(around: rect.centre, radii: rect.size / 2, quarters: 0..<4)
        return Outline(path)
    }
}

extension DrawItem {
    static func box(_ rect: Rect, _ brush: Brush = .color(black)) -> DrawItem {
        DrawItem(.fill(Figure(Outline(rect)), brush))
    }

    static func group(_ items: [DrawItem], opacity: UInt8 = 230) -> DrawItem {
        DrawItem(.group(items, opacity: opacity))
    }
}

extension Pixmap {
    static func make(width: Int, height: Int, pixel: (_ x: Int, _ y: Int) -> Pixel) throws -> Pixmap {
        let pixmap = try Pixmap(width: width, height: height)
        for index in 0..<pixmap.count {
            pixmap.pixels[index] = pixel(index % width, index / width)
        }
        pixmap.isOpaque = Pixmap.areOpaque(pixmap.pixels, count: pixmap.count)
        return pixmap
    }

    /// Premultiplied colours of every alpha.
    static func noise(width: Int, height: Int, using random: inout some RandomNumberGenerator) throws -> Pixmap {
        let pixmap = try make(width: width, height: height) { _, _ in .random(in: 0 ... .max, using: &random) }
        pixmap.premultiply()
        return pixmap
    }

    var all: [Pixel] { Array(UnsafeBufferPointer(start: pixels, count: count)) }

    subscript(x: Int, y: Int) -> Pixel { row(y)[x] }
}

/// The kernels, on whole arrays.
extension [Pixel] {
    func blending(_ source: [Pixel], mode: BlendMode, opacity: UInt8 = .max) -> [Pixel] {
        var result = self
        Kernels.best.blend(&result, count: count, source: source, mode: mode, opacity: opacity)
        return result
    }

    func duotoned(dark: Pixel, light: Pixel) -> [Pixel] {
        var result = self
        Kernels.best.duotone(&result, count: count, dark: dark, light: light)
        return result
    }

    func adjusted(by adjustment: ColorAdjustment) -> [Pixel] {
        var result = self
        Kernels.best.adjust(&result, count: count, by: adjustment)
        return result
    }
}

/// A picture that counts how often it is decoded.
final class CountedPicture: Sendable {
    private let pixmap: Pixmap
    private let count = Atomic(0)

    init(_ pixmap: Pixmap) {
        self.pixmap = pixmap
    }

    convenience init(color: Pixel) throws {
        self.init(try Pixmap.make(width: 4, height: 4) { _, _ in color })
    }

    var decodings: Int { count.load(ordering: .relaxed) }

    var picture: Picture {
        Picture(
            digest: pixmap.all.withUnsafeBytes { Digest(bytes: $0) },
            width: pixmap.width,
            height: pixmap.height,
            isOpaque: pixmap.isOpaque,
            mostReduction: 1
        ) { _ in
            self.count.add(1, ordering: .relaxed)
            return (self.pixmap, Affine())
        }
    }
}

/// The items on a canvas of their own.
func paint(_ items: [DrawItem], width: Int, height: Int, background: Pixel = 0) throws -> Pixmap {
    let list = DrawList(canvas: PixelRect(width: width, height: height), background: background, items: items)
    return try Painter().pixmap(of: list, jobs: 1)
}

extension Painter {
    /// The pixels of each strip, painted into a buffer of its own that starts out dirty.
    func pixels(of strips: [DrawList.Strip], in list: DrawList, jobs: Int = 1) throws -> [[Pixel]] {
        try map(strips, of: list, jobs: jobs) { index, paint in
            var pixels = [Pixel](repeating: 0x1234_5678, count: strips[index].rows.count * list.width)
            pixels.withUnsafeMutableBufferPointer { buffer in
                guard let start = buffer.baseAddress else { return }
                for row in 0..<strips[index].rows.count {
                    paint(row, start + row * list.width)
                }
            }
            return pixels
        }
    }
}

extension Trait where Self == ConditionTrait {
    /// Without it, a test of the twins would compare the Swift code with itself.
    static var needsTwins: Self { .enabled(if: Kernels.best != .portable, "this processor has no AVX2") }
}
