import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Testing

struct DrawListTests {
    static let canvas = PixelRect(width: 10, height: 10)
    static let cover = DrawItem.box(canvas.rect)
    static let clip = DrawItem(.clip(Figure(.ellipse(in: canvas.rect)), area: canvas))

    /// If this value changed, every incremental run would draw all its cards again.
    @Test func digestsKeepTheValuesThatJournalsHold() {
        let stops = [Gradient.Stop(position: 0, color: red), Gradient.Stop(position: 1, color: blue)]
        let picture = Picture(digest: Digest("photo"), width: 1, height: 1, isOpaque: true, mostReduction: 1) { _ in
            throw Failure(.other, "it is not to be decoded")
        }
        let brushes: [Brush] = [
            .gradient(Gradient(stops: stops, kind: .linear), Affine(degrees: 90)),
            .gradient(Gradient(stops: stops, kind: .radial), Affine(degrees: 30)),
            .picture(picture, Affine()),
        ]
        let fills = brushes.map { DrawItem.box(Self.canvas.rect, $0) }
        let items = [DrawItem(.shadow([Self.cover], deviation: 2, color: black)), .group(fills + [Self.clip])]
        let list = DrawList(canvas: Self.canvas, background: white, items: items)
        #expect(list.digest == Digest(high: 6_833_049_305_212_673_950, low: 7_962_815_325_983_650_962))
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
