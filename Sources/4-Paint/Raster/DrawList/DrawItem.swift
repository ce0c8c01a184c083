import CardPressGeometry
import CardPressModel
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

    /// Set when the item is a rectangle along the axes that nothing shows through.
    var opaqueRect: Rect? {
        guard case .fill(let figure, let brush) = action, let rect = figure.uprightRect else { return nil }
        return brush.isOpaque ? rect.grown(by: PixelRect.tolerance) : nil
    }

    /// A rectangle inside the item that nothing shows through, if one is known.
    fileprivate var opaqueCore: Rect? {
        guard case .fill(let figure, let brush) = action, brush.isOpaque, figure.isFilled,
            let piece = figure.pieces.first, piece.map.keepsAxes
        else { return nil }
        return piece.outline.core?.mapped(by: piece.map)
    }

    fileprivate var isReplacing: Bool {
        if case .fill(_, let brush) = action { brush.isReplacing } else { false }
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

    /// The same alpha, moved or scaled by `map`. A shadow casts none, or each level of groups would double the work.
    package func silhouettes(mappedBy map: Affine) -> [DrawItem] {
        mapped(by: map, keeping: .alpha)
    }

    /// Moved or scaled by `map`, which must treat both axes alike.
    package func mapped(by map: Affine) -> [DrawItem] {
        mapped(by: map, keeping: .everything)
    }

    /// Silhouettes, less those that lie more than `margin` inside an opaque panel and so add nothing to its own. Panels
    /// with other words on them then cast equal shadows.
    func omittingCovered(margin: Double) -> [DrawItem] {
        guard !contains(where: \.isReplacing) else { return self }
        // What follows a clip may lie where that has erased the panel.
        let unclipped = prefix { if case .clip = $0.action { false } else { true } }
        var panel: Rect?
        let uncovered = unclipped.compactMap { item -> DrawItem? in
            if panel?.contains(item.bounds.rect.grown(by: margin)) == true { return nil }
            panel = panel ?? item.opaqueCore

            guard case .group(let items, let opacity) = item.action else { return item }
            return DrawItem(.group(items.omittingCovered(margin: margin), opacity: opacity))
        }
        return uncovered + dropFirst(unclipped.count)
    }

    func mapped(by map: Affine, keeping detail: Detail) -> [DrawItem] {
        compactMap { $0.action.mapped(by: map, keeping: detail).map(DrawItem.init) }
    }
}

/// How much of the items a copy has to show.
enum Detail {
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

/// An area of the canvas: the union of some placed outlines, such as a frame or a line's glyphs, and of their strokes.
package struct Figure: Sendable, Digestible {
    /// An outline, and the map from its own space to the canvas.
    package struct Piece: Sendable {
        package var outline: Outline
        package var map: Affine

        package init(_ outline: Outline, _ map: Affine) {
            self.outline = outline
            self.map = map
        }

        /// On the canvas, without any stroke.
        package var bounds: Rect { outline.path.bounds.mapped(by: map) }
    }

    package var pieces: [Piece]
    /// Half the stroke's width, in canvas pixels. The stroke is centred on the outlines and has round joins.
    package var strokeRadius: Double
    /// Without the fill, only the stroke is left.
    package var isFilled: Bool
    /// A number by which its maker knows more of it. It is no part of the digest, and a mapped copy has none.
    package var label: Int?

    package init(_ pieces: [Piece], strokeRadius: Double = 0, isFilled: Bool = true) {
        self.pieces = pieces
        self.strokeRadius = strokeRadius.clamped(0, Double(Limit.canvasSide))
        self.isFilled = isFilled
    }

    package init(_ outline: Outline, _ map: Affine = Affine()) {
        self.init([Piece(outline, map)])
    }

    package var bounds: PixelRect {
        pieces.reduce(.empty) { bounds, piece in
            bounds.union(PixelRect(around: piece.bounds.grown(by: strokeRadius)))
        }
    }

    /// Set when the figure is just a rectangle along the axes.
    package var uprightRect: Rect? {
        guard pieces.count == 1, strokeRadius == 0, isFilled else { return nil }
        let piece = pieces[0]
        guard piece.map.keepsAxes else { return nil }
        return piece.outline.rect?.mapped(by: piece.map)
    }

    /// `map` must scale both axes alike, since a stroke has one width.
    func mapped(by map: Affine) -> Figure {
        let mappedPieces = pieces.map { Piece($0.outline, map * $0.map) }
        return Figure(mappedPieces, strokeRadius: strokeRadius * map.scale.x, isFilled: isFilled)
    }

    package func add(to digest: inout Digest.Builder) {
        digest.add(strokeRadius)
        digest.add(isFilled)
        digest.add(pieces.count)
        for piece in pieces {
            digest.add(piece.outline.digest)
            digest.add(piece.map)
        }
    }
}
