import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressTestSupport

/// Makes nested groups of fills, clips, shadows and effects, some of which run off the canvas.
struct RandomDrawing {
    static let canvas = PixelRect(width: 64, height: 90)

    private var random: Seeded
    private let picture: Picture
    private let hasEffects: Bool

    init(seed: UInt64, hasEffects: Bool = false) throws {
        self.hasEffects = hasEffects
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
        switch items[index].action {
        case .group(let children, let opacity) where isOne(in: 5):
            changed[index] = .group(children, opacity: opacity / 2)
        case .group(let children, let opacity):
            changed[index] = .group(changingOne(of: children), opacity: opacity)
        case .mask(let children, let mask):
            changed[index] = DrawItem(.mask(children, by: changingOne(of: mask)))
        case .filter(let children, let filters) where isOne(in: 2):
            changed[index] = DrawItem(.filter(changingOne(of: children), filters))
        case .filter(let children, _), .blend(let children, _, _), .passThrough(let children), .blur(let children, _):
            changed[index] = DrawItem(effect(on: children, depth: 0))
        case .fill, .clip, .shadow:
            changed[index] = item(depth: 0)
        }
        return changed
    }

    private mutating func effect(on children: [DrawItem], depth: Int) -> DrawItem.Action {
        switch Int.random(in: 0..<6, using: &random) {
        case 0:
            let mode = BlendMode.allCases.randomElement(using: &random) ?? .multiply
            return .blend(children, mode, opacity: isOne(in: 2) ? 255 : 100)
        case 1: return .passThrough(children)
        case 2: return .filter(children, isOne(in: 2) ? [filter()] : [filter(), filter()])
        case 3: return .blur(children, deviation: number(in: 0...8))
        default: return .mask(children, by: items(depth: depth))
        }
    }

    private mutating func filter() -> ColorFilter {
        if isOne(in: 3) { return .duotone(dark: color(), light: color()) }
        if isOne(in: 2) { return .tint(brush()) }
        return .adjustment(ColorAdjustment(saturation: number(in: 0...2), contrast: number(in: 0...2)))
    }

    private mutating func items(depth: Int) -> [DrawItem] {
        (0..<Int.random(in: 1...4, using: &random)).map { _ in item(depth: depth) }
    }

    private mutating func item(depth: Int) -> DrawItem {
        if hasEffects, depth > 0, isOne(in: 2) {
            return DrawItem(effect(on: items(depth: depth - 1), depth: depth - 1))
        }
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
