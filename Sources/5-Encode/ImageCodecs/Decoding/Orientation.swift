import Geometry

/// How a stored picture is turned upright: EXIF's values 1 to 8.
package struct Orientation: Sendable {
    package private(set) var value: Int = 1

    package init() {}

    /// From an EXIF block. One that cannot be read means upright.
    package init(exif: [UInt8]) {
        let tiff = exif.has("Exif", at: 0) ? Array(exif.dropFirst(6)) : exif
        let read = { (offset: Int, size: Int) in tiff.number(at: offset, size: size, bigEndian: tiff.first == 0x4D) }
        guard read(2, 2) == 42, let directory = read(4, 4), let count = read(directory, 2) else { return }
        for entry in (0..<count).lazy.map({ directory + 2 + 12 * $0 }) where read(entry, 2) == 0x112 {
            if let found = read(entry + 8, read(entry + 2, 2) == 4 ? 4 : 2), (1...8).contains(found) { value = found }
        }
    }

    package func uprightSize(of stored: Point) -> Point { value >= 5 ? Point(stored.y, stored.x) : stored }

    /// From stored pixels to upright ones, with the origin at the picture's centre.
    package func map(storedSize: Point) -> Affine {
        let signs: Point = [[1, 1], [-1, 1], [-1, -1], [1, -1]][(value - 1) % 4]
        let swap = value >= 5 ? Affine(xAxis: [0, 1], yAxis: [1, 0]) : Affine()
        return Affine(scale: signs) * swap * Affine(translation: -storedSize / 2)
    }
}
