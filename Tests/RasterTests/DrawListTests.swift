import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Testing

struct DrawListTests {
    static let canvas = PixelRect(width: 10, height: 10)
    static let cover = DrawItem.box(canvas.rect)
    static let clip = DrawItem(.clip(Figure(.ellipse(in: canvas.rect)), area: canvas))

    @Test func itemsThatPaintDifferentlyHaveDifferentDigests() {
        let stops = [Gradient.Stop(position: 0, color: red), Gradient.Stop(position: 1, color: blue)]
        let brushes: [Brush] = [
            .color(red),
            .replacing(.color(red)),
            .gradient(Gradient(stops: stops, kind: .linear), Affine()),
            .gradient(Gradient(stops: stops, kind: .linear, isDithered: true), Affine()),
            .gradient(Gradient(stops: stops, kind: .radial), Affine()),
        ]
        let inside = [Self.cover]
        let actions: [DrawItem.Action] = [
            .group(inside, opacity: .max),
            .blend(inside, .multiply, opacity: .max),
            .passThrough(inside),
            .filter(inside, []),
            .mask(inside, by: []),
            .blur(inside, deviation: 2),
            .shadow(inside, deviation: 2, color: black),
        ]
        let items = brushes.map { DrawItem.box(Self.canvas.rect, $0) } + actions.map(DrawItem.init) + [Self.clip]
        #expect(Set(items.map(\.digest)).count == items.count)
    }

    @Test func itemsOffTheCanvasAreDropped() {
        let away = DrawItem.box(Rect(x: 10, y: 0, width: 5, height: 5))
        let list = DrawList(canvas: Self.canvas, background: white, items: [away, Self.cover])
        #expect(list.items.map(\.digest) == [Self.cover.digest])
    }

    @Test(
        arguments: [
            (white, [], true),
            (0, [], false),
            (0, [cover], true),
            (0, [.box(Rect(x: 0, y: 0, width: 9.5, height: 10))], false),
            (white, [clip], false),
            (white, [clip, cover], true),
            (white, [.group([cover, clip])], true),
        ] as [(Pixel, [DrawItem], Bool)])
    func itIsOpaqueWhenNoPixelCanBeTransparent(background: Pixel, items: [DrawItem], isOpaque: Bool) {
        #expect(DrawList(canvas: Self.canvas, background: background, items: items).isOpaque == isOpaque)
    }

    @Test func opaqueFillsOfOneFigureHaveOneSilhouette() {
        func silhouette(_ color: Pixel) -> [Digest] {
            [DrawItem.box(Self.canvas.rect, .color(color))].silhouettes(mappedBy: Affine()).map(\.digest)
        }
        #expect(silhouette(red) == silhouette(blue))
        #expect(silhouette(red) != silhouette(0x8000_0080))
    }
}
