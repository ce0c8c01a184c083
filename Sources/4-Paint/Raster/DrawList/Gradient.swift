import CardPressPixels
import CardPressSupport

/// Colours along a line or a radius.
package struct Gradient: Sendable {
    package enum Kind: Sendable {
        /// It runs along x, from 0 to 1.
        case linear
        /// It runs from the origin to the unit circle.
        case radial
    }

    /// The colour at one point of the way.
    package struct Stop: Sendable {
        /// From 0 at the start to 1 at the end.
        package let position: Double
        package let color: Pixel

        package init(position: Double, color: Pixel) {
            self.position = position
            self.color = color
        }
    }

    /// In order of position. The first and last colours go on beyond their stops.
    package let stops: [Stop]
    package let kind: Kind
    /// Whether a pattern of neighbouring levels stands for the colours between them.
    package let isDithered: Bool

    package init(stops: [Stop], kind: Kind, isDithered: Bool = false) {
        self.stops = stops
        self.kind = kind
        self.isDithered = isDithered
    }

    /// Colours at even steps, mixed premultiplied as CSS does. Each channel is in 256ths of a level.
    func table(count: Int) -> [WidePixel] {
        var nextStop = 0
        return (0..<count).map { index in
            let position = Double(index) / Double(count - 1)
            while nextStop < stops.count, stops[nextStop].position <= position {
                nextStop += 1
            }
            return color(at: position, before: nextStop)
        }
    }

    /// `nextStop` is the first stop that lies beyond `position`.
    private func color(at position: Double, before nextStop: Int) -> WidePixel {
        guard nextStop > 0 else { return WidePixel(whole: stops.first?.color ?? 0) }
        let from = stops[nextStop - 1]
        guard nextStop < stops.count else { return WidePixel(whole: from.color) }
        let to = stops[nextStop]

        let fraction = (position - from.position) / (to.position - from.position)
        let whole = WidePixel.fullWeight
        let weight = Int(fraction * Double(whole), within: 0...whole)
        return WidePixel.mix(from.color, to.color, weight: UInt64(weight), outOf: UInt64(whole))
    }
}
