import CardPressPixels
import Testing

struct PixelTests {
    @Test(
        arguments: [
            ([1, 0, 0, 1], 0xFF00_00FF),
            ([0, 0, 1, 1], 0xFFFF_0000),
            ([1, 0.5, 0, 0.5], 0x8000_4080),
            ([1, 1, 1, 0], 0),
            ([2, -1, .nan, 9], 0xFF00_00FF),
        ] as [(SIMD4<Double>, Pixel)])
    func straightColoursAreClampedAndPremultiplied(straight: SIMD4<Double>, expected: Pixel) {
        #expect(Pixel(straight: straight) == expected)
    }

    @Test func channelsRunFromRedInTheLowByteToAlphaInTheHighOne() {
        let pixel = Pixel(red: 1, green: 2, blue: 3, alpha: 4)
        #expect(pixel == 0x0403_0201)
        #expect([pixel.redChannel, pixel.greenChannel, pixel.blueChannel, pixel.alphaChannel] == [1, 2, 3, 4])
    }

    @Test func onlyFullAlphaIsOpaque() {
        #expect(Pixel.opaqueBlack.isOpaque)
        #expect(!Pixel(0xFEFF_FFFF).isOpaque)
    }

    @Test func scalingRoundsEveryChannelToTheNearest() {
        func pixel(_ value: UInt32, through change: (UInt32) -> UInt32) -> Pixel {
            Pixel(red: change(value), green: change(255 - value), blue: change(value ^ 0x55), alpha: change(255))
        }
        for amount: UInt32 in 0...255 {
            let scaled = (0...255).map { pixel($0) { $0 }.scaled(by: amount) }
            let expected = (0...255).map { pixel($0) { ($0 * amount + 127) / 255 } }
            #expect(scaled == expected)
        }
    }
}
