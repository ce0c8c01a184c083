import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

/// The portable kernels give values that can be worked out, and their vector twins give the same.
struct KernelTests {
    /// In 32.32 fixed point.
    static let onePixel = 1 << 32
    static let seeds: ClosedRange<UInt64> = 1...12

    func sample(_ image: Pixmap, count: Int, from start: SIMD2<Int>, step: SIMD2<Int>, with kernels: Kernels) throws
        -> [Pixel]
    {
        let out = try Pixmap(width: count, height: 1)
        kernels.sample(out.pixels, count: count, image: image, from: start, step: step)
        return out.all
    }

    @Test(
        arguments: [
            (red, 255, red),
            (red, 0, blue),
            (red, 51, 0xFFCC_0033),
            (0x8000_0080, 255, 0xFF7F_0080),
            (0, 255, blue),
        ] as [(Pixel, UInt8, Pixel)])
    func blendingLaysTheSourceOverInProportion(source: Pixel, cover: UInt8, expected: Pixel) {
        var pixel = blue
        Kernels.portable.blend(&pixel, count: 1, source: [source], step: 1, mask: [cover])
        #expect(pixel == expected)
    }

    @Test func samplingMixesNeighboursAndExtendsTheEdges() throws {
        let image = try Pixmap.make(width: 2, height: 2) { x, y in Pixel(100 * x + 40 * y) | black }
        let half = Self.onePixel / 2
        let across = try sample(image, count: 5, from: [-half, half], step: [half, 0], with: .portable)
        #expect(across.map(\.redChannel) == [20, 20, 70, 120, 120])
    }

    @Test(arguments: [1.0, 1.7, 4, 9, 300]) func shrinkingKeepsAFlatColour(step: Double) throws {
        let color: Pixel = 0xC012_80BF
        let image = try Pixmap.make(width: 601, height: 9) { _, _ in color }
        let small = try image.shrunk(width: Int(601 / step), height: 3, origin: .zero, step: [step, 3])
        #expect(Set(small.all) == [color])
    }

    @Test func shrinkingAveragesBlocksTooWideToAddAtOnce() throws {
        let image = try Pixmap.make(width: 1200, height: 1) { _, _ in white }
        #expect(try image.shrunk(width: 1, height: 1, origin: .zero, step: [1200, 1]).all == [white])
    }

    @Test func shrinkingLeavesNoColourAboveItsAlpha() throws {
        let stripes = try Pixmap.make(width: 90, height: 4) { x, _ in [white, black, 0][x / 5 % 3] }
        let small = try stripes.shrunk(width: 60, height: 2, origin: .zero, step: [1.5, 2])
        #expect(small.all.allSatisfy { $0.redChannel <= $0.alphaChannel })
    }

    @Test(.needsTwins, arguments: seeds, [0, 1]) func theTwinsBlendAlike(seed: UInt64, step: Int) throws {
        var random = Seeded(state: seed)
        let count = Int.random(in: 1...70, using: &random)
        let source = try Pixmap.noise(width: count, height: 1, using: &random).all
        let under = try Pixmap.noise(width: count, height: 2, using: &random)
        // Whole vectors of nothing and of everything take paths of their own.
        let mask = (0..<count).map { [UInt8.random(in: 0...255, using: &random), 0, 255][$0 / 8 % 3] }

        func blend(with kernels: Kernels) throws -> [Pixel] {
            let out = try Pixmap.make(width: count, height: 2) { under[$0, $1] }
            kernels.blend(out.row(0), count: count, source: source, step: step, mask: mask)
            kernels.blend(out.row(1), count: count, source: source, step: step, mask: nil)
            return out.all
        }
        #expect(try blend(with: .best) == blend(with: .portable))
    }

    @Test(.needsTwins, arguments: seeds) func theTwinsSampleAlike(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let image = try Pixmap.noise(width: 60, height: 50, using: &random)
        let start = SIMD2<Int>.random(in: -5 * Self.onePixel..<50 * Self.onePixel, using: &random)
        let step = SIMD2<Int>.random(in: -Self.onePixel..<Self.onePixel, using: &random)
        let expected = try sample(image, count: 99, from: start, step: step, with: .portable)
        #expect(try sample(image, count: 99, from: start, step: step, with: .best) == expected)
    }

    @Test(.needsTwins, arguments: seeds) func theTwinsShrinkAlike(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let image = try Pixmap.noise(width: .random(in: 70...130, using: &random), height: 30, using: &random)
        let step = Point.random(in: 1..<4, using: &random)

        func shrink(with kernels: Kernels) throws -> [Pixel] {
            let width = Int(Double(image.width) / step.x)
            let height = Int(Double(image.height) / step.y)
            return try image.shrunk(width: width, height: height, origin: [-0.3, 0], step: step, kernels: kernels).all
        }
        #expect(try shrink(with: .best) == shrink(with: .portable))
    }

    /// From steep ones, whose neighbours lie far apart in the table, to ones that reach far beyond the row.
    @Test(.needsTwins, arguments: seeds, [Gradient.Kind.linear, .radial])
    func theTwinShadesAGradientAlike(seed: UInt64, kind: Gradient.Kind) throws {
        var random = Seeded(state: seed)
        let stops = [0, 0.4, 1].map {
            Gradient.Stop(position: $0, color: Pixel.random(in: 0 ... .max, using: &random) | black)
        }
        let length = Double(seed * seed * seed) * 3
        let turn = Affine(degrees: .random(in: 0..<360, using: &random), translation: [150, 4])
        let shader = GradientShader(
            Gradient(stops: stops, kind: kind), placedBy: turn * Affine(scale: [length, length]))

        let rows = try [Kernels.portable, .best].map { kernels in
            let out = try Pixmap(width: 301, height: 1)
            shader.shade(out.pixels, columns: 5..<306, rowStart: [0.5, 7.5], kernels: kernels)
            return out.all
        }
        #expect(rows[0] == rows[1])
    }
}
