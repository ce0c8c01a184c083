import Geometry
import Pixels
import Raster
import Support
import Testing

/// Culling, batches and jobs change no pixel of a random drawing.
struct CullingTests {
    /// Paints each fill, clip and shadow alone, and combines whole canvases pixel by pixel with nothing left out.
    func reference(_ items: [DrawItem], over start: [Pixel]) throws -> [Pixel] {
        func alone(_ item: DrawItem, over background: Pixel) throws -> [Pixel] {
            let list = DrawList(canvas: RandomDrawing.canvas, background: background, items: [item])
            return try Painter().pixmap(of: list, jobs: 1).all
        }
        func lay(_ top: Pixel, over bottom: Pixel) -> Pixel {
            top + bottom.scaled(by: 255 - top >> 24)
        }

        return try items.reduce(start) { canvas, item in
            switch item.action {
            case .fill, .shadow:
                return zip(try alone(item, over: 0), canvas).map(lay)
            case .clip:
                return zip(try alone(item, over: white), canvas).map { kept, pixel in pixel.scaled(by: kept >> 24) }
            case .group(let children, let opacity):
                let sheet = try reference(children, over: Array(repeating: 0, count: canvas.count))
                return zip(sheet, canvas).map { lay($0.scaled(by: UInt32(opacity)), over: $1) }
            }
        }
    }

    @Test(arguments: 1...24 as ClosedRange<UInt64>) func everyWayOfPaintingEqualsTheReference(seed: UInt64) throws {
        var drawing = try RandomDrawing(seed: seed)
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

    @Test(arguments: 1...12 as ClosedRange<UInt64>) func equalDigestsMeanEqualStrips(seed: UInt64) throws {
        struct Content: Equatable {
            let pixels: [Pixel]
            let showsPicture: Bool
        }
        var drawing = try RandomDrawing(seed: seed)
        var list = drawing.list()
        var seen: [Digest: Content] = [:]
        var repeats = 0

        for _ in 0..<8 {
            for (strip, pixels) in zip(list.strips, try Painter().pixels(of: list.strips, in: list)) {
                let content = Content(pixels: pixels, showsPicture: strip.showsPicture)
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
}
