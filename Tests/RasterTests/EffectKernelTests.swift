import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

/// The vector twins of the effects give the very pixels that the portable code does.
@Suite(.needsTwins) struct EffectKernelTests {
    private static let count = 2003

    /// Premultiplied, with many that are clear or opaque.
    private func pixels(seed: UInt64) -> [Pixel] {
        var random = Seeded(state: seed)
        return (0..<Self.count).map { _ in
            let alpha = UInt32(clamping: min(255, Int.random(in: -60...315, using: &random)))
            let levels = (0..<3).map { _ in UInt32.random(in: 0...alpha, using: &random) }
            return Pixel(red: levels[0], green: levels[1], blue: levels[2], alpha: alpha)
        }
    }

    private func twinsAgree(_ effect: (Kernels, PixelPointer, [Pixel]) -> Void) -> Bool {
        let other = pixels(seed: 2)
        let results = [Kernels.portable, .best].map { kernels in
            var row = pixels(seed: 1)
            effect(kernels, &row, other)
            return row
        }
        return results[0] == results[1] && results[0] != pixels(seed: 1)
    }

    @Test(arguments: BlendMode.allCases)
    func blendModes(mode: BlendMode) {
        #expect(twinsAgree { $0.blend($1, count: Self.count, source: $2, mode: mode, opacity: .max) })
    }

    @Test func tintsMasksAndDuotones() {
        #expect(twinsAgree { $0.fade($2, by: $1, into: $1, count: Self.count) })
        #expect(twinsAgree { $0.fade($1, by: $2, into: $1, count: Self.count) })
        #expect(
            twinsAgree { kernels, row, _ in
                kernels.duotone(row, count: Self.count, dark: 0xFF20_1005, light: 0xC0C0_8040)
            })
    }

    @Test(arguments: [[0, 1, 1], [1, 0.7, 1], [1, 1, 1.6], [2.5, 1.3, 0.4], [256, 256, 256]])
    func adjustments(factors: [Double]) {
        let adjustment = ColorAdjustment(saturation: factors[0], brightness: factors[1], contrast: factors[2])
        #expect(twinsAgree { kernels, row, _ in kernels.adjust(row, count: Self.count, by: adjustment) })
    }
}
