import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

/// What brushes, groups and shadows look like.
struct PaintingTests {
    static let everywhere = Rect(centred: [2000, 2000])

    func fill(with brush: Brush, width: Int = 100, height: Int = 4) throws -> Pixmap {
        try paint([.box(Self.everywhere, brush)], width: width, height: height)
    }

    func gradient(_ kind: Gradient.Kind, _ stops: KeyValuePairs<Double, Pixel>) -> Gradient {
        Gradient(stops: stops.map { Gradient.Stop(position: $0.key, color: $0.value) }, kind: kind)
    }

    @Test(arguments: [0.0, 90]) func aLinearGradientRisesEvenly(degrees: Double) throws {
        let map = Affine(degrees: degrees) * Affine(scale: [100, 100])
        let shown = try fill(with: .gradient(gradient(.linear, [0: black, 1: white]), map), height: 100)
        for place in 0..<100 {
            #expect(abs(Double(shown[place, place].redChannel) - (Double(place) + 0.5) * 2.55) <= 1.5)
        }
    }

    @Test func twoStopsInOnePlaceMakeAHardEdge() throws {
        let shown = try fill(with: .gradient(gradient(.linear, [0.3: red, 0.3: blue]), Affine(scale: [100, 1])))
        #expect([0, 29, 30, 99].map { shown[$0, 0] } == [red, red, blue, blue])
    }

    @Test func aRadialGradientFollowsTheDistanceFromItsCentre() throws {
        let map = Affine(scale: [10, 10], translation: [0.5, 0.5])
        let shown = try fill(with: .gradient(gradient(.radial, [0: black, 1: white]), map), height: 5)
        #expect([shown[0, 0], shown[3, 4], shown[5, 0], shown[50, 0]] == [black, 0xFF80_8080, 0xFF80_8080, white])
    }

    @Test func aGradientFadesWithoutTurningGrey() throws {
        let shown = try fill(with: .gradient(gradient(.linear, [0: red, 1: 0]), Affine(scale: [100, 1])))
        #expect(shown.all.map(\.redChannel) == shown.all.map(\.alphaChannel))
    }

    @Test func aPictureOnWholePixelsComesThroughExactly() throws {
        var random = Seeded(state: 1)
        let noise = try Pixmap.noise(width: 20, height: 12, using: &random)
        let picture = CountedPicture(noise).picture
        #expect(try fill(with: .picture(picture, Affine()), width: 20, height: 12).all == noise.all)

        let turned = try fill(
            with: .picture(picture, Affine(degrees: 90, translation: [12, 0])), width: 12, height: 20)
        #expect(try turned.all == Pixmap.make(width: 12, height: 20) { x, y in noise[y, 11 - x] }.all)
    }

    @Test(arguments: [(0.31, 20.0), (0.5, 0), (0.13, 0), (0.07, 45)])
    func aShrunkPictureDoesNotAlias(scale: Double, degrees: Double) throws {
        let board = try Pixmap.make(width: 240, height: 240) { x, y in (x + y) % 2 == 0 ? black : white }
        let centred = Affine(scale: [scale, scale], translation: [-120 * scale, -120 * scale])
        let map = Affine(degrees: degrees, translation: [3, 3]) * centred
        let shown = try fill(with: .picture(CountedPicture(board).picture, map), width: 6, height: 6)
        #expect(shown.all.allSatisfy { (125...131).contains($0.redChannel) })
    }

    @Test(arguments: [Gradient.Kind.linear, .radial])
    func aGradientThatIsKeptHasTheSamePixels(kind: Gradient.Kind) throws {
        let map = Affine(degrees: 30, translation: [90, 70]) * Affine(scale: [300, 200])
        let brush = Brush.gradient(gradient(kind, [0: red, 1: 0x8080_0000]), map)
        let item = DrawItem.box(Rect(x: 7.5, y: 3.25, width: 400, height: 300), brush)
        let list = DrawList(canvas: PixelRect(width: 390, height: 310), background: white, items: [item])
        let painter = Painter()
        let first = try painter.pixmap(of: list, jobs: 1)
        #expect(try painter.pixmap(of: list, jobs: 1).all == first.all)
    }

