import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

/// How much of each pixel a figure covers, read from the alpha that it leaves on a clear canvas.
struct CoverageTests {
    static let square = Rect(x: 20, y: 20, width: 60, height: 60)
    static let disc = Outline.ellipse(in: square)

    static func pieces(_ rects: Rect...) -> [Figure.Piece] {
        rects.map { Figure.Piece(Outline($0), Affine()) }
    }

    /// About the middle of the canvas, without the fill.
    static func stroke(of outline: Outline, radius: Double) -> Figure {
        Figure([Figure.Piece(outline, Affine(translation: [50, 50]))], strokeRadius: radius, isFilled: false)
    }

    func draw(_ figure: Figure, _ color: Pixel = black) throws -> Pixmap {
        try paint([DrawItem(.fill(figure, .color(color)))], width: 100, height: 100)
    }

    func area(of pixmap: Pixmap) -> Double {
        Double(pixmap.all.reduce(0) { $0 + $1.alphaChannel }) / 255
    }

    static let filledAreas: [(Figure, Double)] = [
        (Figure(Outline(square)), 3600),
        (Figure(Outline(Rect(x: 10.25, y: 10.5, width: 50.5, height: 20.25))), 50.5 * 20.25),
        (Figure(Outline(Path(polygon: [[10, 10], [90, 10], [30, 60]]))), 2000),
        (Figure(Outline(Rect(centred: [50, 40])), Affine(degrees: 33, translation: [50, 50])), 2000),
        (Figure(disc), Double.pi * 30 * 30),
        // Overlapping pieces count once.
        (Figure(pieces(square, Rect(x: 50, y: 50, width: 40, height: 40))), 3600 + 1600 - 900),
        // Only what is on the canvas counts.
        (Figure(disc, Affine(translation: [-50, -50])), Double.pi * 30 * 30 / 4),
        (Figure(.ellipse(in: Rect(x: 40, y: 50 - 5e8, width: 1e9, height: 1e9))), 6000),
        (Figure(Outline(square), Affine(translation: [500, 0])), 0),
    ]

    @Test(arguments: filledAreas)
    func aFillCoversItsArea(figure: Figure, expected: Double) throws {
        #expect(abs(area(of: try draw(figure)) - expected) <= expected * 0.003)
    }

    static let strokedAreas: [(Figure, Double)] = [
        // Four sides, and a quarter of a circle at each corner.
        (Figure(pieces(square), strokeRadius: 5), 3600 + 4 * 60 * 5 + Double.pi * 25),
        (Figure([Figure.Piece(disc, Affine())], strokeRadius: 4, isFilled: false), Double.pi * (34 * 34 - 26 * 26)),
        // The outline is off the canvas, but its stroke reaches in.
        (Figure(pieces(Rect(x: -900, y: -900, width: 897, height: 2000)), strokeRadius: 10), 700),
        (Figure(pieces(square), strokeRadius: 0.005, isFilled: false), 0),
        // The stroke reaches right across the outline.
        (stroke(of: Outline(Rect(centred: [8, 4])), radius: 30), 32 + 24 * 30 + Double.pi * 900),
        (stroke(of: Outline(Rect(centred: [40, 40])), radius: 25), 1600 + 160 * 25 + Double.pi * 625),
        (
            stroke(of: Outline(Path(polygon: [[-20, -15], [20, -15], [-20, 15]])), radius: 14),
            600 + 120 * 14 + Double.pi * 196
        ),
    ]

    @Test(arguments: strokedAreas)
    func aStrokeCoversAllWithinItsRadius(figure: Figure, expected: Double) throws {
        #expect(abs(area(of: try draw(figure)) - expected) <= expected * 0.003)
    }

    @Test(arguments: [(5.0, 30.0), (1, 30), (20, 21)])
    func aStrokeWiderThanACircleIsASolidDisc(circleRadius: Double, strokeRadius: Double) throws {
        let circle = Outline.ellipse(in: Rect(centred: Point(repeating: 2 * circleRadius)))
        let shown = try draw(Self.stroke(of: circle, radius: strokeRadius))
        let reach = Int(circleRadius + strokeRadius)
        #expect((51 - reach..<49 + reach).allSatisfy { shown[$0, 50] == black })
        #expect(shown[50 + reach, 50] == 0)
    }

    @Test func anEdgePixelIsCoveredInProportion() throws {
        let shown = try draw(Figure(Outline(Rect(x: 10.5, y: 0, width: 60.25, height: 100))))
        #expect([9, 10, 11, 69, 70, 71].map { shown[$0, 5].alphaChannel } == [0, 127, 255, 255, 191, 0])
    }

