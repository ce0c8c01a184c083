import CardPressGeometry

extension Affine {
    /// This map, moved and stretched a little so that it takes the edges of `rect` to the nearest whole pixels.
    /// A map that turns them off the axes stays as it is.
    func snapping(_ rect: Rect) -> Affine {
        let exact = rect.mapped(by: self)
        guard keepsAxes, !exact.isEmpty else { return self }

        var snapped = Rect(low: exact.low.nearestPixelCorner, high: exact.high.nearestPixelCorner)
        // What is too thin to span a pixel takes the one that its middle lies in.
        for axis in snapped.low.indices where snapped.low[axis] == snapped.high[axis] {
            snapped.low[axis] = exact.centre[axis].rounded(.down)
            snapped.high[axis] = snapped.low[axis] + 1
        }

        let stretch = snapped.size / exact.size
        let correction = Affine(scale: stretch, translation: snapped.low - exact.low * stretch)
        return correction.translation.sum().isFinite ? correction * self : self
    }
}

extension Point {
    /// Neighbours work out the edge between them in different ways. The tolerance sends both to the same side of a tie.
    fileprivate var nearestPixelCorner: Point {
        (self + (0.5 + PixelRect.tolerance)).rounded(.down)
    }
}
