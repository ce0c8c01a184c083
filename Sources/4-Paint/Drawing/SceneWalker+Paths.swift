import CardPressGeometry
import CardPressRaster
import CardPressScene

extension SceneWalker {
    func item(for path: ScenePath, transform: Affine) -> DrawItem {
        let figure =
            switch path.style {
            case .fill:
                Figure(path.outline, transform)
            case .stroke(let radius):
                Figure([Figure.Piece(path.outline, transform)], strokeRadius: radius * scale, isFilled: false)
            case .openStroke(let radius):
                stroke(polylines(of: path.outline, isOpen: true), radius: radius, cap: .round, transform: transform)
            case .dashes(let pattern, let radius, let isOpen):
                stroke(
                    dashes(pattern, of: path.outline, isOpen: isOpen), radius: radius, cap: .butt, transform: transform)
            }
        return DrawItem(.fill(figure, path.paint.brush(transform: transform)))
    }

    private func polylines(of outline: Outline, isOpen: Bool) -> [Polyline] {
        outline.path.polylines(tolerance: Path.pixelTolerance / scale, isClosed: !isOpen)
    }

    private func dashes(_ pattern: [Double], of outline: Outline, isOpen: Bool) -> [Polyline] {
        polylines(of: outline, isOpen: isOpen).flatMap { $0.dashes(pattern) }
    }

    private func stroke(_ lines: [Polyline], radius: Double, cap: PolylineStroker.Cap, transform: Affine) -> Figure {
        let stroker = PolylineStroker(radius: radius, cap: cap, tolerance: Path.pixelTolerance / scale)
        return Figure(stroker.paths(along: lines).map { Figure.Piece(Outline($0), transform) })
    }
}
