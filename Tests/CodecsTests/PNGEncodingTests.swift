import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import CardPressTestSupport
import Testing

struct PNGEncodingTests {
    /// The rows of an RGB file, each after the number of its filter.
    private func filteredRows(of png: PNG) throws -> [UInt8] {
        let stream = try Chunk.all(in: png.file).filter { $0.type == "IDAT" }.flatMap(\.data)
        return try #require(inflate(zlibStream: stream, count: (1 + 3 * png.width) * png.height))
    }

    private func filters(of png: PNG) throws -> [PNGFilter?] {
        let rows = try filteredRows(of: png)
        return stride(from: 0, to: rows.count, by: 1 + 3 * png.width).map { PNGFilter(rawValue: rows[$0]) }
    }

    @Test func theFileHasItsSizeColorSpaceAndResolution() throws {
        let chunks = try Chunk.all(in: Pixmap.noise(width: 3, height: 2).png().file)
        try #require(chunks.map(\.type) == ["IHDR", "tEXt", "sRGB", "pHYs", "IDAT", "IDAT", "IDAT", "IEND"])
        #expect(chunks[0].data == [0, 0, 0, 3, 0, 0, 0, 2, 8, 2, 0, 0, 0])
        #expect(chunks[2].data == [0])
        #expect(chunks[3].data == bigEndian(11811) + bigEndian(11811) + [1])
    }

    @Test(arguments: [1, 7, 32, 100], [StripEncoder.Effort.quick, .search])
    func stripsJoinIntoOneStreamThatHoldsThePixels(stripHeight: Int, effort: StripEncoder.Effort) throws {
        // Grain on the left, and a pattern on the right.
        let noise = try Pixmap.noise(width: 103, height: 70)
        let pixmap = try Pixmap.painted(width: 403, height: 70) { x, y in noise.color(x: x < 103 ? x : x % 7, y: y) }
        let png = try pixmap.png(stripHeight: stripHeight, effort: effort)
        #expect(try filters(of: png).count == 70)
        #expect(try Pixmap.decoded(from: png.file).allBytes == pixmap.allBytes)
    }

    /// Their streams end on every bit of a byte, and the largest have several blocks.
    @Test(arguments: Array(50..<66) + [9000])
    func matchedStripsOfAnySizeJoin(width: Int) throws {
        let tile = try Pixmap.noise(width: width / 3, height: 32)
        let pixmap = try Pixmap.painted(width: width, height: 32) { x, y in tile.color(x: x % tile.width, y: y) }
        #expect(try Pixmap.decoded(from: pixmap.png(effort: .search).file).allBytes == pixmap.allBytes)
    }

    @Test func theFirstRowOfAStripDoesNotLookAbove() throws {
        let png = try Pixmap.noise(width: 50, height: 5).png(stripHeight: 3)
        #expect(try filters(of: png) == [.sub, .paeth, .paeth, .sub, .paeth])
    }

    /// Runs of a few colours, which mostly go on from row to row, straight or at a slant.
    private static func drawing(width: Int, height: Int, isOpaque: Bool, seed: UInt64) throws -> Pixmap {
        var random = Seeded(state: seed)
        var row: [RGBA] = []
        while row.count < width + height {
            let level = UInt8.random(in: 0...30, using: &random)
            let color: RGBA = isOpaque || level > 0 ? [level, level * 8, 9, 255] : [0, 0, 0, 0]
            row += repeatElement(
                color, count: Int.random(in: 1...1 << Int.random(in: 0...9, using: &random), using: &random))
        }
        row[0] = isOpaque ? row[0] : [0, 0, 0, 0]
        let shifts = (0..<height).map { $0 == 0 ? 0 : Int.random(in: 0...2, using: &random) }
        return try Pixmap.painted(width: width, height: height) { x, y in row[x + shifts[y]] }
    }

    /// The widest rows are too long for deflate to reach the one above.
    @Test(
        arguments: [1, 2, 3, 63, 64, 65, 85, 86, 87, 128, 300, 2000, 8190, 8191, 10921, 10922, 12000], [true, false])
    func aDrawingOfAnyWidthComesBack(width: Int, isOpaque: Bool) throws {
        let pixmap = try Self.drawing(width: width, height: 35, isOpaque: isOpaque, seed: UInt64(width))
        #expect(try pixmap.png(vectors: .none).file == pixmap.png().file)
        #expect(try Pixmap.decoded(from: pixmap.png().file).allBytes == pixmap.allBytes)
    }

    /// With so few colours, the runs of the neighbours overlap in every way. The plain part keeps the matcher at it.
    @Test(arguments: 0..<40)
    func runsThatOverlapComeBack(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let width = Int.random(in: 600...700, using: &random)
        let odds = Int.random(in: 1...80, using: &random)
        let pixmap = try Pixmap.painted(width: width, height: 16) { x, _ in
            let isInk = !(100..<width - 100).contains(x) && Int.random(in: 0...odds, using: &random) == 0
            return isInk ? [0, 0, 0, 255] : [255, 255, 255, 255]
        }
        let png = try pixmap.png()
        #expect(Set(try filters(of: png)) == [PNGFilter.none])
        #expect(try pixmap.png(vectors: .none).file == png.file)
        #expect(try Pixmap.decoded(from: png.file).allBytes == pixmap.allBytes)
    }

