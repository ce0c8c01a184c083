import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressScene
import CardPressSupport

/// Turns a scene's nodes into draw items, in which no units, names or text are left.
struct SceneWalker {
    /// Pixels for each card unit.
    let scale: Double
    /// Nothing outside these pixels is painted.
    let canvas: PixelRect
    /// How many pixels vector art is drawn with, along each of the canvas's.
    let artDensity: Double
    /// Those of each figure of text, by its label. Nil if they are not kept.
    var letters: [[Letter]]?
    /// Those met so far, each before the ones inside it.
    private(set) var elements: [DrawnElement] = []
    /// The masks met so far and the elements inside them, none of which is among `elements`.
    private(set) var maskElements: [PlacedElement] = []
    /// The place in `elements` of the one whose nodes are being walked.
    private var parent: Int?
    /// Whether those nodes snap to whole pixels.
    private var snaps = false

    init(scale: Double, canvas: PixelRect, artDensity: Double = 1) {
        self.scale = scale
        self.artDensity = artDensity
        self.canvas = canvas
    }

    /// `transform` leads from the nodes' space to the canvas.
    mutating func items(for nodes: [SceneNode], transform: Affine) -> [DrawItem] {
        nodes.flatMap { node in
            switch node {
            case .group(let group): items(for: group, transform: transform)
            case .path(let path): [item(for: path, transform: placing(path.outline, by: transform))]
            case .image(let image): [item(for: image, transform: placing(image.outline, by: transform))]
            case .text(let text): unsnappedItems(for: text, transform: transform)
            }
        }
    }

    mutating func items(forMask mask: SceneNode, transform: Affine) -> [DrawItem] {
        var walker = SceneWalker(scale: scale, canvas: canvas, artDensity: artDensity)
        let items = walker.items(for: [mask], transform: transform)
        maskElements += walker.elements.map(\.placed) + walker.maskElements
        return items
    }

    /// The map that takes an outline to the canvas. Each snaps from its true place, so no error adds up.
    func placing(_ outline: Outline, by transform: Affine) -> Affine {
        snaps ? transform.snapping(outline.path.bounds) : transform
    }

    private mutating func items(for group: SceneGroup, transform outer: Affine) -> [DrawItem] {
        let transform = group.transform == Affine() ? outer : outer * group.transform
        let place = elements.count
        let outerParent = parent
        let outerSnaps = snaps
        defer {
            parent = outerParent
            snaps = outerSnaps
        }

        snaps = group.snaps ?? snaps
        if let element = group.element {
            elements.append(
                DrawnElement(
                    placed: element,
                    transform: transform,
                    rotation: element.rotation + (parent.map { elements[$0].rotation } ?? 0),
                    depth: parent.map { elements[$0].depth + 1 } ?? 0))
            parent = place
        }

        let content = items(for: group.children, transform: transform)
        let items = applyingEffects(of: group, to: content, transform: transform)
        if group.element != nil { elements[place].bounds = items.bounds }
        return items
    }

    /// Glyphs never snap, so the icons among them must not either.
    private mutating func unsnappedItems(for text: SceneText, transform: Affine) -> [DrawItem] {
        let outerSnaps = snaps
        defer { snaps = outerSnaps }
        snaps = false
        return items(for: text, transform: transform)
    }
}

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

    private func compositing(_ items: [DrawItem], opacity: Double, mode: BlendMode) -> [DrawItem] {
        let alpha = UInt8(Int(opacity * 255, within: 0...255))
        guard alpha > 0 else { return [] }
        if mode != .normal { return [DrawItem(.blend(items, mode, opacity: alpha))] }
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

extension Color {
    var pixel: Pixel { Pixel(straight: [red, green, blue, alpha]) }
}

extension ScenePaint {
    /// `transform` leads from the space of `bounds` to the canvas.
    func brush(transform: Affine) -> Brush {
        switch paint {
        case .color(let color):
            return .color(color.pixel)
        case .gradient(let gradient):
            switch gradient.course {
            case .linear(let angle): return .gradient(gradient.raster(.linear), transform * gradientLine(angle: angle))
            case .radial(let center):
                return .gradient(gradient.raster(.radial), transform * gradientEllipse(around: center))
            }
        }
    }

    /// As in CSS, an angle of 0 points up, and the line is just long enough that its ends colour two corners.
    private func gradientLine(angle: Double) -> Affine {
        let direction = Affine.direction(degrees: angle - 90)
        let length = abs(direction.x) * bounds.size.x + abs(direction.y) * bounds.size.y
        let line = direction * length
        return Affine(xAxis: line, yAxis: Point(-direction.y, direction.x), translation: bounds.centre - line / 2)
    }

    /// As CSS's `farthest-corner`: it has the proportions of the ellipse that touches the farthest sides.
    private func gradientEllipse(around fractions: Point) -> Affine {
        let offset = (fractions - 0.5) * bounds.size
        let doubleReach = bounds.size + 2 * pointwiseMax(offset, -offset)
        return Affine(scale: doubleReach * 0.5.squareRoot(), translation: bounds.centre + offset)
    }
}

extension Paint.Gradient {
    /// Without stops, the colours are evenly spaced.
    fileprivate func raster(_ kind: CardPressRaster.Gradient.Kind) -> CardPressRaster.Gradient {
        let positions = stops ?? colors.indices.map { Double($0) / Double(colors.count - 1) }
        let placed = zip(positions, colors).map {
            CardPressRaster.Gradient.Stop(position: $0, color: $1.pixel)
        }
        return CardPressRaster.Gradient(stops: placed, kind: kind, isDithered: dithers)
    }
}
