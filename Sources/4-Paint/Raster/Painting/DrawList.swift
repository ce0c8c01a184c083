import Geometry
import Pixels
import Support

/// One step of painting, in canvas pixels.
package struct DrawItem: Sendable {
    package enum Action: Sendable {
        case fill(Figure, Brush)
        /// Erases, within `area`, all that lies outside the figure.
        case clip(Figure, area: PixelRect)
        /// Paints the items on a clear layer, and lays that down as one.
        case group([DrawItem], opacity: UInt8)
        /// The items' silhouette, blurred.
        case shadow([DrawItem], deviation: Double, color: Pixel)
    }

    package let action: Action
    /// No pixel outside these changes.
    package let bounds: PixelRect
    package let digest: Digest

    package init(_ action: Action) {
        var digest = Digest.Builder()
        func add(_ items: [DrawItem]) -> PixelRect {
            for item in items { digest.add(item.digest) }
            return items.reduce(.empty) { $0.union($1.bounds) }
        }
        switch action {
        case .fill(let figure, let ink):
            figure.add(to: &digest)
            ink.add(to: &digest)
            bounds = figure.bounds
        case .clip(let figure, let area):
            digest.add("keep")
            figure.add(to: &digest)
            digest.add(Affine(xAxis: area.rect.low, yAxis: area.rect.high))
            bounds = area
        case .group(let items, let opacity):
            digest.add("group")
            digest.add(Int(opacity))
            bounds = add(items)
        case .shadow(let items, let deviation, let color):
            digest.add("shadow")
            digest.add(Point(deviation, Double(color)))
            let cast = add(items)
            bounds = cast.isEmpty ? cast : PixelRect(around: cast.rect.grown(by: 3 * deviation + 1))
        }
        self.action = action
        self.digest = digest.digest
    }

    /// The same alpha, moved or scaled by `map`. Opaque ink becomes plain, so equal frames cast equal shadows.
    package func silhouette(mappedBy map: Affine) -> DrawItem {
        let all = { (items: [DrawItem]) in items.map { $0.silhouette(mappedBy: map) } }
        return switch action {
        case .fill(let figure, let ink):
            DrawItem(.fill(figure.mapped(by: map), ink.isOpaque ? .color(0xFF00_0000) : ink.mapped(by: map)))
        case .clip(let figure, let area):
            DrawItem(.clip(figure.mapped(by: map), area: PixelRect(around: area.rect.mapped(by: map))))
        case .group(let items, let opacity): DrawItem(.group(all(items), opacity: opacity))
        case .shadow(let items, let deviation, let color):
            DrawItem(.shadow(all(items), deviation: deviation * map.scale.x, color: color))
        }
    }

    /// Whether nothing of `area` shows through.
    func hides(_ area: PixelRect) -> Bool {
        guard case .fill(let figure, let ink) = action, let rect = figure.uprightRect else { return false }
        return ink.isOpaque && rect.grown(by: 1e-6).contains(area.rect)
    }

    /// Whether it brings detail that repeats little, as photos do.
    package var showsPicture: Bool {
        switch action {
        case .fill(_, .picture): true
        case .group(let items, _): items.contains(where: \.showsPicture)
        default: false
        }
    }
}

/// All that painting knows of a card. Equal digests mean equal pixels.
package struct DrawList: Sendable {
    /// A band of rows that is painted and compressed on its own.
    package struct Strip: Sendable {
        package let rows: Range<Int>
        /// The items that show in it.
        package var items: [Int] = []
        /// Equal for strips with equal pixels, on whichever card.
        package var digest: Digest = .zero
    }

    package static let stripHeight: Int = 16

    package let canvas: PixelRect
    package let background: Pixel
    package let items: [DrawItem]

    package init(canvas: PixelRect, background: Pixel, items: [DrawItem]) {
        (self.canvas, self.background) = (canvas, background)
        self.items = items.filter { !$0.bounds.clipped(to: canvas).isEmpty }
    }

    package var width: Int { canvas.columns.count }
    package var height: Int { canvas.rows.count }

    package var digest: Digest {
        Digest { digest in
            for part in [width, height, Int(background)] { digest.add(part) }
            for item in items { digest.add(item.digest) }
        }
    }

    /// False when some pixel may be transparent.
    package var isOpaque: Bool {
        items.reduce(background.isOpaque) { isOpaque, item in
            if case .clip = item.action { false } else { isOpaque || item.hides(canvas) }
        }
    }

    package var strips: [Strip] {
        let size = Self.stripHeight
        var strips = stride(from: 0, to: height, by: size).map { Strip(rows: $0..<min(height, $0 + size)) }
        var backgrounds = strips.map { _ in Int(background) }
        for (number, item) in items.enumerated() {
            let visible = item.bounds.clipped(to: canvas)
            for index in visible.rows.lowerBound / size...(visible.rows.upperBound - 1) / size {
                if visible.columns.count == width,
                    item.hides(PixelRect(columns: canvas.columns, rows: strips[index].rows))
                {
                    strips[index].items.removeAll()
                    backgrounds[index] = -1
                }
                strips[index].items.append(number)
            }
        }
        for (index, strip) in strips.enumerated() {
            strips[index].digest = Digest { digest in
                digest.add(width)
                digest.add(strip.rows.count)
                digest.add(backgrounds[index])
                // A plain strip is the same wherever it lies.
                guard !strip.items.isEmpty else { return }
                digest.add(strip.rows.lowerBound)
                digest.add(height)
                for number in strip.items { digest.add(items[number].digest) }
            }
        }
        return strips
    }
}