    @Test func aContourThatRunsTheOtherWayIsAHole() throws {
        var path = Path(polygon: Self.square.corners)
        path.move(to: [40, 40])
        for corner: Point in [[40, 60], [60, 60], [60, 40]] {
            path.line(to: corner)
        }
        #expect(area(of: try draw(Figure(Outline(path)))) == 3600 - 400)
    }

    @Test func piecesThatMeetWithinAPixelLeaveNoSeam() throws {
        let halves = Self.pieces(
            Rect(x: 0, y: 0, width: 30.5, height: 9), Rect(x: 30.5, y: 0, width: 30, height: 9))
        #expect(try draw(Figure(halves))[30, 4].alphaChannel >= 254)
    }

    @Test func translucentPiecesAreNoDarkerWhereTheyOverlap() throws {
        let overlapping = Self.pieces(Self.square, Rect(x: 50, y: 50, width: 40, height: 40))
        #expect(Set(try draw(Figure(overlapping), 0x8000_0000).all) == [0, 0x8000_0000])
    }

    @Test func piecesPiledOnOneSpotCoverTheSame() throws {
        let bar = Self.pieces(Rect(x: 10, y: 0, width: 3, height: 100))
        let first = Self.pieces(Rect(x: 30.5, y: 10, width: 5, height: 5))
        let piled = Figure(first + Array(repeating: bar[0], count: 2700))
        #expect(try draw(piled).all == draw(Figure(first + bar)).all)
    }

    @Test func aShapeWithMoreSpansThanCanBeKeptCoversTheSame() throws {
        // Each row of this comb has a span for every pixel, and its stroke adds as many again.
        var comb = Path()
        for x in stride(from: 0.0, to: 600, by: 2) {
            comb.add(polygon: Rect(x: x + 0.5, y: -5, width: 0.75, height: 610).corners)
        }
        let fill = DrawItem(.fill(Figure([Figure.Piece(Outline(comb), Affine())], strokeRadius: 0.1), .color(black)))
        let tall = try paint([fill], width: 600, height: 600)
        let short = try paint([fill], width: 600, height: 2)
        #expect(Array(tall.all.prefix(short.count)) == short.all)
        #expect(tall[0, 599] != tall[1, 599])
    }

    /// Several pieces are drawn into a mask, and a lone one as spans. The second piece here covers nothing.
    @Test(arguments: 0..<20 as Range<UInt64>)
    func aMaskCoversAsSpansDo(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let centre = Point(.random(in: -10...110, using: &random), .random(in: -10...110, using: &random))
        let map = Affine(degrees: .random(in: 0..<360, using: &random), translation: centre)
        let oval = Figure.Piece(.ellipse(in: Rect(centred: [70, 31])), map)
        let nothing = Figure.Piece(Outline(Path()), map)
        let radius = seed.isMultiple(of: 2) ? 0 : 2.5
        let lone = try draw(Figure([oval], strokeRadius: radius))
        #expect(try draw(Figure([oval, nothing], strokeRadius: radius)).all == lone.all)
    }

    /// Each side of the square is 10,000 segments, which together are more than FreeType takes.
    @Test func anOutlineMayHaveAnyNumberOfPoints() throws {
        let corners = Rect(centred: [60, 60]).corners
        var points: [Point] = []
        for (index, start) in corners.enumerated() {
            let step: Point = (corners[(index + 1) % 4] - start) / 10_000
            points += (0..<10_000).map { (count: Int) -> Point in start + step * Double(count) }
        }
        let outline = Outline(Path(polygon: points))
        let filled = try area(of: draw(Figure(outline, Affine(translation: [50, 50]))))
        #expect(filled == 3600)

        // The outer corners are round.
        let band: Double = 944 + 4 * .pi
        let stroked = try area(of: draw(Self.stroke(of: outline, radius: 2)))
        #expect(abs(stroked - band) < 2)
    }

    @Test func aClipErasesOnlyWithinItsArea() throws {
        let clip = DrawItem(.clip(Figure(Self.disc), area: PixelRect(width: 100, height: 50)))
        let shown = try paint([clip], width: 100, height: 100, background: white)
        #expect(abs(area(of: shown) - (5000 + Double.pi * 30 * 30 / 2)) < 5)
    }

    @Test func aClipInAGroupLeavesWhatIsUnderTheGroup() throws {
        let canvas = PixelRect(width: 100, height: 100)
        let clip = DrawItem(.clip(Figure(Outline(Self.square)), area: canvas))
        let group = DrawItem.group([.box(canvas.rect, .color(red)), clip], opacity: 255)
        let shown = try paint([group], width: 100, height: 100, background: blue)
        #expect([shown[50, 5], shown[19, 50], shown[20, 50], shown[50, 95]] == [blue, blue, red, blue])
    }
}
