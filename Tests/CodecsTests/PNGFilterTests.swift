import CardPressEncoders
import CardPressPixels
import CardPressTestSupport
import Testing

struct PNGFilterTests {
    private func filtered(
        _ row: [RGBA], above: [RGBA], filter: PNGFilter, hasAlpha: Bool, by vectors: Vectors
    ) -> [UInt8] {
        var pixels = row.map { Pixel($0) }
        var pixelsAbove = above.map { Pixel($0) }
        let size = 1 + row.count * (hasAlpha ? 4 : 3)
        let untouched = [UInt8](repeating: 0xAA, count: 32)
        var out = [UInt8](repeating: 0x55, count: size + PNGFilter.overrun) + untouched
        filter.write(&pixels, above: &pixelsAbove, width: row.count, hasAlpha: hasAlpha, to: &out, vectors: vectors)
        #expect(Array(out.suffix(untouched.count)) == untouched)
        return Array(out.prefix(size))
    }

    /// In the second pixel, Paeth's filter takes red from the left, green from above and blue from the corner.
    @Test(
        arguments: [
            (.none, [0, 90, 12, 40, 100, 100, 5]),
            (.sub, [1, 90, 12, 40, 10, 88, 221]),
            (.up, [2, 80, 2, 246, 88, 10, 201]),
            (.average, [3, 85, 7, 15, 49, 49, 211]),
            (.paeth, [4, 80, 2, 246, 10, 10, 211]),
        ] as [(PNGFilter, [UInt8])])
    func eachFilterStoresItsNumberAndTheDifferences(filter: PNGFilter, expected: [UInt8]) {
        let above: [RGBA] = [[10, 10, 50, 255], [12, 90, 60, 255]]
        let row: [RGBA] = [[90, 12, 40, 255], [100, 100, 5, 255]]
        #expect(filtered(row, above: above, filter: filter, hasAlpha: false, by: .none) == expected)
    }

    @Test func alphaIsFilteredLikeTheOtherChannels() {
        let bytes = filtered([[5, 5, 5, 5]], above: [[1, 2, 3, 6]], filter: .up, hasAlpha: true, by: .none)
        #expect(bytes == [2, 4, 3, 2, 255])
    }

    @Test(.needs(.avx2), arguments: PNGFilter.allCases, [false, true])
    func theVectorTwinEqualsThePortableCode(filter: PNGFilter, hasAlpha: Bool) {
        var random = Seeded(state: 1)
        // With few values to choose from, Paeth's distances are often tied.
        for mask: UInt8 in [0xFF, 0x83] {
            for width in 1...70 {
                let row = (0..<width).map { _ in RGBA.random(in: 0...255, using: &random) & mask }
                let above = (0..<width).map { _ in RGBA.random(in: 0...255, using: &random) & mask }
                let expected = filtered(row, above: above, filter: filter, hasAlpha: hasAlpha, by: .none)
                for vectors in Vectors.available {
                    #expect(filtered(row, above: above, filter: filter, hasAlpha: hasAlpha, by: vectors) == expected)
                }
            }
        }
    }

    /// Parts of a row that equal the row above are passed over. The pixel after a change must not be.
    @Test(.needs(.avx2), arguments: [9, 257, 258, 300, 530], [false, true])
    func aLoneChangeIsFilteredWhereverItIs(width: Int, hasAlpha: Bool) {
        var random = Seeded(state: 1)
        let above = (0..<width).map { _ in RGBA.random(in: 0...255, using: &random) }
        for x in 0..<width {
            var row = above
            row[x] = RGBA.random(in: 0...255, using: &random)
            let results = Vectors.available.map {
                filtered(row, above: above, filter: .paeth, hasAlpha: hasAlpha, by: $0)
            }
            #expect(Set(results).count == 1)
        }
    }
}
