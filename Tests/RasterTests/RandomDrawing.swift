import Geometry
import Pixels
import Raster
import TestSupport

/// Makes nested groups of fills, clips and shadows, some of which run off the canvas.
struct RandomDrawing {
    static let canvas = PixelRect(width: 64, height: 90)

    private var random: Seeded
    private let picture: Picture

    init(seed: UInt64) throws {
        random = Seeded(state: seed)
        picture = CountedPicture(try Pixmap.noise(width: 12, height: 12, using: &random)).picture
    }

    mutating func list() -> DrawList {
        let background = color()
        return DrawList(canvas: Self.canvas, background: background, items: items(depth: 3) + items(depth: 3))
    }

    /// The items with one of them, at any depth, replaced.
    mutating func changingOne(of items: [DrawItem]) -> [DrawItem] {
        guard let index = items.indices.randomElement(using: &random) else { return [item(depth: 0)] }
        var changed = items
        guard case .group(let children, let opacity) = items[index].action else {
            changed[index] = item(depth: 0)
            return changed
        }
        if isOne(in: 5) {
            changed[index] = .group(children, opacity: opacity / 2)
        } else {
            changed[index] = .group(changingOne(of: children), opacity: opacity)
        }
        return changed
    }

    private mutating func items(depth: Int) -> [DrawItem] {
        (0..<Int.random(in: 1...4, using: &random)).map { _ in item(depth: depth) }
    }

    private mutating func item(depth: Int) -> DrawItem {
        if depth > 0, isOne(in: 2) {
            let opacity: UInt8 = isOne(in: 3) ? 255 : .random(in: 0...255, using: &random)
            return .group(items(depth: depth - 1), opacity: opacity)
        }
        if depth > 0, isOne(in: 6) {
            return DrawItem(.shadow(items(depth: depth - 1), deviation: number(in: 0...6), color: color()))
        }
        if isOne(in: 4) {
            // A clip's area holds its figure or not, so it erases both strips that the figure crosses and others.
            let kept = rect()
            let area = isOne(in: 2) ? kept.grown(by: number(in: 0...40)) : rect()
            return DrawItem(.clip(Figure(.ellipse(in: kept)), area: PixelRect(around: area)))
        }
        if isOne(in: 6) {
            // A band across the canvas may hide whole strips.
            return .box(Rect(x: 0, y: number(in: 0...80), width: 64, height: number(in: 10...40)), brush())
        }
        let piece = Figure.Piece(.ellipse(in: rect()), Affine(degrees: number(in: -10...10)))
        let strokeRadius = isOne(in: 4) ? number(in: 0...3) : 0
        return DrawItem(.fill(Figure([piece], strokeRadius: strokeRadius), brush()))
    }

    private mutating func brush() -> Brush {
        if isOne(in: 6) {
            return .picture(picture, Affine(scale: Point(repeating: number(in: 0.5...6)), translation: rect().low))
        }
        if isOne(in: 6) {
            let stops = [Gradient.Stop(position: 0, color: color()), Gradient.Stop(position: 1, color: color())]
            return .gradient(Gradient(stops: stops, kind: isOne(in: 2) ? .linear : .radial), Affine(scale: [70, 70]))
        }
        return .color(color())
    }

    private mutating func color() -> Pixel {
        let opaque = Pixel.random(in: black...white, using: &random)
        return isOne(in: 2) ? opaque : opaque.scaled(by: .random(in: 0...255, using: &random))
    }

    private mutating func rect() -> Rect {
        Rect(x: number(in: -25...60), y: number(in: -20...95), width: number(in: 1...90), height: number(in: 1...30))
    }

    private mutating func number(in range: ClosedRange<Double>) -> Double {
        .random(in: range, using: &random)
    }

    private mutating func isOne(in count: Int) -> Bool {
        Int.random(in: 0..<count, using: &random) == 0
    }
}
