import CardPressCodecs
import CardPressGeometry
import CardPressPixels

/// What must be done to a stored picture to show it upright. The raw values are EXIF's.
package enum Orientation: Int, Sendable {
    case upright = 1
    case flipLeftToRight = 2
    case halfTurn = 3
    case flipTopToBottom = 4
    /// A flip about the diagonal from the top left.
    case transpose = 5
    case turnClockwise = 6
    /// A flip about the diagonal from the top right.
    case transverse = 7
    case turnAnticlockwise = 8

    /// From an EXIF block. One that cannot be read means upright.
    package init(exif: [UInt8]) {
        self = EXIF.orientations(in: exif).compactMap(Orientation.init(rawValue:)).last ?? .upright
    }

    package func uprightSize(of stored: Point) -> Point {
        swapsAxes ? Point(stored.y, stored.x) : stored
    }

    /// From stored pixels to upright ones, with the origin at the picture's centre.
    package func map(storedSize: Point) -> Affine {
        let centring = Affine(translation: -storedSize / 2)
        let swap = swapsAxes ? Affine(xAxis: [0, 1], yAxis: [1, 0]) : Affine()
        return Affine(scale: signs) * swap * centring
    }

    /// The picture the right way up, with each pixel repeated `factor` times across and down.
    package func upright(_ stored: Pixmap, enlargedBy factor: Int = 1) throws -> Pixmap {
        guard self != .upright || factor > 1 else { return stored }
        let storedSize = Point(Double(stored.width), Double(stored.height))
        let size = uprightSize(of: storedSize) * Double(factor)
        let fromCentred = Affine(scale: Point(repeating: Double(factor)), translation: size / 2)
        let toStored = (fromCentred * map(storedSize: storedSize)).inverse
        return try stored.rearranged(width: Int(size.x), height: Int(size.y)) { x, y in
            let place = toStored(Point(Double(x), Double(y)) + 0.5)
            return (Int(place.x), Int(place.y))
        }
    }

    /// EXIF numbers those last.
    private var swapsAxes: Bool { rawValue >= Self.transpose.rawValue }

    /// Minus one for each axis that is reversed, after any swap.
    private var signs: Point {
        switch self {
        case .upright, .transpose: [1, 1]
        case .flipLeftToRight, .turnClockwise: [-1, 1]
        case .halfTurn, .transverse: [-1, -1]
        case .flipTopToBottom, .turnAnticlockwise: [1, -1]
        }
    }
}

/// A block of EXIF metadata, which is laid out as a TIFF file (TIFF 6.0, section 2).
private enum EXIF {
    /// The offsets of the header's fields, which follow two letters for the byte order.
    private enum Header {
        static let magicNumber = 2
        static let firstDirectory = 4
    }

    /// A directory is a count and so many entries. These are the offsets of an entry's fields, and its size.
    private enum Entry {
        static let tag = 0
        static let type = 2
        static let value = 8
        static let size = 12
    }

    private static let magicNumber = 42
    private static let orientationTag = 0x112
    /// The sizes of TIFF's two kinds of number, and the type of an entry that holds the longer.
    private static let shortSize = 2
    private static let longSize = 4
    private static let longType = 4
    /// In a JPEG file, and in some others, the block starts with "Exif" and two zeros.
    private static let prefixSize = 6

    /// The numbers in the first directory's entries for the orientation. What cannot be read is left out.
    static func orientations(in block: [UInt8]) -> [Int] {
        let tiff = block.has("Exif", at: 0) ? Array(block.dropFirst(prefixSize)) : block
        let order: ByteOrder = tiff.has("M", at: 0) ? .bigEndian : .littleEndian
        func short(at offset: Int) -> Int? { tiff.number(at: offset, size: shortSize, order: order) }
        func long(at offset: Int) -> Int? { tiff.number(at: offset, size: longSize, order: order) }

        guard short(at: Header.magicNumber) == magicNumber,
            let directory = long(at: Header.firstDirectory),
            let entryCount = short(at: directory)
        else { return [] }

        return (0..<entryCount).compactMap { index in
            let entry = directory + shortSize + index * Entry.size
            guard short(at: entry + Entry.tag) == orientationTag else { return nil }
            let isLong = short(at: entry + Entry.type) == longType
            return isLong ? long(at: entry + Entry.value) : short(at: entry + Entry.value)
        }
    }
}
