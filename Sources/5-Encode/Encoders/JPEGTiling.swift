internal import CardPressCCodecShims
import CardPressCodecs
import CardPressPixels
import CardPressSupport

/// Makes a JPEG file of tiles, which cards can share. Sections are those of ITU-T T.81.
///
/// A file is coded in square units, row by row. After a restart marker the coding depends on nothing before it, so tiles
/// whose rows of units lie between such markers give the pixels that one scan would.
package struct JPEGTiling: Sendable {
    /// Some rows of one of the `columns`.
    package struct Tile: Sendable {
        /// That of the file which it was cut from, up to the coded data.
        fileprivate let header: [UInt8]
        /// With no restart markers, which are numbered only once its place in a file is known.
        fileprivate var data: [UInt8] = []
        /// Where each row of units lies in `data`.
        fileprivate var unitRows: [Range<Int>] = []

        package var byteCount: Int { header.count + data.count }
    }

    /// The height of every tile is a multiple of this, but for those at the bottom.
    package static let tallestUnit: Int = 16
    /// In pixels. Each restart costs some five bytes.
    private static let narrowestTile = 200
    /// Restart markers count up, and then start again.
    private static let restartMarkerCount = 8
    /// A frame's height and width follow its marker, its length and its precision (B.2.2).
    private static let sizeOffset = 5

    /// Those of each tile, from the left.
    package let columns: [Range<Int>]
    private let width: Int
    private let quality: Int
    private let dpi: Double
    /// Across one tile. A file has one such number, so it must divide that of a whole row.
    private let unitCount: Int

    package init(width: Int, quality: Int, dpi: Double) {
        let unitSide = quality >= CP_FULL_CHROMA_QUALITY ? Self.tallestUnit / 2 : Self.tallestUnit
        let unitsInRow = (width + unitSide - 1) / unitSide
        let unitCount = (1..<unitsInRow).first { $0 * unitSide >= Self.narrowestTile && unitsInRow.isMultiple(of: $0) }
        self.unitCount = unitCount ?? unitsInRow

        let tileWidth = self.unitCount * unitSide
        columns = stride(from: 0, to: width, by: tileWidth).map { $0..<min(width, $0 + tileWidth) }
        self.width = width
        self.quality = quality
        self.dpi = dpi
    }

    /// Some neighbouring tiles of a strip, which is as wide as the picture. `places` are indices into `columns`.
    package func tiles(at places: ClosedRange<Int>, of strip: Pixmap) throws -> [Tile] {
        let span = columns[places.lowerBound].lowerBound..<columns[places.upperBound].upperBound
        let file = try JPEG.encode(
            strip, columns: span, isCMYK: false, quality: quality, dpi: dpi, restartUnits: unitCount)
        let dataStart = JPEG.endOfSegment(at: JPEG.offset(of: .startOfScan, in: file), in: file)
        let intervals = Self.intervals(in: file, from: dataStart)
        let header = Array(file[..<dataStart])

        return (0..<places.count).map { place in
            let own = stride(from: place, to: intervals.count, by: places.count).map { intervals[$0] }
            var tile = Tile(header: header)
            tile.data.reserveCapacity(own.reduce(0) { $0 + $1.count })
            for interval in own {
                tile.unitRows.append(tile.data.count..<tile.data.count + interval.count)
                tile.data += file[interval]
            }
            return tile
        }
    }

    /// The file of a picture that is `height` rows high. Its strips are given from the top down, each with all its tiles.
    package func file(joining strips: [[Tile]], height: Int) -> [UInt8] {
        guard var file = strips.first?.first?.header else { return [] }
        var size: [UInt8] = []
        size.append(bigEndian32: height << UInt16.bitWidth | width)
        let sizeStart = JPEG.offset(of: .baselineFrame, in: file) + Self.sizeOffset
        file.replaceSubrange(sizeStart..<sizeStart + size.count, with: size)
        file.reserveCapacity(strips.joined().reduce(0) { $0 + $1.byteCount })

        var intervalCount = 0
        for tiles in strips {
            for row in tiles[0].unitRows.indices {
                for tile in tiles {
                    file += tile.data[tile.unitRows[row]]
                    file.append(JPEG.Marker.opening)
                    file.append(JPEG.Marker.firstRestart.rawValue + UInt8(intervalCount % Self.restartMarkerCount))
                    intervalCount += 1
                }
            }
        }
        file[file.count - 1] = JPEG.Marker.endOfImage.rawValue
        return file
    }

    /// The coded data before each marker. In it, 0xFF is followed by a zero unless it starts one (B.1.1.5).
    private static func intervals(in file: [UInt8], from start: Int) -> [Range<Int>] {
        file.withUnsafeBytes { bytes in
            guard let first = bytes.baseAddress else { return [] }
            var intervals: [Range<Int>] = []
            var intervalStart = start
            var next = start
            while let found = memchr(first + next, Int32(JPEG.Marker.opening), bytes.count - next) {
                let offset = UnsafeRawPointer(found) - first
                next = offset + JPEG.Marker.size
                guard bytes[offset + 1] != 0 else { continue }
                intervals.append(intervalStart..<offset)
                intervalStart = next
            }
            return intervals
        }
    }
}
