import Geometry
import Pixels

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
        let values = EXIF(exif).values(of: .orientation)
        self = values.compactMap(Orientation.init(rawValue:)).last ?? .upright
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

    func upright(_ stored: Pixmap) throws -> Pixmap {
        guard self != .upright else { return stored }
        let width = swapsAxes ? stored.height : stored.width
        let height = swapsAxes ? stored.width : stored.height
        let result = try Pixmap(width: width, height: height)
        for y in 0..<height {
            let down = signs.y < 0 ? height - 1 - y : y
            for x in 0..<width {
                let across = signs.x < 0 ? width - 1 - x : x
                result.row(y)[x] = swapsAxes ? stored.row(across)[down] : stored.row(down)[across]
            }
        }
        return result
    }

    private var swapsAxes: Bool {
        switch self {
        case .upright, .flipLeftToRight, .halfTurn, .flipTopToBottom: false
        case .transpose, .turnClockwise, .transverse, .turnAnticlockwise: true
        }
    }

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