    /// The checksum's sums are at their largest.
    @Test func theWidestWhiteRowsHaveTheRightChecksum() throws {
        let pixmap = try Pixmap.painted(width: 10922, height: 16) { x, y in
            x % 500 == 3 * y ? [0, 0, 0, 255] : [255, 255, 255, 255]
        }
        #expect(Set(try filters(of: pixmap.png())) == [PNGFilter.none])
    }

    @Test(arguments: [1, 2, 86, 1300], [[4, 4, 4, 255], [0, 0, 0, 0]] as [RGBA])
    func equalRowsComeBackThoughOnlyOneIsPainted(width: Int, color: RGBA) throws {
        // The last strip has a single row.
        let pixmap = try Pixmap.painted(width: width, height: 33) { _, _ in color }
        #expect(try Pixmap.decoded(from: pixmap.png(effort: .oneRow).file).allBytes == pixmap.allBytes)
    }

    @Test func aDrawingIsMatchedAndNotFiltered() throws {
        let png = try Self.drawing(width: 2000, height: 32, isOpaque: true, seed: 1).png()
        #expect(Set(try filters(of: png)) == [PNGFilter.none])
    }

    @Test func aStripThatTurnsIntoAPhotoIsFilteredFromItsTop() throws {
        let drawing = try Self.drawing(width: 2000, height: 16, isOpaque: true, seed: 1)
        let noise = try Pixmap.noise(width: 2000, height: 16)
        let pixmap = try Pixmap.painted(width: 2000, height: 16) { x, y in (y < 9 ? drawing : noise).color(x: x, y: y) }
        let png = try pixmap.png()
        #expect(try filters(of: png) == [.sub] + repeatElement(.paeth, count: 15))
        #expect(try Pixmap.decoded(from: png.file).allBytes == pixmap.allBytes)
    }

    @Test func aStripDoesNotDependOnThoseThatItsEncoderHadBefore() throws {
        let drawing = try Self.drawing(width: 2000, height: 16, isOpaque: true, seed: 2)
        let twice = try Pixmap.painted(width: 2000, height: 32) { x, y in drawing.color(x: x, y: y % 16) }
        let chunks = try Chunk.all(in: twice.png().file).filter { $0.type == "IDAT" }
        #expect(chunks[1].data == chunks[2].data)
    }

    @Test func aStripFitsAnywhereInAPicture() throws {
        let pixmap = try Pixmap.noise(width: 9, height: 4)
        let strip = StripEncoder().encode(width: 9, height: 4, channels: .opaque) { y, out in
            out.update(from: pixmap.row(y), count: pixmap.width)
        }
        let png = PNG(width: 9, height: 8, hasAlpha: false, strips: [strip, strip])
        #expect(try Pixmap.decoded(from: png.file).allBytes == pixmap.allBytes + pixmap.allBytes)
    }

    @Test(arguments: [(255, true), (254, false)] as [(UInt8, Bool)])
    func aStripKnowsWhetherItIsOpaque(alpha: UInt8, isOpaque: Bool) throws {
        let strip = StripEncoder().encode(width: 1, height: 1, channels: .premultiplied) { _, out in
            out[0] = Pixel(RGBA(0, 0, 0, alpha))
        }
        #expect(strip.isOpaque == isOpaque)
    }

    @Test(arguments: [false, true])
    func alphaIsStoredStraight(isSmall: Bool) throws {
        let pixmap = try Pixmap.painted(width: 1, height: 1) { _, _ in [51, 20, 0, 51] }
        let bytes = try (isSmall ? PNG(small: pixmap) : pixmap.png()).file
        #expect(try ImageFile.probe(bytes).samples(bytes) == [255, 100, 0, 51])
    }

    @Test func aSearchFindsAPattern() throws {
        let tile = try Pixmap.noise(width: 40, height: 32)
        let tiles = try Pixmap.painted(width: 800, height: 32) { x, y in tile.color(x: x % 40, y: y) }
        // As grain, a pixel would take three bytes.
        #expect(try tiles.png(stripHeight: 32, effort: .search).file.count < 2 * tiles.count)
    }

    @Test func aSmallFileHoldsThePixels() throws {
        let pixmap = try Pixmap.noise(width: 37, height: 70)
        let expected = pixmap.allBytes
        #expect(try Pixmap.decoded(from: PNG(small: pixmap).file).allBytes == expected)
    }

    @Test func aSmallFileHasAFilterForEachBand() throws {
        // The first band is black, which needs no filter. In the second, noise grows lighter row by row.
        let noise = try Pixmap.noise(width: 200, height: 1)
        let pixmap = try Pixmap.painted(width: 200, height: 64) { x, y in
            y < 32 ? [0, 0, 0, 255] : noise.color(x: x, y: 0) &+ RGBA(UInt8(y), UInt8(y), UInt8(y), 0)
        }
        let filters = try filters(of: PNG(small: pixmap))
        #expect(Set(filters[..<32]) == [PNGFilter.none])
        #expect(Set(filters[32...]) == [.up])
    }
}
