import CardPressGeometry
import CardPressModel
import CardPressScene

/// Cuts a picture into nine, so that its corners keep their size in any box.
struct CapInsets {
    /// Whether they add up to more than the picture has, and were made smaller.
    let areTooLarge: Bool
    /// In whole pixels of the picture. At least one is left between them.
    private let insets: Insets
    private let pictureSize: Point

    init(_ padding: Padding, pictureSize: Point, dpi: Double) {
        let written = Units(dpi: dpi, whole: pictureSize).insets(padding)
        let spare = pointwiseMax(pictureSize - 1, .zero).rounded(.down)
        let low = pointwiseMin(written.low.rounded(.toNearestOrEven), spare)
        let high = pointwiseMin(written.high.rounded(.toNearestOrEven), spare - low)
        insets = Insets(low: low, high: high)
        areTooLarge = any(written.size .> pictureSize)
        self.pictureSize = pictureSize
    }

    /// If the corners do not fit the box, all four shrink by one factor, as CSS's border images do.
    func slices(filling box: Point) -> [SceneImage.Slice] {
        let factor = min(1, (box / insets.size).min())
        let sources = Self.cells(of: pictureSize, insets: insets)
        let targets = Self.cells(of: box, insets: Insets(low: insets.low * factor, high: insets.high * factor))
        return zip(sources, targets).compactMap { source, target in
            source.isEmpty || target.size.min() < ImageLayout.thinnestBox
                ? nil : SceneImage.Slice(source: source, target: target)
        }
    }

    private static func cells(of size: Point, insets: Insets) -> [Rect] {
        let whole = Rect(centred: size)
        let cuts = [whole.low, whole.low + insets.low, whole.high - insets.high, whole.high]
        return (0..<3).flatMap { row in
            (0..<3).map { column in
                Rect(low: Point(cuts[column].x, cuts[row].y), high: Point(cuts[column + 1].x, cuts[row + 1].y))
            }
        }
    }
}
