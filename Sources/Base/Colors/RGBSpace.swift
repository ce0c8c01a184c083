import CardPressGeometry
import CardPressSupport

/// A colour space that a file gives by its primaries and its curve, and not by a profile.
package struct RGBSpace {
    /// The CIE 1931 x and y of the three primaries and of white.
    package struct Primaries: Sendable {
        package static let d65: SIMD2<Double> = [0.3127, 0.329]
        private static let illuminantC: SIMD2<Double> = [0.31, 0.316]
        /// Programs round sRGB's numbers differently, and some take them from its profile.
        private static let slack = 0.01

        package static let sRGB: Primaries = Primaries(red: [0.64, 0.33], green: [0.3, 0.6], blue: [0.15, 0.06])

        let red: SIMD2<Double>
        let green: SIMD2<Double>
        let blue: SIMD2<Double>
        let white: SIMD2<Double>

        package init(red: SIMD2<Double>, green: SIMD2<Double>, blue: SIMD2<Double>, white: SIMD2<Double> = d65) {
            self.red = red
            self.green = green
            self.blue = blue
            self.white = white
        }

        var all: [SIMD2<Double>] { [red, green, blue, white] }

        package var areSRGB: Bool {
            zip(all, Self.sRGB.all).allSatisfy { own, usual in
                abs(own.x - usual.x) <= Self.slack && abs(own.y - usual.y) <= Self.slack
            }
        }

        /// By their code points in ITU-T H.273, table 2.
        package static let byCode: [UInt8: Primaries] = [
            1: sRGB,
            4: Primaries(red: [0.67, 0.33], green: [0.21, 0.71], blue: [0.14, 0.08], white: illuminantC),
            5: Primaries(red: [0.64, 0.33], green: [0.29, 0.6], blue: [0.15, 0.06]),
            6: Primaries(red: [0.63, 0.34], green: [0.31, 0.595], blue: [0.155, 0.07]),
            7: Primaries(red: [0.63, 0.34], green: [0.31, 0.595], blue: [0.155, 0.07]),
            8: Primaries(red: [0.681, 0.319], green: [0.243, 0.692], blue: [0.145, 0.049], white: illuminantC),
            9: Primaries(red: [0.708, 0.292], green: [0.17, 0.797], blue: [0.131, 0.046]),
            11: Primaries(red: [0.68, 0.32], green: [0.265, 0.69], blue: [0.15, 0.06], white: [0.314, 0.351]),
            12: Primaries(red: [0.68, 0.32], green: [0.265, 0.69], blue: [0.15, 0.06]),
            22: Primaries(red: [0.63, 0.34], green: [0.295, 0.605], blue: [0.155, 0.077]),
        ]
    }

    /// In the narrow range of video, black is 16 and white 235.
    private static let narrowLevels = 16.0...235

    let primaries: Primaries
    /// The light that each of the 256 levels stands for, where white is 1.
    let curve: [Float]

    package init(_ primaries: Primaries, transfer: TransferFunction, isFullRange: Bool = true) {
        self.primaries = primaries
        let levels = isFullRange ? 0...255 : Self.narrowLevels
        curve = (0...255).map { level in
            let signal = (Double(level) - levels.lowerBound) / (levels.upperBound - levels.lowerBound)
            return Float(transfer.light(for: signal.clamped(0, 1)).clamped(0, 1))
        }
    }

    var digest: Digest { Digest(combining: primaries.all, curve.withUnsafeBytes(Digest.init(bytes:))) }
}
