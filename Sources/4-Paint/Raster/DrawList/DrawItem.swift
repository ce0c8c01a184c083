import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// One step of painting, in canvas pixels.
package struct DrawItem: Sendable, Digestible {
    package enum Action: Sendable {
        case fill(Figure, Brush)
        /// Erases, within `area`, all that lies outside the figure. In a group it erases only the group's own paint.
        case clip(Figure, area: PixelRect)
        /// Paints the items on a clear layer, and lays that down as one.
        case group([DrawItem], opacity: UInt8)
        /// A group whose colours mix with those under it.
        case blend([DrawItem], BlendMode, opacity: UInt8)
        /// A group with no layer of its own, so that a blend among the items reaches what lies under it.
        /// A clip among them still erases only what they have painted.
        case passThrough([DrawItem])
        /// A group whose colours go through each filter in turn.
        case filter([DrawItem], [ColorFilter])
        /// A group that shows as far as the alpha of some other items lets it through.
        case mask([DrawItem], by: [DrawItem])
        /// A group, blurred. `deviation` is as for a shadow.
        case blur([DrawItem], deviation: Double)
        /// The items' silhouette, blurred. `deviation` is the Gaussian's standard deviation, in pixels.
        case shadow([DrawItem], deviation: Double, color: Pixel)
    }

    package let action: Action
    /// No pixel outside these changes.
    package let bounds: PixelRect
    package let digest: Digest

    package init(_ action: Action) {
        self.action = action
        bounds = Self.bounds(of: action)
        digest = Self.digest(of: action)
    }

    /// Whether it shows tiles or dither, whose repeats are worth a search when the picture is compressed.
    package var showsPattern: Bool {
        switch action {
        case .fill(_, .picture(let picture, _)): picture.sampling.repeats
        case .fill(_, .gradient(let gradient, _)): gradient.isDithered
        case .group(let items, _), .blend(let items, _, _), .passThrough(let items), .filter(let items, _),
            .blur(let items, _):
            items.contains(where: \.showsPattern)
        case .mask(let items, let mask): items.contains(where: \.showsPattern) || mask.contains(where: \.showsPattern)
        case .fill, .clip, .shadow: false
        }
    }

    package func add(to builder: inout Digest.Builder) { builder.add(digest) }

    /// Whether nothing of `area` shows through.
    func hides(_ area: PixelRect) -> Bool {
        opaqueRect?.contains(area.rect) ?? false
    }

    /// Set when the item is a rectangle along the axes that nothing shows through.
    var opaqueRect: Rect? {
        guard case .fill(let figure, let brush) = action, let rect = figure.uprightRect else { return nil }
        return brush.isOpaque ? rect.grown(by: PixelRect.tolerance) : nil
    }

    private static func bounds(of action: Action) -> PixelRect {
        switch action {
        case .fill(let figure, _):
            return figure.bounds
        case .clip(_, let area):
            return area
        case .group(let items, _), .blend(let items, _, _), .passThrough(let items), .filter(let items, _):
            return items.bounds
        case .mask(let items, let mask):
            return items.bounds.clipped(to: mask.bounds)
        case .blur(let items, let deviation), .shadow(let items, let deviation, _):
            let cast = items.bounds
            guard !cast.isEmpty else { return cast }
            // The pixel beyond the blur is for sampling, which spreads it a little further.
            let margin = Blur.radiusInDeviations * deviation + 1
            return PixelRect(around: cast.rect.grown(by: margin))
        }
    }

    private static func digest(of action: Action) -> Digest {
        switch action {
        case .fill(let figure, let brush): Digest(combining: figure, brush)
        case .clip(let figure, let area): Digest(combining: "clip", figure, area)
        case .group(let items, let opacity): Digest(combining: "group", items, Int(opacity))
        case .blend(let items, let mode, let opacity): Digest(combining: "blend", items, mode.rawValue, Int(opacity))
        case .passThrough(let items): Digest(combining: "pass through", items)
        case .filter(let items, let filters): Digest(combining: "filter", items, filters.map(\.digest))
        case .mask(let items, let mask): Digest(combining: "mask", items, mask)
        case .blur(let items, let deviation): Digest(combining: "blur", items, deviation)
        case .shadow(let items, let deviation, let color): Digest(combining: "shadow", items, deviation, Int(color))
        }
    }
}

extension [DrawItem] {
    /// Whether painting them on a layer of their own, and laying that down, may give other colours.
    package var blendsWithBackdrop: Bool {
        contains { item in
            switch item.action {
            case .blend, .passThrough: true
            case .fill, .clip, .group, .filter, .mask, .blur, .shadow: false
            }
        }
    }

    /// No pixel outside these changes.
    package var bounds: PixelRect {
        reduce(.empty) { $0.union($1.bounds) }
    }
}
