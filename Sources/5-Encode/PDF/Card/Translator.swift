import CardPressDrawing
import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// Says a drawing's items in PDF's own terms. An item that PDF has no terms for is painted, alone, as an image.
struct Translator {
    /// A blur is stored smaller, as long as its deviation stays this many pixels. Some printers enlarge an image in blocks.
    private static let leastStoredDeviation = 6.0

    let drawing: CardDrawing
    let images: ImageCoder

    func graphics() throws -> [Graphic] {
        let list = drawing.list
        let background = Graphic.shape(Figure(Outline(list.canvas.rect)), .plain(list.background.parts.rgb))
        let content = try graphics(for: list.items, in: Surroundings(window: list.canvas))
        return try [background] + content + patches(over: list.items)
    }

    /// Poppler 22 mixes `hue` and `saturation` wrongly, and PDF 1.7 dodges and burns pure colours otherwise than CSS does.
    /// So a picture of the finished card is laid over the place of such a blend.
    private func patches(over items: [DrawItem]) throws -> [Graphic] {
        let area = items.boundsOfDisputedBlends.clipped(to: drawing.list.canvas)
        guard !area.isEmpty else { return [] }
        let background = DrawItem(.fill(Figure(Outline(area.rect)), .color(drawing.list.background)))
        let finished = DrawItem(.group([background] + items, opacity: .max))
        return [try images.graphic(painting: finished, within: area, density: drawing.canvas.fineDensity)]
    }

    private func graphics(for items: [DrawItem], in outer: Surroundings) throws -> [Graphic] {
        try Cancellation.check()
        let (content, clips) = items.separatingClips
        let inner = outer.clipped(to: clips)

        var graphics: [Graphic] = []
        for (index, item) in content.enumerated() where !item.bounds.clipped(to: inner.window).isEmpty {
            graphics += try self.graphics(for: item, in: inner.under(content[(index + 1)...]))
        }
        return clips.reduce(graphics) { graphics, clip in
            // PDF cannot clip to a stroke.
            guard clip.strokeRadius > 0 else { return [.clipped(graphics, to: clip)] }
            let mask = TransparencyGroup.Mask.alpha([.shape(clip, .plain([0]))])
            return [.group(TransparencyGroup(graphics: graphics, bounds: inner.window, mask: mask))]
        }
    }

    private func graphics(for item: DrawItem, in surroundings: Surroundings) throws -> [Graphic] {
        let bounds = item.bounds.clipped(to: surroundings.window)
        switch item.action {
        case .fill(let figure, let brush):
            return try filling(item, figure, with: brush, in: surroundings) ?? painted(item, within: bounds)

        case .passThrough(let items):
            return try graphics(for: items, in: surroundings)

        case .group(let items, _) where items.contains(where: \.isReplacing):
            return try borderedText(items, in: surroundings, bounds: bounds) ?? painted(item, within: bounds)

        case .group(let items, let opacity):
            let inside = try graphics(for: items, in: surroundings)
            guard opacity < .max || items.blendsWithBackdrop else { return inside }
            return [.group(TransparencyGroup(graphics: inside, bounds: bounds, opacity: Double(opacity) / 255))]

        case .blend(let items, let mode, let opacity):
            let inside = try graphics(for: items, in: surroundings)
            return [
                .group(
                    TransparencyGroup(graphics: inside, bounds: bounds, opacity: Double(opacity) / 255, blendMode: mode)
                )
            ]

        case .mask(let items, let mask):
            let inside = try graphics(for: items, in: surroundings.masked(by: mask, within: bounds))
            let alpha = try graphics(for: mask, in: Surroundings(window: bounds))
            return [.group(TransparencyGroup(graphics: inside, bounds: bounds, mask: .alpha(alpha)))]

        case .filter, .blur, .shadow:
            return try painted(item, within: bounds)

        case .clip:
            return []
        }
    }

