import CardPressGeometry
import CardPressPixels

extension [DrawItem] {
    /// The same alpha, moved or scaled by `map`. A shadow casts none, or each level of groups would double the work.
    package func silhouettes(mappedBy map: Affine) -> [DrawItem] {
        mapped(by: map, keeping: .alpha)
    }

    /// The same picture, moved or scaled by `map`, which must treat both axes alike.
    func mapped(by map: Affine) -> [DrawItem] {
        mapped(by: map, keeping: .everything)
    }

    fileprivate func mapped(by map: Affine, keeping detail: Detail) -> [DrawItem] {
        compactMap { $0.action.mapped(by: map, keeping: detail).map(DrawItem.init) }
    }
}

/// How much of the items a copy has to show.
private enum Detail {
    case everything
    /// All but the shadows. A silhouette needs this much where a filter turns colours into alpha.
    case colors
    /// No shadows, and any colours. What is opaque becomes plain, so equal frames cast equal shadows.
    case alpha
}

extension DrawItem.Action {
    /// Nil if the copy leaves it out.
    fileprivate func mapped(by map: Affine, keeping detail: Detail) -> Self? {
        func copy(_ items: [DrawItem]) -> [DrawItem] {
            items.mapped(by: map, keeping: detail)
        }

        switch self {
        case .fill(let figure, let brush):
            let isPlain = detail == .alpha && brush.isOpaque
            return .fill(figure.mapped(by: map), isPlain ? .color(.opaqueBlack) : brush.mapped(by: map))

        case .clip(let figure, let area):
            return .clip(figure.mapped(by: map), area: PixelRect(around: area.rect.mapped(by: map)))

        case .group(let items, let opacity):
            return .group(copy(items), opacity: opacity)

        case .passThrough(let items):
            return detail == .alpha ? .group(copy(items), opacity: .max) : .passThrough(copy(items))

        case .blend(let items, let mode, let opacity):
            // Every mode gives the alpha that laying one over the other does.
            if detail == .alpha { return .group(copy(items), opacity: opacity) }
            return .blend(copy(items), mode, opacity: opacity)

        case .filter(let items, let filters):
            guard detail == .alpha else { return .filter(copy(items), filters.map { $0.mapped(by: map) }) }
            guard let last = filters.lastIndex(where: { !$0.keepsAlpha }) else {
                return .group(copy(items), opacity: .max)
            }
            return .filter(items.mapped(by: map, keeping: .colors), filters[...last].map { $0.mapped(by: map) })

        case .mask(let items, let mask):
            return .mask(copy(items), by: mask.mapped(by: map, keeping: detail == .everything ? detail : .alpha))

        case .blur(let items, let deviation):
            return .blur(copy(items), deviation: deviation * map.scale.x)

        case .shadow(let items, let deviation, let color):
            guard detail == .everything else { return nil }
            return .shadow(items.silhouettes(mappedBy: map), deviation: deviation * map.scale.x, color: color)
        }
    }
}
