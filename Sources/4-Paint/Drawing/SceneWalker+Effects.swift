import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressScene
import CardPressSupport

/// What a group does to the items of its children.
extension SceneWalker {
    /// In pixels. A wider blur leaves nothing to see on any canvas.
    private static let widestDeviation = 1e5

    /// The items stand alone unless some effect has to take them as one. `transform` leads from the children's space
    /// to the canvas.
    mutating func applyingEffects(of group: SceneGroup, to content: [DrawItem], transform: Affine) -> [DrawItem] {
        var items = content
        if !group.clips.isEmpty { items = [clipping(items, to: group.clips, transform: transform)] }

        let filters = group.colorFilters(transform: transform)
        if !filters.isEmpty { items = [DrawItem(.filter(items, filters))] }
        if group.blur > 0 { items = [DrawItem(.blur(items, deviation: deviation(group.blur)))] }
        if let mask = group.mask {
            items = [DrawItem(.mask(items, by: self.items(forMask: mask, transform: transform)))]
        }

        if !group.shadows.isEmpty, !items.isEmpty {
            items = group.shadows.reversed().map { item(for: $0, castBy: items) } + items
        }
        return compositing(items, opacity: group.opacity, mode: group.blendMode)
    }

    /// A clip is no effect of the group's own, so what blends inside it still reaches what lies under it.
    private func clipping(_ items: [DrawItem], to outlines: [Outline], transform: Affine) -> DrawItem {
        let area = items.bounds
        let clips = outlines.map { DrawItem(.clip(Figure($0, placing($0, by: transform)), area: area)) }
        return DrawItem(items.blendsWithBackdrop ? .passThrough(items + clips) : .group(items + clips, opacity: .max))
    }

    private func item(for shadow: SceneShadow, castBy items: [DrawItem]) -> DrawItem {
        let fall = Affine(translation: shadow.offset * scale)
        let silhouettes = items.silhouettes(mappedBy: fall)
        return DrawItem(.shadow(silhouettes, deviation: deviation(shadow.radius / 2), color: shadow.color.pixel))
    }

    /// From card units to pixels.
    private func deviation(_ length: Double) -> Double {
        min(Self.widestDeviation, length * scale)
    }

    private func compositing(_ items: [DrawItem], opacity: Double, mode: Effects.BlendMode) -> [DrawItem] {
        let alpha = UInt8(Int(opacity * 255, within: 0...255))
        guard alpha > 0 else { return [] }
        if mode != .normal, let mixing = BlendMode(rawValue: mode.rawValue) {
            return [DrawItem(.blend(items, mixing, opacity: alpha))]
        }
        return alpha == .max ? items : [DrawItem(.group(items, opacity: alpha))]
    }
}

extension SceneGroup {
    fileprivate func colorFilters(transform: Affine) -> [ColorFilter] {
        var filters: [ColorFilter] = []
        if let duotone { filters.append(.duotone(dark: duotone.dark.pixel, light: duotone.light.pixel)) }
        if let tint { filters.append(.tint(tint.brush(transform: transform))) }

        let adjustment = ColorAdjustment(saturation: saturation, brightness: brightness, contrast: contrast)
        if adjustment != ColorAdjustment() { filters.append(.adjustment(adjustment)) }
        return filters
    }
}