    /// Nil if PDF cannot say it.
    private func filling(_ item: DrawItem, _ figure: Figure, with brush: Brush, in surroundings: Surroundings) throws
        -> [Graphic]?
    {
        /// Of a text, only what can be seen.
        func marks(in ink: Ink) throws -> [Graphic] {
            guard let label = figure.label else { return [.shape(figure, ink)] }
            let line = TextFigure(figure: figure, letters: drawing.letters[label])
            return try line.removingHidden(within: item.bounds, in: surroundings, painter: images.painter).graphics(
                in: ink)
        }

        let bounds = item.bounds.clipped(to: surroundings.window)
        switch brush {
        case .color(let color):
            guard color.alphaChannel > 0 else { return [] }
            let straight = color.parts.straight
            let marks = try marks(in: .plain(straight.rgb))
            return color.isOpaque
                ? marks : [.group(TransparencyGroup(graphics: marks, bounds: bounds, opacity: straight.w))]

        case .gradient(let gradient, let map):
            guard map.isInvertible else { return nil }
            let colors = Shading(gradient, map: map, channels: \.rgb)
            let marks = try marks(in: .gradient(colors))
            guard !brush.isOpaque else { return marks }
            let alphas = Graphic.shape(Figure(Outline(bounds.rect)), .gradient(Shading(gradient, map: map) { [$0.w] }))
            return [.group(TransparencyGroup(graphics: marks, bounds: bounds, mask: .lightness([alphas])))]

        case .picture(let picture, let map):
            guard !picture.sampling.repeats, map.isInvertible else { return nil }
            if case .card = picture.origin { return nil }
            let shown = figure.pieces.reduce(Rect.empty) { part, piece in
                part.union(piece.outline.path.bounds.mapped(by: map.inverse * piece.map))
            }
            let part = shown.clipped(to: bounds.rect.mapped(by: map.inverse))
            return try images.graphic(showing: part, of: picture, placedBy: map).map { [.clipped([$0], to: figure)] }
                ?? []

        case .replacing(let brush):
            return try filling(item, figure, with: brush, in: surroundings)
        }
    }

    /// Translucent letters over their borders, which must not show through them. Nil if the items are anything else.
    private func borderedText(_ items: [DrawItem], in surroundings: Surroundings, bounds: PixelRect) throws
        -> [Graphic]?
    {
        let fills = items.filter(\.isReplacing)
        guard fills.allSatisfy(\.isText) else { return nil }

        let holes = try fills.compactMap(\.figure).map { figure in
            let shown = try TextFigure(figure: figure, letters: []).removingHidden(
                within: figure.bounds, in: surroundings, painter: images.painter)
            return Graphic.shape(shown.figure, .plain([0]))
        }
        let mask = [Graphic.shape(Figure(Outline(bounds.rect)), .plain([1]))] + holes
        let borders = try graphics(for: items.filter { !$0.isReplacing }, in: surroundings)
        let hollowBorders = Graphic.group(TransparencyGroup(graphics: borders, bounds: bounds, mask: .lightness(mask)))
        return try [hollowBorders] + graphics(for: fills, in: surroundings)
    }

    private func painted(_ item: DrawItem, within bounds: PixelRect) throws -> [Graphic] {
        let density =
            switch item.action {
            case .shadow(_, let deviation, _) where deviation >= 1, .blur(_, let deviation) where deviation >= 1:
                1 / max(1, (deviation / Self.leastStoredDeviation).rounded(.down))
            default:
                item.showsOnlyBitmaps ? 1 : drawing.canvas.fineDensity
            }
        return [try images.graphic(painting: item, within: bounds, density: density)]
    }
}

extension DrawItem {
    /// Nil unless it is a fill.
    var figure: Figure? {
        guard case .fill(let figure, _) = action else { return nil }
        return figure
    }

    /// Whether it is some letters, or their border.
    var isText: Bool { figure?.label != nil }

    fileprivate var isReplacing: Bool {
        guard case .fill(_, let brush) = action else { return false }
        return brush.isReplacing
    }

    /// Whether painting it with more pixels would add little, since it has no shapes, letters or vector art.
    fileprivate var showsOnlyBitmaps: Bool {
        switch action {
        case .fill(_, .picture(let picture, _)), .fill(_, .replacing(.picture(let picture, _))):
            if case .drawing = picture.origin { false } else { true }
        case .fill:
            false
        case .clip, .shadow:
            true
        case .group(let items, _), .blend(let items, _, _), .passThrough(let items), .filter(let items, _),
            .mask(let items, _), .blur(let items, _):
            items.allSatisfy(\.showsOnlyBitmaps)
        }
    }
}

extension [DrawItem] {
    /// Those inside a filter or a blur do not count, since they are painted anyway.
    fileprivate var boundsOfDisputedBlends: PixelRect {
        reduce(.empty) { bounds, item in
            switch item.action {
            case .blend(_, let mode, _) where [.hue, .saturation, .colorDodge, .colorBurn].contains(mode):
                bounds.union(item.bounds)
            case .group(let items, _), .blend(let items, _, _), .passThrough(let items), .mask(let items, _):
                bounds.union(items.boundsOfDisputedBlends)
            case .fill, .clip, .filter, .blur, .shadow: bounds
            }
        }
    }

    /// The clips of a drawing on paper come last in their group, and hold for all of it.
    var separatingClips: (content: [DrawItem], clips: [Figure]) {
        var content: [DrawItem] = []
        var clips: [Figure] = []
        for item in self {
            if case .clip(let figure, _) = item.action { clips.append(figure) } else { content.append(item) }
        }
        return (content, clips)
    }
}

extension Affine {
    var isInvertible: Bool {
        let back = inverse
        return (back.xAxis + back.yAxis + back.translation).sum().isFinite
    }
}
