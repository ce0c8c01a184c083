import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// Paints draw lists, keeping decoded pictures, shrunk copies, shadows and blurs for the cards that follow.
package final class Painter: Sendable {
    /// A larger picture is for `largePictures` to keep.
    static let cacheBytes = 64 << 20
    /// A picture that is larger still is never kept.
    static let largeCacheBytes = 512 << 20
    private static let largeCacheEntries = 4
    private static let cacheEntries = 2048

    let pixmaps = Cache<MappedPixmap>(bytes: Painter.cacheBytes, entries: Painter.cacheEntries, size: \.byteCount)
    let largePictures = Cache<MappedPixmap>(
        bytes: Painter.largeCacheBytes, entries: Painter.largeCacheEntries, size: \.byteCount)
    let showings = PictureShowings()
    /// The pictures that `verify` has found sound.
    let verified = Cache<Void>(entries: Painter.cacheEntries)
    /// The large gradients that have been painted, whose pixels are kept if they come again.
    let paintedGradients = Cache<Void>(entries: Painter.cacheEntries)
    /// The bytes of the pictures that all jobs are decoding and shrinking at this moment.
    let bytesBeingDecoded = Monitor(0)
    let layerBytes: Int

    /// `layerBytes` bounds what is held ready for one card at a time.
    package init(layerBytes: Int = 256 << 20) {
        self.layerBytes = layerBytes
    }

    func layer(for leaf: DrawTree.Leaf, in canvas: PixelRect) throws -> Layer {
        let area = leaf.area
        switch leaf.action {
        case .fill(let figure, let brush):
            let shader = try keptGradient(of: leaf, in: canvas) ?? shader(for: brush)
            let coverage = try Coverage(figure, within: area)
            return .fill(
                FillLayer(coverage: coverage, shader: shader, isOpaque: brush.isOpaque, isReplacing: brush.isReplacing))

        case .clip(let figure):
            return .clip(ClipLayer(coverage: try Coverage(figure, within: area), area: area))

        case .filter(let filter):
            return .filter(FilterLayer(step: try step(for: filter), area: area))

        case .shadow(let items, let deviation, let color):
            return try cachedLayer(for: leaf, in: canvas) {
                try shadow(of: items, deviation: deviation, color: color, over: area)
            }

        case .blur(let items, let deviation):
            return try cachedLayer(for: leaf, in: canvas) { try blur(of: items, deviation: deviation, over: area) }
        }
    }

    /// Only the part on the canvas is made, so the canvas is part of the key.
    static func key(of leaf: DrawTree.Leaf, in canvas: PixelRect) -> Digest {
        Digest(combining: leaf.digest, canvas.rect.high)
    }

    /// Shows the pixels that `make` gives for the leaf's area, and keeps them for other cards.
    private func cachedLayer(
        for leaf: DrawTree.Leaf,
        in canvas: PixelRect,
        make: () throws -> MappedPixmap
    ) throws -> Layer {
        let pixels = try pixmaps.value(for: Self.key(of: leaf, in: canvas), make: make)
        let coverage = try Coverage(Figure(Outline(leaf.area.rect)), within: leaf.area)
        return .fill(FillLayer(coverage: coverage, shader: .pixels(try PixmapShader(pixels)), isOpaque: false))
    }

    private func step(for filter: ColorFilter) throws -> FilterLayer.Step {
        switch filter {
        case .duotone(let dark, let light): .duotone(dark: dark, light: light)
        case .tint(let brush): .tint(try shader(for: brush))
        case .adjustment(let adjustment): .adjustment(adjustment)
        }
    }

    private func shader(for brush: Brush) throws -> Shader {
        switch brush {
        case .color(let color): .color(color)
        case .gradient(let gradient, let map): .gradient(GradientShader(gradient, placedBy: map))
        case .picture(let picture, let map): try shader(for: picture, placedBy: map)
        case .replacing(let brush): try shader(for: brush)
        }
    }
}
