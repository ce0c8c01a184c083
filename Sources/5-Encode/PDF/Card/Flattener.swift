import CardPressDrawing
import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// Makes a card one picture, with the lines that are opaque and uncovered set over it as text. Nothing is transparent.
struct Flattener {
    /// A text is black if no channel is above the first of these, and none is further than the second from another.
    private static let lightestBlack = 0.2
    private static let widestBlackSpread = 0.05
    /// In points. Black text under this size overprints, so that no white shows around it if the plates are a hair off.
    private static let leastKnockedOutSize = 24.0

    private let drawing: CardDrawing
    private let images: ImageCoder
    private let press: PressProfile?
    private let pointsPerPixel: Double
    /// From the top down.
    private var lifted: [(line: TextFigure, ink: Ink)] = []

    init(drawing: CardDrawing, images: ImageCoder, press: PressProfile?, pointsPerPixel: Double) {
        self.drawing = drawing
        self.images = images
        self.press = press
        self.pointsPerPixel = pointsPerPixel
    }

    mutating func card() throws -> PDFCard {
        let canvas = drawing.list.canvas
        let rest = try liftingText(from: drawing.list.items, in: Surroundings(window: canvas))
        let picture = DrawList(canvas: canvas, background: drawing.list.background, items: rest)
        let plates = try press.map { try images.plates(of: picture, for: $0) }

        let image = try plates?.image ?? images.image(ofOpaque: picture)
        let text = lifted.reversed().flatMap { $0.line.graphics(in: $0.ink) }
        return PDFCard(
            graphics: [.image(image, Affine(scale: canvas.rect.size))] + text,
            canvas: canvas,
            inkCoverage: try plates.map(inkCoverage))
    }

    /// Returns what is left to paint.
    private mutating func liftingText(from items: [DrawItem], in outer: Surroundings) throws -> [DrawItem] {
        let (content, clips) = items.separatingClips
        let inner = outer.clipped(to: clips)

        // What has been lifted stays above whatever is lifted later, so only the rest counts as a cover.
        var rest: [DrawItem] = []
        for item in content.reversed() {
            guard let left = try liftingText(from: item, in: inner.under(rest[...])) else { continue }
            rest.append(left)
        }
        return rest.reversed() + items.dropFirst(content.count)
    }

    private mutating func liftingText(from item: DrawItem, in surroundings: Surroundings) throws -> DrawItem? {
        switch item.action {
        case .group(let items, opacity: .max):
            return DrawItem(.group(try liftingText(from: items, in: surroundings), opacity: .max))

        case .passThrough(let items):
            return DrawItem(.passThrough(try liftingText(from: items, in: surroundings)))

        case .fill(let figure, let brush) where brush.isOpaque:
            let line = TextFigure(figure: figure, letters: figure.label.map { drawing.letters[$0] } ?? [])
            guard !line.letters.isEmpty, let ink = ink(for: line, in: brush),
                try line.isClear(in: surroundings, painter: images.painter)
            else { return item }
            lifted.append((line, ink))
            return nil

        default:
            return item
        }
    }

    private func ink(for line: TextFigure, in brush: Brush) -> Ink? {
        switch brush {
        case .color(let color):
            let lights = color.parts.rgb
            guard press != nil, Self.isBlack(lights) else { return .plain(channels(of: color.parts)) }
            let size = line.letters.map(\.map.xAxis.length).max() ?? 0
            // The tolerance is for a size that was given in points, and has been through pixels.
            return .black(overprints: size * pointsPerPixel < Self.leastKnockedOutSize - 0.01)

        case .gradient(let gradient, let map) where map.isInvertible:
            return .gradient(Shading(gradient, map: map, isLinear: press == nil, channels: channels))

        default:
            return nil
        }
    }

    private static func isBlack(_ lights: Ink.Channels) -> Bool {
        let brightest = lights.max() ?? 0
        return brightest <= lightestBlack && brightest - (lights.min() ?? 0) <= widestBlackSpread
    }

    private func channels(of color: SIMD4<Double>) -> Ink.Channels {
        guard let press else { return color.rgb }
        let inks = press.inks(for: Pixel(straight: color)).parts
        return [inks.x, inks.y, inks.z, inks.w]
    }

    /// In per cent. Overprinted black adds to the three colours under it, and any other text takes their place.
    private func inkCoverage(over plates: Plates) throws -> Int {
        let amounts = try lifted.map { line, ink -> Double in
            switch ink {
            case .plain(let inks):
                return inks.reduce(0, +)
            case .gradient(let shading):
                return shading.spans.flatMap { [$0.from, $0.to] }.map { $0.reduce(0, +) }.max() ?? 0
            case .black(overprints: false):
                return 1
            case .black(overprints: true):
                let area = line.figure.bounds
                return 1
                    + plates.mostColor(
                        under: try images.painter.alphas(of: [line.figure.inBlack], over: area), in: area)
            }
        }
        return Int((amounts.reduce(plates.mostInk, max) * 100).rounded())
    }
}

/// A card's picture in a press's inks. Amounts are in full plates, so four is the most.
struct Plates: Sendable {
    let image: SharedImage
    /// As a reader decodes them, with black in the place of alpha.
    let inks: Pixmap
    let mostInk: Double

    init(image: SharedImage, inks: Pixmap) {
        self.image = image
        self.inks = inks
        var most: UInt32 = 0
        for index in 0..<inks.count {
            most = max(most, inks.pixels[index].colorSum + inks.pixels[index].alphaChannel)
        }
        mostInk = Double(most) / 255
    }

    /// Of cyan, magenta and yellow together.
    fileprivate func mostColor(under letters: Alphas, in area: PixelRect) -> Double {
        var most: UInt32 = 0
        for y in area.rows {
            for x in area.columns where letters[x, y] > 0 {
                most = max(most, inks.row(y)[x].colorSum)
            }
        }
        return Double(most) / 255
    }
}

extension Pixel {
    fileprivate var colorSum: UInt32 { redChannel + greenChannel + blueChannel }
}
