import CardPressGeometry

/// Copies that move whole pixels, and so lose nothing.
extension Pixmap {
    /// A larger picture that has this one at `corner`, and its mirror images all around.
    package func mirrored(toFill canvas: PixelRect, from corner: (x: Int, y: Int)) throws -> Pixmap {
        let columns = canvas.columns.map { Self.reflect($0 - corner.x, into: width) }
        return try rearranged(width: canvas.columns.count, height: canvas.rows.count) { x, y in
            (columns[x], Self.reflect(y - corner.y, into: height))
        }
    }

    /// Turned clockwise by that many quarters of a turn, from 1 to 3.
    package func turned(quarters: Int) throws -> Pixmap {
        let right = width - 1
        let bottom = height - 1
        return switch quarters {
        case 1: try rearranged(width: height, height: width) { x, y in (y, bottom - x) }
        case 2: try rearranged(width: width, height: height) { x, y in (right - x, bottom - y) }
        default: try rearranged(width: height, height: width) { x, y in (right - y, x) }
        }
    }

    /// `source` says which of these pixels each new one is.
    package func rearranged(width: Int, height: Int, source: (Int, Int) -> (x: Int, y: Int)) throws -> Pixmap {
        let result = try Pixmap(width: width, height: height)
        result.isOpaque = isOpaque
        for y in 0..<height {
            let out = result.row(y)
            for x in 0..<width {
                let place = source(x, y)
                out[x] = row(place.y)[place.x]
            }
        }
        return result
    }

    /// The mirror stands on the edge, so the pixel just outside is the one just inside.
    private static func reflect(_ place: Int, into count: Int) -> Int {
        let period = 2 * count
        let folded = (place % period + period) % period
        return folded < count ? folded : period - 1 - folded
    }
}
