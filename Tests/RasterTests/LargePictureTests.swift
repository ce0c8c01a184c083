import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport
import Synchronization
import Testing

struct LargePictureTests {
    /// It passes for 24 megapixels, and decodes to a thousandth of that on each side.
    private final class Photo: Sendable {
        let decodings = Atomic(0)

        var picture: Picture {
            Picture(digest: .zero, width: 6000, height: 4000, isOpaque: true, mostReduction: 1) { _ in
                self.decodings.add(1, ordering: .relaxed)
                return (try Pixmap.make(width: 6, height: 4) { _, _ in red }, Affine(scale: [0.001, 0.001]))
            }
        }

        /// Each is at another size, so none can share a shrunk copy.
        func list(showings: Range<Int>) -> DrawList {
            let items = showings.map { index in
                let scale = Point(repeating: 1 / Double(2000 + index))
                let place = Rect(x: Double(index), y: 0, width: 1, height: 1)
                return DrawItem.box(place, .picture(picture, Affine(scale: scale, translation: place.low)))
            }
            return DrawList(canvas: PixelRect(width: 40, height: 1), background: white, items: items)
        }
    }

    private let photo = Photo()
    private let painter = Painter()

    @Test(arguments: [1, 3]) func oneThatManyElementsShowIsDecodedOnce(jobs: Int) throws {
        #expect(try painter.pixmap(of: photo.list(showings: 0..<40), jobs: jobs)[39, 0] == red)
        #expect(photo.decodings.load(ordering: .relaxed) == 1)
    }

    @Test func oneThatManyCardsShowIsKeptFromTheSecondOn() throws {
        for index in 0..<5 {
            _ = try painter.pixmap(of: photo.list(showings: index..<index + 1), jobs: 1)
        }
        #expect(photo.decodings.load(ordering: .relaxed) == 2)
    }

    @Test func oneIsVerifiedOnce() throws {
        try painter.verify(photo.picture)
        try painter.verify(photo.picture)
        #expect(photo.decodings.load(ordering: .relaxed) == 1)
    }
}
