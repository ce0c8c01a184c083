import CardFormats
import CardModel
import Geometry
import Pixels
import Raster
import Support
import TextFormats
import Typesetting

/// Turns a card into a draw list. Each kind of element adds one function, in a file of its own.
struct CardLayouter {
    let card: Card
    let metrics: Metrics
    let renderer: Renderer
    var diagnostics: [Diagnostic] = []
    /// The element being laid out.
    private(set) var origin = Origin()
    var placement: Layout.Placement?

    /// What a kind of element needs to say of itself; opacity and shadow are common to all.
    private mutating func content(of element: Element, in box: Box, fonts: FontSet) throws -> [DrawItem] {
        switch element.content {
        case .image(let image): try items(for: image, in: box, border: element.border)
        case .text(let text): try items(for: text, in: box, border: element.border, fonts: fonts)
        case .shape(let shape): items(for: shape, in: box, border: element.border)
        }
    }

    static func layOut(_ card: Card, with renderer: Renderer, options: Renderer.Options) throws -> Layout {
        do {
            guard card.elements.count <= Limit.elements else { throw Limit.tooManyElements }
            var layouter = CardLayouter(card: card, metrics: try Metrics(card, options: options), renderer: renderer)
            return layouter.layOut(options: options)
        } catch {
            throw CardError([
                card.origin.diagnostic(.error, Failure(Failure(error).cause, hint: Failure(error).hint), key: .size)
            ])
        }
    }

    private mutating func layOut(options: Renderer.Options) -> Layout {
        let fonts = renderer.fonts.set(for: card, diagnostics: &diagnostics)
        var (items, placements, background) = ([DrawItem](), [Layout.Placement](), Pixel(0))
        switch card.background.ink(over: metrics.canvas.rect, map: Affine()) {
        case .color(let color): background = color
        case let ink: items.append(DrawItem(.fill(Figure(Outline(metrics.canvas.rect)), ink)))
        }
        for (index, element) in card.elements.enumerated() where !element.isHidden {
            if case .image(let image) = element.content, image.image == nil { continue }
            let (box, label) = (
                metrics.box(element.transform, includesBleed: element.kind.rawValue != "text"),
                element.origin.label ?? "elements[\(index)]"
            )
            origin = element.origin
            placement = Layout.Placement(
                kind: element.kind.rawValue, id: element.id, label: label,
                title: "\(element.kind.rawValue) \(element.id?.quoted ?? label)", box: box)
            do {
                let own = effects(of: element, around: try content(of: element, in: box, fonts: fonts))
                placement?.ink = own.reduce(.empty) { $0.union($1.bounds) }
                items += own
            } catch { report(.error, error, key: element.kind.key) }
            if let placement { placements.append(placement) }
        }
        if options.showsGuides { items += guides(for: placements) }
        if options.isOnPaper {
            // Paper and JPEG have no transparency, and the printed card is cut round by hand.
            background = background + (0xFFFF_FFFF - (background >> 24) * 0x0101_0101)
        } else {
            items += cornerCuts()
        }
        return Layout(
            metrics: metrics, list: DrawList(canvas: metrics.canvas, background: background, items: items),
            placements: placements, diagnostics: diagnostics)
    }

    mutating func report(_ severity: Diagnostic.Severity, _ error: any Error, key: Key) {
        let failure = Failure(error)
        // An image's path says which it is.
        let subject = severity == .error && key == .image ? "" : "\(placement?.title ?? "card"): "
        let key = key == .image && origin.node?[key] == nil ? .imageFilename : key
        diagnostics.append(origin.diagnostic(severity, Failure(subject + failure.cause, hint: failure.hint), key: key))
    }

    private func effects(of element: Element, around content: [DrawItem]) -> [DrawItem] {
        var items = content
        if let shadow = element.shadow, !content.isEmpty {
            let fall = Affine(translation: metrics.pixels(shadow.offset) * metrics.scale)
            let deviation = min(1e5, metrics.pixels(shadow.radius) * metrics.scale / 2)
            items.insert(
                DrawItem(
                    .shadow(
                        content.map { $0.silhouette(mappedBy: fall) }, deviation: deviation, color: shadow.color.pixel)),
                at: 0)
        }
        let opacity = UInt8(Int(element.opacity * 255, within: 0...255))
        return opacity == 255 ? items : opacity == 0 ? [] : [DrawItem(.group(items, opacity: opacity))]
    }

    /// Only the top and bottom bands are touched, so the strips between stay shareable.
    private func cornerCuts() -> [DrawItem] {
        let (canvas, radius) = (metrics.canvas, metrics.pixels(card.cornerRadius) * metrics.scale)
        guard radius > 0, metrics.bleed == 0 else { return [] }
        let figure = Figure(
            Frame.rectangle.outline(size: canvas.rect.size, cornerRadius: radius),
            Affine(translation: canvas.rect.centre))
        let (height, band) = (canvas.rows.count, Int(radius + 1, within: 0...canvas.rows.count))
        return [0..<band, max(band, height - band)..<height].map {
            DrawItem(.clip(figure, area: PixelRect(columns: canvas.columns, rows: $0)))
        }
    }

    /// The trim in red, the safe zone an eighth of an inch inside it in blue, and element boxes in magenta.
    private func guides(for placements: [Layout.Placement]) -> [DrawItem] {
        func line(_ rect: Rect, _ map: Affine, _ hex: Int) -> DrawItem {
            DrawItem(
                .fill(
                    Figure([.init(Outline(rect), map)], strokeRadius: 1, isFilled: false), .color(Color(hex: hex).pixel)
                ))
        }
        return placements.map { line($0.box.rect, $0.box.map, 0xFF00FF) } + [
            line(metrics.trim.grown(by: -(metrics.dpi * metrics.scale / 8).rounded()), Affine(), 0x0080FF),
            line(metrics.trim, Affine(), 0xFF0000),
        ]
    }
}
