import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// One step of painting, in canvas pixels.
package struct DrawItem: Sendable {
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
        var builder = Digest.Builder()
        switch action {
        case .fill(let figure, let brush):
            figure.add(to: &builder)
            brush.add(to: &builder)
        case .clip(let figure, let area):
            builder.add("clip")
            figure.add(to: &builder)
            builder.add(area)
        case .group(let items, let opacity):
            builder.add("group")
            builder.add(Int(opacity))
            builder.add(items)
        case .blend(let items, let mode, let opacity):
            builder.add("blend")
            builder.add(mode.rawValue)
            builder.add(Int(opacity))
            builder.add(items)
        case .passThrough(let items):
            builder.add("pass through")
            builder.add(items)
        case .filter(let items, let filters):
            builder.add("filter")
            builder.add(items.count)
            builder.add(items)
            for filter in filters {
                builder.add(filter.digest)
            }
        case .mask(let items, let mask):
            builder.add("mask")
            builder.add(items.count)
            builder.add(items)
            builder.add(mask)
        case .blur(let items, let deviation):
            builder.add("blur")
            builder.add(deviation)
            builder.add(items)
        case .shadow(let items, let deviation, let color):
            builder.add("shadow")
            builder.add(deviation)
            builder.add(Int(color))
            builder.add(items)
        }
        return builder.digest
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

extension Digest.Builder {
    mutating func add(_ items: [DrawItem]) {
        for item in items {
            add(item.digest)
        }
    }
}
