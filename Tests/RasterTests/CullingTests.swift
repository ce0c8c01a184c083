import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Testing

/// Culling, batches and jobs change no pixel of a random drawing.
struct CullingTests {
    /// Paints each fill, clip, shadow and blur alone, and combines whole canvases with nothing left out.
    /// A clip brings back the `backdrop`, or else clear pixels.
    func reference(_ items: [DrawItem], over start: [Pixel], backdrop: [Pixel]? = nil) throws -> [Pixel] {
        let clear = [Pixel](repeating: 0, count: start.count)
        func alone(_ item: DrawItem, over background: Pixel) throws -> [Pixel] {
            let list = DrawList(canvas: RandomDrawing.canvas, background: background, items: [item])
            return try Painter().pixmap(of: list, jobs: 1).all
        }
        func lay(_ top: Pixel, over bottom: Pixel) -> Pixel {
            top + bottom.scaled(by: 255 - top >> 24)
        }

        return try items.reduce(start) { canvas, item in
            switch item.action {
            case .fill, .shadow, .blur:
                return zip(try alone(item, over: 0), canvas).map(lay)
            case .clip:
                let shares = try alone(item, over: white).map(\.alphaChannel)
                let under = backdrop ?? clear
                return canvas.indices.map { canvas[$0].scaled(by: shares[$0]) + under[$0].scaled(by: 255 - shares[$0]) }
            case .group(let children, let opacity):
                let sheet = try reference(children, over: clear)
                return zip(sheet, canvas).map { lay($0.scaled(by: UInt32(opacity)), over: $1) }
            case .blend(let children, let mode, let opacity):
                return canvas.blending(try reference(children, over: clear), mode: mode, opacity: opacity)
            case .passThrough(let children):
                return try reference(children, over: canvas, backdrop: canvas)
            case .filter(let children, let filters):
                let sheet = try filters.reduce(reference(children, over: clear), filtered)
                return zip(sheet, canvas).map(lay)
            case .mask(let children, let mask):
                let pairs = zip(try reference(children, over: clear), try reference(mask, over: clear))
                return zip(pairs.map { $0.scaled(by: $1.alphaChannel) }, canvas).map(lay)
            }
        }
    }

    func filtered(_ pixels: [Pixel], by filter: ColorFilter) throws -> [Pixel] {
        switch filter {
        case .duotone(let dark, let light):
            return pixels.duotoned(dark: dark, light: light)
        case .adjustment(let adjustment):
            return pixels.adjusted(by: adjustment)
        case .tint(let brush):
            let colors = try reference([.box(RandomDrawing.canvas.rect, brush)], over: pixels.map { _ in 0 })
            return zip(colors, pixels).map { $0.scaled(by: $1.alphaChannel) }
        }
    }

    @Test(arguments: 1...24 as ClosedRange<UInt64>, [false, true])
    func everyWayOfPaintingEqualsTheReference(seed: UInt64, hasEffects: Bool) throws {
        var drawing = try RandomDrawing(seed: seed, hasEffects: hasEffects)
        let list = drawing.list()
        let expected = try reference(list.items, over: Array(repeating: list.background, count: list.canvas.area))

        for layerBytes in [1, 20_000, Int.max] {
            for jobs in [1, 3] {
                let painter = Painter(layerBytes: layerBytes)
                let isWholeRight = try painter.pixmap(of: list, jobs: jobs).all == expected
                #expect(isWholeRight, "\(layerBytes) bytes, \(jobs) jobs")
            }
        }
        for layerBytes in [1, Int.max] {
            let painter = Painter(layerBytes: layerBytes)
            let oneByOne = try list.strips.flatMap { try painter.pixels(of: [$0], in: list)[0] }
            let areStripsRight = oneByOne == expected
            #expect(areStripsRight, "\(layerBytes) bytes")
        }
    }

    @Test(arguments: 1...12 as ClosedRange<UInt64>, [false, true])
    func equalDigestsMeanEqualStrips(seed: UInt64, hasEffects: Bool) throws {
        struct Content: Equatable {
            let pixels: [Pixel]
            let showsPattern: Bool
        }
        var drawing = try RandomDrawing(seed: seed, hasEffects: hasEffects)
        var list = drawing.list()
        var seen: [Digest: Content] = [:]
        var repeats = 0

        for _ in 0..<8 {
            for (strip, pixels) in zip(list.strips, try Painter().pixels(of: list.strips, in: list)) {
                let content = Content(pixels: pixels, showsPattern: strip.showsPattern)
                guard let earlier = seen.updateValue(content, forKey: strip.digest) else { continue }
                let isSame = earlier == content
                #expect(isSame, "rows \(strip.rows)")
                repeats += 1
            }
            let items = drawing.changingOne(of: list.items)
            list = DrawList(canvas: list.canvas, background: list.background, items: items)
        }
        #expect(repeats > 0)
    }

    @Test(arguments: 1...12 as ClosedRange<UInt64>, [false, true])
    func equalDigestsMeanEqualColumnsOfStrips(seed: UInt64, hasEffects: Bool) throws {
        var drawing = try RandomDrawing(seed: seed, hasEffects: hasEffects)
        var list = drawing.list()
        var seen: [Digest: [Pixel]] = [:]
        var repeats = 0

        for _ in 0..<8 {
            for (strip, pixels) in zip(list.strips, try Painter().pixels(of: list.strips, in: list)) {
                for x in 0..<list.width {
                    let column = stride(from: x, to: pixels.count, by: list.width).map { pixels[$0] }
                    guard let earlier = seen.updateValue(column, forKey: list.digest(of: strip, in: x..<x + 1)) else {
                        continue
                    }
                    #expect(earlier == column, "column \(x) of rows \(strip.rows)")
                    repeats += 1
                }
            }
            let items = drawing.changingOne(of: list.items)
            list = DrawList(canvas: list.canvas, background: list.background, items: items)
        }
        #expect(repeats > 0)
    }
}
