import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

struct BlendModeTests {
    static let backdrop = Pixel(red: 200, green: 100, blue: 40, alpha: 255)
    static let source = Pixel(red: 60, green: 150, blue: 180, alpha: 255)

    /// Worked out from the formulas of Compositing and Blending Level 1.
    static let results: [BlendMode: SIMD3<Int>] = [
        .normal: [60, 150, 180],
        .multiply: [47, 59, 28],
        .screen: [213, 191, 192],
        .overlay: [171, 118, 56],
        .darken: [60, 100, 40],
        .lighten: [200, 150, 180],
        .colorDodge: [255, 243, 136],
        .colorBurn: [21, 0, 0],
        .hardLight: [94, 127, 129],
        .softLight: [177, 111, 65],
        .difference: [140, 50, 140],
        .exclusion: [166, 132, 164],
        .hue: [35, 155, 195],
        .saturation: [181, 106, 61],
        .color: [57, 147, 177],
        .luminosity: [203, 103, 43],
    ]

    private func distance(_ pixel: Pixel, from expected: SIMD3<Double>) -> Double {
        let gaps = SIMD3([pixel.redChannel, pixel.greenChannel, pixel.blueChannel].map(Double.init)) - expected
        return max(gaps.max(), -gaps.min())
    }

    @Test(arguments: BlendMode.allCases) func opaqueColorsMixByTheFormula(mode: BlendMode) throws {
        let expected = try #require(Self.results[mode])
        let result = [Self.backdrop].blending([Self.source], mode: mode)[0]
        #expect(distance(result, from: SIMD3<Double>(expected)) == 0)
        #expect(result.isOpaque)
    }

    /// A source of 40% over a backdrop of 60%: both cover 24%, the source alone 16% and the backdrop alone 36%.
    @Test(arguments: BlendMode.allCases) func translucentColorsMixOnlyWhereBothCover(mode: BlendMode) throws {
        let mixed = SIMD3<Double>(try #require(Self.results[mode]))
        let sourceAlone = 0.16 * SIMD3<Double>(60, 150, 180)
        let backdropAlone = 0.36 * SIMD3<Double>(200, 100, 40)
        let expected = 0.24 * mixed + sourceAlone + backdropAlone

        let backdrop = [Self.backdrop.scaled(by: 153)]
        let translucent = backdrop.blending([Self.source.scaled(by: 102)], mode: mode)[0]
        let faded = backdrop.blending([Self.source], mode: mode, opacity: 102)[0]
        for result in [translucent, faded] {
            #expect(distance(result, from: expected) <= 1.5)
            #expect(result.alphaChannel == 194)
        }
    }

    @Test(arguments: BlendMode.allCases) func aClearPixelOnEitherSideLeavesTheOther(mode: BlendMode) throws {
        var random = Seeded(state: 1)
        let colors = try Pixmap.noise(width: 500, height: 1, using: &random).all
        let clear = colors.map { _ in Pixel(0) }
        #expect(clear.blending(colors, mode: mode) == colors)
        #expect(colors.blending(clear, mode: mode) == colors)
    }

    /// A row holds anything at all where a later layer hides it.
    @Test(arguments: BlendMode.allCases) func anyBitsGiveAPremultipliedPixel(mode: BlendMode) {
        var random = Seeded(state: 2)
        func bits() -> [Pixel] {
            (0..<3000).map { _ in
                (0..<4).reduce(0) { pixel, _ in
                    pixel << 8 | [0, 1, 2, 127, 254, 255][.random(in: 0..<6, using: &random)]
                }
            }
        }
        let result = bits().blending(bits().map { $0 | 1 }, mode: mode)
        #expect(result.allSatisfy { max($0.redChannel, $0.greenChannel, $0.blueChannel) <= $0.alphaChannel })
    }

    @Test func dodgeKeepsBlackAndBurnKeepsWhite() {
        #expect([black, Self.backdrop].blending([white, white], mode: .colorDodge) == [black, white])
        #expect([white, Self.backdrop].blending([black, black], mode: .colorBurn) == [white, black])
    }
}
