import Support

/// Paints draw lists, keeping decoded pictures, shrunk copies and shadows for the cards that follow.
package final class Painter: Sendable {
    /// Some strips of a list, ready to be painted on any thread in any order.
    package struct Scene {
        fileprivate let list: DrawList
        fileprivate var layers: [Int: Layer] = [:]
        /// The finished card, when its layers were too large to hold all at once.
        fileprivate var whole: Pixmap?

        package func paint(_ strip: DrawList.Strip, into out: Pixels) {
            if let whole {
                return out.update(from: whole.row(strip.rows.lowerBound), count: strip.rows.count * list.width)
            }
            paint(strip, over: list.background, into: out)
        }

        fileprivate func paint(_ strip: DrawList.Strip, over background: Pixel?, into out: Pixels) {
            let (shown, scratch) = (strip.items.compactMap { layers[$0] }, Layer.Scratch(width: list.width))
            for y in strip.rows {
                Layer.paint(
                    shown, over: background, row: out + (y - strip.rows.lowerBound) * list.width, y: y, scratch: scratch
                )
            }
        }
    }

    /// A larger picture is not kept, so each element that shows it has a copy.
    private static let cacheBytes = 64 << 20
    let pixmaps = Cache<(pixmap: Pixmap, map: Affine)>(bytes: Painter.cacheBytes, entries: 2048) { $0.pixmap.count * 4 }
    /// The bytes of pictures being decoded and shrunk now, by all jobs.
    let decoding = Locked(0)
    private let sceneBytes: Int

    /// `sceneBytes` bounds what is held ready for one card at a time.
    package init(sceneBytes: Int = 256 << 20) { self.sceneBytes = sceneBytes }

    package func scene(of list: DrawList, strips: [DrawList.Strip], jobs: Int) throws -> Scene {
        var isNeeded = [Bool](repeating: false, count: list.items.count)
        for strip in strips { for number in strip.items { isNeeded[number] = true } }
        var (batches, bytes, counted) = ([[Int]()], 0, Set<Digest>())
        for number in list.items.indices where isNeeded[number] {
            let size = Self.footprint(list.items[number], in: list.canvas, counted: &counted)
            if bytes > 0, bytes + size > sceneBytes {
                batches.append([])
                bytes = 0
            }
            batches[batches.count - 1].append(number)
            bytes += size
        }
        func prepare(_ numbers: [Int]) throws -> Scene {
            let layers = try Threads.map(numbers.count, jobs: jobs) {
                try layer(for: list.items[numbers[$0]], in: list.canvas)
            }
            return Scene(list: list, layers: Dictionary(uniqueKeysWithValues: zip(numbers, layers)))
        }
        guard batches.count > 1 else { return try prepare(batches[0]) }
        let whole = try Pixmap(width: list.width, height: list.height)
        for (index, batch) in batches.enumerated() {
            let scene = try prepare(batch)
            _ = try Threads.map(strips.count, jobs: jobs) {
                scene.paint(
                    strips[$0], over: index == 0 ? list.background : nil, into: whole.row(strips[$0].rows.lowerBound))
            }
        }
        return Scene(list: list, whole: whole)
    }

    package func pixmap(of list: DrawList, jobs: Int) throws -> Pixmap {
        let strips = list.strips
        let scene = try scene(of: list, strips: strips, jobs: jobs)
        let result = try scene.whole ?? Pixmap(width: list.width, height: list.height)
        if scene.whole == nil {
            _ = try Threads.map(strips.count, jobs: jobs) {
                scene.paint(strips[$0], into: result.row(strips[$0].rows.lowerBound))
            }
        }
        result.isOpaque = list.isOpaque || Pixmap.areOpaque(result.pixels, count: result.count)
        return result
    }

    private func layer(for item: DrawItem, in canvas: PixelRect) throws -> Layer {
        let area = item.bounds.clipped(to: canvas)
        switch item.action {
        case .fill(let figure, let ink):
            let shader: Shader =
                switch ink {
                case .color(let color): .color(color)
                case .gradient(let gradient, let map):
                    .gradient(gradient.table(count: 1024), isRadial: gradient.isRadial, map.inverse)
                case .picture(let picture, let map): try shader(for: picture, placedBy: map)
                }
            return .fill(try Coverage(figure, within: area), shader, isOpaque: ink.isOpaque)
        case .keep(let figure, _): return .keep(try Coverage(figure, within: area), area: area)
        case .group(let items, let opacity):
            let visible = items.filter { !$0.bounds.clipped(to: canvas).isEmpty }
            return .group(try visible.map { try layer(for: $0, in: canvas) }, opacity: opacity, area: area)
        case .shadow(let items, let deviation, let color):
            let key = Digest {
                $0.add(item.digest)
                $0.add(canvas.rect.high)
            }
            let shadow = try pixmaps.value(for: key) {
                try self.shadow(of: items, deviation: deviation, color: color, over: area)
            }
            return .fill(
                try Coverage(Figure(Outline(area.rect)), within: area), .pixels(shadow.pixmap, shadow.map),
                isOpaque: false)
        }
    }

    /// The shadow's pixels and the map from the canvas to them. Wide blurs are made small and enlarged.
    private func shadow(of items: [DrawItem], deviation: Double, color: Pixel, over area: PixelRect) throws -> (
        Pixmap, Affine
    ) {
        let shrink = max(1, (deviation / 2.5).rounded(.down))
        let blur = Blur(deviation: deviation / shrink)
        let margin = Double(blur.reach + 1)
        let map = Affine(scale: Point(repeating: 1 / shrink), shift: margin - area.rect.low / shrink)
        let canvas = PixelRect(around: Rect(high: area.rect.size / shrink + 2 * margin))
        let result = try pixmap(
            of: DrawList(canvas: canvas, background: 0, items: items.map { $0.silhouette(mappedBy: map) }), jobs: 1)
        let pixels = result.pixels
        var alphas = (0..<result.count).map { UInt8(truncatingIfNeeded: pixels[$0] >> 24) }
        blur.apply(to: &alphas, width: result.width)
        for index in alphas.indices { pixels[index] = color.scaled(by: UInt32(alphas[index])) }
        return (result, map)
    }

    /// Roughly the memory that an item's layer holds.
    private static func footprint(_ item: DrawItem, in canvas: PixelRect, counted: inout Set<Digest>) -> Int {
        let area = item.bounds.clipped(to: canvas)
        let spans = (area.rows.count + area.columns.count) * 64
        switch item.action {
        case .fill(_, .picture(let picture, let map)):
            let kept = (picture.size * pointwiseMin(map.scale, .one)).rounded(.up)
            let isNew = counted.insert(
                Digest {
                    $0.add(picture.digest)
                    $0.add(kept)
                }
            ).inserted
            return spans
                + (isNew || kept != picture.size || picture.width * picture.height * 4 > cacheBytes
                    ? Int(kept.x * kept.y * 4, within: 0...1 << 40) : 0)
        case .fill(let figure, _): return spans + figure.pieces.count * area.rows.count * 16
        case .keep: return spans
        case .group(let items, _): return items.reduce(0) { $0 + footprint($1, in: canvas, counted: &counted) }
        case .shadow: return spans + area.area * 4
        }
    }
}