    @Test func glyphsThatAreKeptHaveTheSamePixels() throws {
        let glyph = Outline.ellipse(in: Rect(x: 0, y: 0, width: 9.3, height: 14.1))
        let painter = Painter()
        var random = Seeded(state: 1)
        for _ in 0..<300 {
            // Places differ by whole pixels and by less than FreeType can tell, and some are cut by the edges.
            let pieces = (0..<4).map { _ in
                let steps = Point(SIMD2<Int>.random(in: -2..<8, using: &random))
                let jitter = Point.random(in: 0..<0.02, using: &random)
                return Figure.Piece(glyph, Affine(translation: steps * 4.5 + jitter))
            }
            let items = [DrawItem(.fill(Figure(pieces), .color(black)))]
            let list = DrawList(canvas: PixelRect(width: 36, height: 36), background: 0, items: items)
            #expect(try painter.pixmap(of: list, jobs: 1).all == paint(items, width: 36, height: 36).all)
        }
    }

    /// A group in a group hides the panel from the rule, so that shadow is cast by both.
    @Test(arguments: 0..<UInt64(60))
    func whatAPanelCoversMakesNoDifferenceToItsShadow(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let outline = Outline.rectangle(
            Rect(x: 20.3, y: 20.6, width: 60, height: 60),
            cornerRadii: Radii(repeating: .random(in: 0...30, using: &random)))
        let panel = DrawItem(.fill(Figure(outline), .color(black)))
        let marks = (0..<12).map { _ in
            DrawItem.box(
                Rect(
                    x: .random(in: 15...40, using: &random), y: .random(in: 15...40, using: &random), width: 4,
                    height: 4))
        }
        let deviation = Double.random(in: 0...12, using: &random)
        func shadow(of items: [DrawItem]) throws -> [Pixel] {
            try paint([DrawItem(.shadow(items, deviation: deviation, color: black))], width: 100, height: 100).all
        }
        #expect(try shadow(of: [panel] + marks) == shadow(of: [.group([panel], opacity: .max)] + marks))
    }

    @Test func panelsWithOtherWordsOnThemShareTheStripsOfTheirShadows() {
        let digests = [30.0, 40].map { x in
            let items = [
                DrawItem.box(Rect(x: 10, y: 10, width: 80, height: 80)), .box(Rect(x: x, y: 40, width: 5, height: 5)),
            ]
            let shadow = DrawItem(.shadow(items, deviation: 3, color: black))
            return DrawList(canvas: PixelRect(width: 100, height: 100), background: 0, items: [shadow]).strips.map(
                \.digest)
        }
        #expect(digests[0] == digests[1])
    }

    @Test func aPictureThatIsShrunkStaysDecodedFromItsSecondShowingOn() throws {
        let counted = CountedPicture(try Pixmap.make(width: 64, height: 64) { _, _ in red })
        let painter = Painter()
        let decodings = try [0.5, 0.5, 0.4, 0.3].map { scale in
            let item = DrawItem.box(Self.everywhere, .picture(counted.picture, Affine(scale: [scale, scale])))
            let list = DrawList(canvas: PixelRect(width: 8, height: 8), background: 0, items: [item])
            _ = try painter.pixmap(of: list, jobs: 1)
            return counted.decodings
        }
        #expect(decodings == [1, 1, 2, 2])
    }

    @Test func aPictureIsDecodedOnceForManyCards() throws {
        let counted = try CountedPicture(color: red)
        let painter = Painter()
        for offset in [0.0, 1, 2] {
            let item = DrawItem.box(Self.everywhere, .picture(counted.picture, Affine(translation: [offset, 0])))
            let list = DrawList(canvas: PixelRect(width: 8, height: 8), background: 0, items: [item])
            _ = try painter.pixmap(of: list, jobs: 1)
        }
        #expect(counted.decodings == 1)
    }

    @Test func aGroupFadesAsOne() throws {
        let group = DrawItem.group(
            [.box(Self.everywhere, .color(blue)), .box(Self.everywhere, .color(red))], opacity: 128)
        #expect(try paint([group], width: 1, height: 1, background: white)[0, 0] == 0xFF7F_7FFF)
    }

    @Test(arguments: [2, 10]) func aShadowIsGaussian(deviation: Int) throws {
        let wall = DrawItem.box(Rect(x: -500, y: -500, width: 550, height: 1000), .color(red))
        let shadow = DrawItem(.shadow([wall], deviation: Double(deviation), color: black))
        let shown = try paint([shadow], width: 100, height: 4)

        // One standard deviation from the edge, 15.9% of the shadow is left.
        let level = (shown[49 + deviation, 2].alphaChannel + shown[50 + deviation, 2].alphaChannel) / 2
        #expect((37...44).contains(level))
        #expect(shown[0, 2] == black)
        #expect(shown[99, 2] == 0)
    }
}
