import Pixels
import Support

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

    package init(stops: [Stop], kind: Kind) {
        self.stops = stops
        self.kind = kind
    }

    /// Colours at even steps, mixed premultiplied as CSS does.
    func table(count: Int) -> [Pixel] {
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
    private func color(at position: Double, before nextStop: Int) -> Pixel {
        guard nextStop > 0 else { return stops.first?.color ?? 0 }
        let from = stops[nextStop - 1]
        guard nextStop < stops.count else { return from.color }
        let to = stops[nextStop]

        let fraction = (position - from.position) / (to.position - from.position)
        let whole = WidePixel.fullWeight
        let weight = Int(fraction * Double(whole), within: 0...whole)
        return WidePixel.mix(from.color, to.color, weight: UInt64(weight), outOf: UInt64(whole)).roundedPixel
    }
}
