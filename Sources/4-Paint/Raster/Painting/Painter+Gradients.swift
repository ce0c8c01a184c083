import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Painter {
    /// A smaller gradient is too little work to be worth keeping, and a larger one too much memory.
    private static let keptGradientPixels = 100_000...4_000_000

    /// The pixels of a large gradient that is painted for the second time, as a backdrop under changing text is.
    /// Copying them is quicker than shading them again. Nil for any other leaf.
    func keptGradient(of leaf: DrawTree.Leaf, in canvas: PixelRect) throws -> Shader? {
        let area = leaf.area
        guard case .fill(_, .gradient(let gradient, let map)) = leaf.action,
            Self.keptGradientPixels.contains(area.area)
        else { return nil }

        let key = Self.key(of: leaf, in: canvas)
        guard paintedGradients.find(key) != nil else {
            paintedGradients.store((), for: key)
            return nil
        }
        let pixels = try pixmaps.value(for: key) {
            let shader = Shader.gradient(GradientShader(gradient, placedBy: map))
            let pixmap = try Pixmap(width: area.columns.count, height: area.rows.count)
            for (row, y) in area.rows.enumerated() {
                shader.shade(pixmap.row(row), columns: area.columns, y: y)
            }
            return MappedPixmap(pixmap: pixmap, map: Affine(translation: -area.rect.low))
        }
        return .pixels(try PixmapShader(pixels))
    }
}
