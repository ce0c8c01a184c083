import Geometry
import Pixels
import Support

/// Paints draw lists, keeping decoded pictures, shrunk copies and shadows for the cards that follow.
package final class Painter: Sendable {
    /// A larger picture is not kept, so each element that shows it has a copy.
    static let cacheBytes = 64 << 20
    let pixmaps = Cache<(pixmap: Pixmap, map: Affine)>(bytes: Painter.cacheBytes, entries: 2048) { $0.pixmap.count * 4 }
    /// The bytes of pictures being decoded and shrunk now, by all jobs.
    let decoding = Monitor(0)
    let layerBytes: Int

    /// `layerBytes` bounds what is held ready for one card at a time.
    package init(layerBytes: Int = 256 << 20) { self.layerBytes = layerBytes }

    func layer(for leaf: DrawTree.Leaf, in canvas: PixelRect) throws -> Layer {
        let area = leaf.area
        switch leaf.action {
        case .fill(let figure, let ink):
            let shader: Shader =
                switch ink {
                case .color(let color): .color(color)
                case .gradient(let gradient, let map):
                    .gradient(gradient.table(count: 1024), isRadial: gradient.kind == .radial, map.inverse)
                case .picture(let picture, let map): try shader(for: picture, placedBy: map)
                }
            return .fill(try Coverage(figure, within: area), shader, isOpaque: ink.isOpaque)
        case .clip(let figure): return .clip(try Coverage(figure, within: area), area: area)
        case .shadow(let items, let deviation, let color):
            let key = Digest {
                $0.add(leaf.digest)
                $0.add(canvas.rect.high)
            }
            let shadow = try pixmaps.value(for: key) {
                try self.shadow(of: items, deviation: deviation, color: color, over: area)
            }
            return .fill(
                try Coverage(Figure(Outline(area.rect)), within: area), .pixels(shadow.pixmap, shadow.map),
                isOpaque: false)
        }
    }

    /// The shadow's pixels and the map from the canvas to them. Wide blurs are made small and enlarged.
    private func shadow(of items: [DrawItem], deviation: Double, color: Pixel, over area: PixelRect) throws -> (
        Pixmap, Affine
    ) {
        let shrink = max(1, (deviation / 2.5).rounded(.down))
        let blur = Blur(deviation: deviation / shrink)
        let margin = Double(blur.reach + 1)
        let map = Affine(scale: Point(repeating: 1 / shrink), translation: margin - area.rect.low / shrink)
        let canvas = PixelRect(around: Rect(high: area.rect.size / shrink + 2 * margin))
        let result = try pixmap(
            of: DrawList(canvas: canvas, background: 0, items: items.map { $0.silhouette(mappedBy: map) }), jobs: 1)
        let pixels = result.pixels
        var alphas = (0..<result.count).map { UInt8(truncatingIfNeeded: pixels[$0] >> 24) }
        blur.apply(to: &alphas, width: result.width)
        for index in alphas.indices { pixels[index] = color.scaled(by: UInt32(alphas[index])) }
        return (result, map)
    }
}
