import CardModel
import Geometry
import Raster

extension CardLayouter {
    func items(for shape: ShapeElement, in box: Box, border: Border?) -> [DrawItem] {
        guard box.size.min() > 0 else { return [] }
        let outline = shape.shape.outline(size: box.size, cornerRadius: shape.cornerRadius.map(metrics.pixels))
        let paint = shape.color ?? (border == nil ? .color(.black) : nil)
        return framed(
            paint?.ink(over: box.rect, map: box.map), by: outline, in: box.rect, map: box.map, border: border,
            isCropped: false)
    }

    /// Brush inside an outline, with a border along the inside of its edge. With `isCropped`, nothing leaves `rect`.
    func framed(_ ink: Brush?, by outline: Outline, in rect: Rect, map: Affine, border: Border?, isCropped: Bool)
        -> [DrawItem]
    {
        let (frame, width) = (Figure(outline, map), border.map { metrics.pixels($0.width) } ?? 0)
        guard width > 0 || isCropped else { return ink.map { [DrawItem(.fill(frame, $0))] } ?? [] }
        // The edge is cut once, from the ink and the border together, so no ink shows in a fringe around the border.
        var layers =
            ink.map { [DrawItem(.fill(Figure(Outline(isCropped ? rect : outline.path.bounds), map), $0))] } ?? []
        if let border, width > 0 {
            let isSolid = 2 * width >= rect.size.min()
            let band =
                isSolid
                ? Figure(Outline(outline.path.bounds.grown(by: 2)), map)
                : Figure([.init(outline, map)], strokeRadius: width * metrics.scale, isFilled: false)
            layers.append(DrawItem(.fill(band, border.color.ink(over: rect, map: map))))
        }
        let area = layers.reduce(PixelRect.empty) { $0.union($1.bounds) }
        let cuts = [frame] + (isCropped && width > 0 ? [Figure(Outline(rect), map)] : [])
        return [DrawItem(.group(layers + cuts.map { DrawItem(.clip($0, area: area)) }, opacity: 255))]
    }
}
