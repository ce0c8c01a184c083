import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import Testing

struct PNGDecodingTests {
    @Test(
        arguments: [
            (0, 1, [0x80], [255, 255, 255, 255]),
            (0, 8, [70], [70, 70, 70, 255]),
            (2, 8, [1, 2, 3], [1, 2, 3, 255]),
            (2, 16, [1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
            (4, 8, [70, 9], [70, 70, 70, 9]),
            (6, 8, [1, 2, 3, 4], [1, 2, 3, 4]),
        ] as [(UInt8, UInt8, [UInt8], [UInt8])], [false, true])
    func eachKindOfPixelBecomesRGBA(kind: (UInt8, UInt8, [UInt8], [UInt8]), isInterlaced: Bool) throws {
        let (colorType, depth, stored, expected) = kind
        let bytes = Chunk.file(
            width: 1, height: 1, depth: depth, colorType: colorType, isInterlaced: isInterlaced, rows: [0] + stored)
        #expect(try ImageFile.probe(bytes).samples(bytes) == expected)
    }

    @Test func aPaletteGivesColorAndAlpha() throws {
        let extras = [Chunk(type: "PLTE", data: [1, 2, 3, 4, 5, 6]), Chunk(type: "tRNS", data: [9])]
        let bytes = Chunk.file(width: 2, height: 1, colorType: 3, extras: extras, rows: [0, 1, 0])
        #expect(try ImageFile.probe(bytes).samples(bytes) == [4, 5, 6, 255, 1, 2, 3, 9])
    }

    /// A stored block holds 65,535 bytes, which is 255 of these rows.
    @Test(arguments: [254, 255, 256, 511])
    func rowsComeThroughAnyNumberOfStoredBlocks(height: Int) throws {
        let unfiltered = [PNGFilter.none.rawValue]
        let rows: [UInt8] = (0..<height).flatMap { y in unfiltered + [UInt8](repeating: UInt8(y % 251), count: 256) }
        let pixmap = try Pixmap.decoded(from: Chunk.file(width: 256, height: height, colorType: 0, rows: rows))
        let lastColumn = (0..<height).map { Int(pixmap.color(x: 255, y: $0).x) }
        #expect(lastColumn == (0..<height).map { $0 % 251 })
    }

    @Test func damageToAChunkThatIsNotNeededIsPassedOver() throws {
        var bytes = Chunk.file(
            width: 1, height: 1, colorType: 0, extras: [Chunk(type: "abCd", data: [1])], rows: [0, 7])
        let offsetOfExtraData = 41
        bytes[offsetOfExtraData] = 2
        #expect(try Pixmap.decoded(from: bytes).allBytes == [7, 7, 7, 255])
    }
}
