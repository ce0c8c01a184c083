import CardPressDecoders
import CardPressGeometry
import CardPressTestSupport
import Testing

struct OrientationTests {
    /// A block whose one directory has one entry, for the orientation.
    private static func exif(_ value: UInt8) -> [UInt8] {
        Array("MM".utf8) + [0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, value, 0, 0]
    }

    @Test(arguments: UInt8(1)...8)
    func eachValueIsRead(value: UInt8) {
        #expect(Orientation(exif: Self.exif(value)).rawValue == Int(value))
    }

    @Test(arguments: [
        Array("Exif\0\0".utf8) + exif(6),
        // The other byte order.
        Array("II".utf8) + [42, 0, 8, 0, 0, 0, 1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, 6, 0, 0, 0],
        // A value of four bytes.
        Array("MM".utf8) + [0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 4, 0, 0, 0, 1, 0, 0, 0, 6],
    ])
    func eachFormOfBlockIsRead(block: [UInt8]) {
        #expect(Orientation(exif: block) == .turnClockwise)
    }

    @Test(arguments: [
        [],
        exif(0),
        exif(9),
        Array(exif(6).dropLast(3)),
        // A directory far past the end.
        Array("MM".utf8) + [0, 42, 255, 255, 255, 255],
    ])
    func aBlockThatCannotBeReadMeansUpright(block: [UInt8]) {
        #expect(Orientation(exif: block) == .upright)
    }

    /// The stored picture is 4 × 2, and the places are measured from the centre of the upright one.
    @Test(
        arguments: [
            (.upright, [-2, -1], [2, -1]),
            (.flipLeftToRight, [2, -1], [-2, -1]),
            (.halfTurn, [2, 1], [-2, 1]),
            (.flipTopToBottom, [-2, 1], [2, 1]),
            (.transpose, [-1, -2], [-1, 2]),
            (.turnClockwise, [1, -2], [1, 2]),
            (.transverse, [1, 2], [1, -2]),
            (.turnAnticlockwise, [-1, 2], [-1, -2]),
        ] as [(Orientation, Point, Point)])
    func theStoredCornersGoToTheirPlaces(orientation: Orientation, topLeft: Point, topRight: Point) {
        let map = orientation.map(storedSize: [4, 2])
        #expect(map([0, 0]) == topLeft)
        #expect(map([4, 0]) == topRight)
        #expect(orientation.uprightSize(of: [4, 2]) == Point(abs(topLeft.x), abs(topLeft.y)) * 2)
    }

    @Test(arguments: ["turned.png", "turned.webp"])
    func itIsFoundInAChunk(name: String) throws {
        #expect(try ImageFile.probe(sample(name)).orientation == .turnClockwise)
    }

    @Test func itIsFoundInAJPEGMarker() throws {
        let block = Array("Exif\0\0".utf8) + Self.exif(3)
        var jpeg = try sample("quarters.jpg")
        jpeg.insert(contentsOf: [0xFF, 0xE1, 0, UInt8(block.count + 2)] + block, at: 2)
        #expect(try ImageFile.probe(jpeg).orientation == .halfTurn)
    }
}
