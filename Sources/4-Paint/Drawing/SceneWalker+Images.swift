import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressScene

extension SceneWalker {
    private static let placeholderInk = Color(hex: 0x888888)
    /// In card units.
    private static let placeholderEdge = 2.0
    /// The share of a placeholder's sides that its name may take.
    private static let placeholderFill = 0.85
    /// In pixels.
    private static let sliceOverlap = 2.0

    mutating func item(for image: SceneImage, transform: Affine) -> DrawItem {
        if artDensity != 1, case .vector = image.content.content {
            return item(forFineArt: image, transform: transform)
        }

        let figure = Figure(image.outline, transform)
        let placement = transform * image.placement
        let visible = visiblePart(of: image.outline.path.bounds, placedBy: transform)
        let fill: DrawItem
        switch image.spread {
        case .once:
            let placed = image.content.picture(placedBy: placement, visible: visible)
            fill = DrawItem(.fill(figure, placed.map(image.brush) ?? .color(0)))
        case .tiles:
            let tiles = image.content.tile(placedBy: placement, visible: visible)
            fill = DrawItem(.fill(figure, image.brush(for: tiles)))
        case .slices(let slices):
            // The corners are stretched the least.
            let stretch = slices.map { ($0.target.size / $0.source.size).max() }.min() ?? 1
            let density = placement.scale.max() * stretch
            let pieces = slices.compactMap { item(for: $0, of: image, placement: placement, density: density) }
            fill = DrawItem(.group(pieces + [DrawItem(.clip(figure, area: pieces.bounds))], opacity: .max))
        }
        guard let label = image.content.placeholder else { return fill }

        let marks = items(for: Self.marks(of: label, in: image.outline), transform: transform)
        let clip = DrawItem(.clip(figure, area: marks.bounds))
        return DrawItem(.group([fill] + marks + [clip], opacity: .max))
    }

    /// The art is drawn on a finer grid that starts at its own centre, so that it has the same pixels wherever it lies.
    private func item(forFineArt image: SceneImage, transform: Affine) -> DrawItem {
        let centre = (transform * image.placement).translation
        let toGrid = Affine(scale: Point(repeating: artDensity), translation: -centre * artDensity)
        var walker = SceneWalker(scale: scale * artDensity, canvas: PixelRect(around: canvas.rect.mapped(by: toGrid)))
        return [walker.item(for: image, transform: toGrid * transform)].mapped(by: toGrid.inverse)[0]
    }

    /// A slice runs on under those that come after it, which replace it. So no seam shows where they meet within a pixel.
    private func item(for slice: SceneImage.Slice, of image: SceneImage, placement: Affine, density: Double)
        -> DrawItem?
    {
        let overlap = Self.sliceOverlap / placement.scale
        let isFirst = slice.source.low .== -image.content.size / 2
        let area = Rect(
            low: slice.target.low.replacing(with: slice.target.low - overlap, where: isFirst),
            high: slice.target.high + overlap)

        let scale = slice.target.size / slice.source.size
        let stretch = Affine(scale: scale, translation: slice.target.low - slice.source.low * scale)
        let visible = visiblePart(of: area, placedBy: placement)
        let part = image.content.part(slice.source, placedBy: placement * stretch, density: density, visible: visible)
        return part.map { placed in
            DrawItem(.fill(Figure(Outline(area), placement), .replacing(image.brush(for: placed))))
        }
    }

    private func visiblePart(of rect: Rect, placedBy transform: Affine) -> Rect {
        PixelRect(around: rect.mapped(by: transform)).clipped(to: canvas).rect
    }

    /// The edge of a placeholder, whose outer half is to be clipped away, and its name.
    private static func marks(of label: PlaceholderLabel, in outline: Outline) -> [SceneNode] {
        let box = outline.path.bounds
        let ink = ScenePaint(.color(placeholderInk), over: box)
        let edge = SceneNode.path(ScenePath(outline, style: .stroke(radius: placeholderEdge), paint: ink))
        guard !label.bounds.isEmpty, !box.isEmpty else { return [edge] }

        let scale = min(1, (box.size * placeholderFill / label.bounds.size).min())
        var name = SceneGroup(children: [.text(label.text)])
        name.transform = Affine(scale: Point(repeating: scale), translation: box.centre - label.bounds.centre * scale)
        return [edge, .group(name)]
    }
}

extension SceneImage {
    fileprivate func brush(for placed: PlacedPicture) -> Brush {
        var picture = placed.picture
        if case .bitmap = content.content { picture.sampling.isSharp = isSharp }
        return .picture(picture, placed.map)
    }
}
