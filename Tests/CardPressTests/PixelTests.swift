import CardPressTesting
import Geometry
import Pixels
import Raster
import Rendering
import Testing

struct PixelTests {
    static let noise: Bitmap = {
        var random = Seeded(state: 1)
        return Bitmap(40, 24) { _, _ in RGBA.random(in: 0...255, using: &random) | [0, 0, 0, 255] }
    }()

    func show(_ png: [UInt8], size: Pair, rotation: Double = 0, on canvas: CardSize = CardSize(width: 100, height: 100))
        throws -> Bitmap
    {
        let element = Element(.image(ImageElement(.bytes(png))), transform: Transform(size: size, rotation: rotation))
        return try renderer.bitmap(Card(size: canvas, background: .color(.white), elements: [element]))
    }

    @Test(arguments: [0, 1, 2, 3]) func wholePixelsComeThroughExactly(quarters: Int) throws {
        let shown = try show(Self.noise.png, size: [40, 24], rotation: Double(quarters * 90))
        let turned = Bitmap(40, 24) { x, y in
            [shown[30 + x, 38 + y], shown[61 - y, 30 + x], shown[69 - x, 61 - y], shown[38 + y, 69 - x]][quarters]
        }
        #expect(turned == Self.noise)
    }

    @Test func transparentEdgesLeaveNoHalo() throws {
        let disc = try renderer.png(
            card(#"{"shape": "circle", "color": "white"}"#, size: "[200, 200]", #""backgroundColor": "transparent""#))
        #expect(try Bitmap(file: disc, name: "disc")[0, 0] == .zero)
        #expect(try show(disc, size: [61, 61], rotation: 17).rgba.allSatisfy { $0 >= 254 })
    }

    @Test(arguments: [(0.31, 20.0), (0.5, 0), (0.13, 0), (0.07, 45), (0.6, 7)])
    func shrinkingDoesNotAlias(scale: Double, rotation: Double) throws {
        let board = Bitmap(600, 600) { ($0 + $1) % 2 == 0 ? black : white }
        let shown = try show(
            board.png, size: [.pixels(600 * scale), .pixels(600 * scale)], rotation: rotation,
            on: CardSize(width: 20, height: 20))
        #expect(shown.pixels.allSatisfy { isNear($0, [128, 128, 128, 255], by: 3) })
    }

    @Test func enlargingIsSmooth() throws {
        let shown = try show(Bitmap(2, 1) { x, _ in x == 0 ? black : white }.png, size: [100, 50])
        #expect((25..<75).allSatisfy { abs(Double(shown[$0, 50].x) - (Double($0) - 24.5) * 5.1) <= 2 })
    }

    @Test func edgesAndOpacityBlendAsInBrowsers() throws {
        let shown = try draw(
            #"{"shape": "rectangle", "transform": {"position": [10.5, 0], "size": [10, 100]}}, {"color": "red", "opacity": 0.5, "transform": {"position": [50, 0], "size": [10, 100]}}"#
        )
        #expect(
            [shown[9, 5], shown[10, 5], shown[11, 5], shown[55, 5]] == [
                white, [128, 128, 128, 255], black, [255, 127, 127, 255],
            ])
    }

    @Test func contentModesFocusAndFlip() throws {
        let fit = try draw(#"{"image": "halves.jpg"}"#)
        #expect(fit.box { $0 != white } == [0, 25, 100, 50])
        #expect(
            isNear(try draw(#"{"image": "halves.jpg", "contentMode": "stretch", "flip": "horizontal"}"#)[5, 2], blue))
        #expect(isNear(try draw(#"{"image": "halves.jpg", "contentMode": "fill", "focus": [1, 0.5]}"#)[10, 2], blue))
        #expect(isNear(try draw(#"{"image": "halves.jpg", "contentMode": "fill"}"#)[10, 2], red))
    }

    @Test(
        arguments: [
            (Frame.circle, 0.785398), (.ellipse, 0.785398), (.diamond, 0.5), (.chevron, 0.75), (.lens, 0.333333),
            (.hexagon, 0.649519), (.octagon, 0.707107), (.cone, 0.642699), (.roundedRectangle, 0.94635),
        ] as [(Frame, Double)])
    func framesHaveTheirArea(frame: Frame, share: Double) throws {
        let ink = try draw(#"{"shape": "\#(frame)"}"#).pixels.reduce(0) { $0 + Double(255 - $1.x) / 255 }
        #expect(abs(ink / 10_000 - share) < 0.002)
    }

    @Test(arguments: Frame.allCases) func framesLookRight(frame: Frame) throws {
        expectGolden(
            try card(
                #"{"shape": "\#(frame)", "color": "gold", "border": {"width": 3}, "transform": {"size": [56, 56]}}"#,
                size: "[64, 64]"), named: "frame-\(frame)")
    }

    @Test(arguments: ["emoji", "markup", "effects"]) func specimensLookRight(name: String) throws {
        expectGolden(
            try Card(contentsOfFile: "\(project)/fixtures/specimens/\(name).json"), named: name,
            renderer: try makeRenderer { $0.scale = 0.5 })
    }

    @Test func borderLiesInsideWithNoFringe() throws {
        let shown = try draw(
            #"{"color": "red", "border": {"color": "blue", "width": 5}, "transform": {"size": [60, 60]}}"#)
        #expect([19, 20, 24, 25].map { shown[$0, 50] } == [white, blue, blue, red])
        #expect(
            try draw(#"{"shape": "circle", "color": "black", "border": {"color": "white", "width": 5}}"#).box {
                $0 != white
            } == [5, 5, 90, 90])
    }

    @Test func gradientsFollowCSS() throws {
        let across = try draw(#"{"color": {"linear": ["black", "white"], "angle": 90}}"#)
        #expect([0, 49, 99].allSatisfy { abs(Double(across[$0, 7].x) - (Double($0) + 0.5) * 2.55) <= 1.5 })
        #expect(
            try draw(#"{"color": {"linear": ["red", "blue"], "stops": [0.3, 0.3]}}"#).box { $0 == red } == [
                0, 0, 100, 30,
            ])
        #expect(isNear(try draw(#"{"color": {"radial": ["black", "white"]}}"#)[99, 50], [179, 179, 179, 255]))
    }

    @Test(arguments: [4.0, 20]) func shadowIsGaussian(radius: Double) throws {
        let shown = try draw(
            #"{"color": "red", "shadow": {"color": "black", "radius": \#(radius), "offset": [50, 0]}, "transform": {"position": [-500, -500], "size": [500, 1000]}}"#
        )
        // One standard deviation from the edge, 15.9% of the shadow is left.
        let edge = Int(radius / 2)
        let (inner, outer) = (Int(shown[49 + edge, 50].x), Int(shown[50 + edge, 50].x))
        let level = (inner + outer) / 2
        #expect((211...218).contains(level))
        #expect(shown[0, 50] == black && shown[99, 50] == white)
    }

    @Test func bleedPutsTheTrimOnWholePixels() throws {
        let shown = try renderer.bitmap(
            card(
                #"{"color": "black", "transform": {"size": ["100%", "3.5in"]}}"#, size: #""poker""#,
                #""backgroundColor": "white", "bleed": "0.125in", "cornerRadius": 50"#))
        #expect([shown.width, shown.height] == [825, 1125] && shown[0, 0] == white)
        #expect(shown.box { $0 != white } == [37, 37, 750, 1050])
    }

    @Test func hugeElementsCostOnlyWhatShows() throws {
        #expect(
            try draw(#"{"shape": "circle", "transform": {"size": [1e9, 1e9], "position": [50, -499999950]}}"#).box()
                == [50, 0, 50, 100])
        #expect(
            isNear(
                try draw(
                    #"{"image": "halves.jpg", "transform": {"size": [1e9, 1e9], "offset": [3e8, 0], "rotation": 1}}"#)[
                        50, 50], red))
    }

    @Test func paintingInBatchesGivesTheSamePixels() throws {
        let list = try renderer.engine.layOut(
            Card(contentsOfFile: "\(project)/fixtures/specimens/effects.json"), options: renderer.options
        ).drawing.list
        let (whole, batched) = (
            try Painter().pixmap(of: list, jobs: 1), try Painter(layerBytes: 1).pixmap(of: list, jobs: 3)
        )
        #expect((0..<whole.count).allSatisfy { whole.pixels[$0] == batched.pixels[$0] })
    }

    @Test(arguments: 1...20) func vectorKernelsEqualThePortableOnes(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let image = try Pixmap(width: .random(in: 70...130, using: &random), height: 90)
        for index in 0..<image.count {
            image.pixels[index] = .random(in: 0 ... .max, using: &random) & (seed % 3 == 0 ? 0xFF83_8383 : .max)
        }
        image.premultiply()
        let (width, mask) = (
            image.width,
            (0..<200).map { _ in [0, 255, UInt8.random(in: 0...255, using: &random)].randomElement(using: &random)! }
        )
        let start = SIMD2<Int>.random(in: -5 << 32..<60 << 32, using: &random)
        let step = SIMD2<Int>.random(in: -1 << 32..<1 << 32, using: &random)
        let ratio = Point.random(in: 1..<4, using: &random)
        let results = try [Kernels.best, .portable].map { kernels in
            let out = try Pixmap(width: width, height: 16)
            out.pixels.update(from: image.pixels, count: out.count)
            kernels.sample(out.row(0), count: width, image: image, from: start, step: step)
            kernels.blend(out.row(1), count: width, source: image.row(20), step: 1, mask: mask)
            kernels.blend(out.row(2), count: width, source: image.row(21), step: 0, mask: mask)
            kernels.blend(out.row(3), count: width, source: image.row(22), step: 1, mask: nil)
            let small = try image.shrunk(
                width: Int(Double(width) / ratio.x), height: Int(90 / ratio.y), origin: [-0.3, 0], step: ratio,
                kernels: kernels)
            return [out, small].flatMap { pixmap in (0..<pixmap.count).map { pixmap.pixels[$0] } }
        }
        #expect(results[0] == results[1])
    }
}
