import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// What is drawn for one glyph, in ems from its origin, y down.
package enum GlyphArt: Sendable {
    /// Without a colour it takes the text's.
    case outline(Outline, color: Pixel?)
    /// A PNG file, its digest, and where it goes.
    case bitmap([UInt8], Digest, Rect)

    /// Of a bitmap's height, the transparent margin that most emoji have on each side.
    private static let bitmapMargin = 1.0 / 32

    /// The bounds of what shows. A bitmap is not decoded, so it is taken to have the usual margin.
    var ink: Rect {
        switch self {
        case .outline(let outline, _): outline.path.bounds
        case .bitmap(_, _, let rect): rect.grown(by: -margin)
        }
    }

    /// Fonts put a point at each extreme of an outline.
    var edgePoints: [Point] {
        guard case .outline(let outline, _) = self else { return ink.middlesOfSides }
        return outline.path.steps.map(\.end)
    }

    /// How far beyond `ink` something may show all the same.
    var margin: Double {
        guard case .bitmap(_, _, let rect) = self else { return 0 }
        return rect.size.y * Self.bitmapMargin
    }

    var isOutline: Bool {
        guard case .outline = self else { return false }
        return true
    }
}

extension Rect {
    var middlesOfSides: [Point] {
        [Point(low.x, centre.y), Point(centre.x, low.y), Point(high.x, centre.y), Point(centre.x, high.y)]
    }
}
