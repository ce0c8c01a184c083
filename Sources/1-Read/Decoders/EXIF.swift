import CardPressCodecs

/// A block of EXIF metadata, which is laid out as a TIFF file (TIFF 6.0, section 2).
struct EXIF {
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

    private let tiff: [UInt8]
    private let order: ByteOrder

    init(_ block: [UInt8]) {
        tiff = block.has("Exif", at: 0) ? Array(block.dropFirst(Self.prefixSize)) : block
        order = tiff.has("M", at: 0) ? .bigEndian : .littleEndian
    }

    /// The numbers in the first directory's entries for the orientation. What cannot be read is left out.
    var orientations: [Int] {
        guard short(at: Header.magicNumber) == Self.magicNumber,
            let directory = long(at: Header.firstDirectory),
            let entryCount = short(at: directory)
        else { return [] }

        return (0..<entryCount).compactMap { index in
            let entry = directory + Self.shortSize + index * Entry.size
            guard short(at: entry + Entry.tag) == Self.orientationTag else { return nil }
            let isLong = short(at: entry + Entry.type) == Self.longType
            return isLong ? long(at: entry + Entry.value) : short(at: entry + Entry.value)
        }
    }

    private func short(at offset: Int) -> Int? {
        tiff.number(at: offset, size: Self.shortSize, order: order)
    }

    private func long(at offset: Int) -> Int? {
        tiff.number(at: offset, size: Self.longSize, order: order)
    }
}
