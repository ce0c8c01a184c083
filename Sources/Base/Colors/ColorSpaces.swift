import CardPressGeometry
import CardPressSupport

// The ways from the colour spaces of CSS Color 4 to sRGB. The numbers are those of the standard's sample code.

/// The spaces that `color()` takes.
enum PredefinedColorSpace: String {
    case sRGB = "srgb"
    case linearSRGB = "srgb-linear"
    case displayP3 = "display-p3"
    case a98 = "a98-rgb"
    case proPhoto = "prophoto-rgb"
    case rec2020
    case xyz
    case xyzD65 = "xyz-d65"
    case xyzD50 = "xyz-d50"

    func sRGB(of values: SIMD3<Double>) -> SIMD3<Double> {
        switch self {
        case .sRGB: values
        case .linearSRGB: values.mirroring(Curve.sRGBSignal)
        case .displayP3: XYZ(d65: Matrix.displayP3 * values.mirroring(TransferFunction.sRGB.light)).sRGB
        case .a98: XYZ(d65: Matrix.a98 * values.mirroring(TransferFunction.power(563 / 256).light)).sRGB
        case .proPhoto: XYZ(d50: Matrix.proPhoto * values.mirroring(Curve.proPhotoLight)).sRGB
        case .rec2020: XYZ(d65: Matrix.rec2020 * values.mirroring(TransferFunction.power(2.4).light)).sRGB
        case .xyz, .xyzD65: XYZ(d65: values).sRGB
        case .xyzD50: XYZ(d50: values).sRGB
        }
    }
}

/// A colour in CIE XYZ, through which the other spaces lead.
struct XYZ {
    /// Relative to the white of D65.
    let d65: SIMD3<Double>

    /// Rounded to the 256 levels that are drawn, so that the last digits of `pow` reach no digest or saved card.
    var sRGB: SIMD3<Double> {
        ((Matrix.toLinearSRGB * d65).mirroring(Curve.sRGBSignal) * 255).rounded(.toNearestOrAwayFromZero) / 255
    }
}

extension XYZ {
    private static let d50White = SIMD3(0.3457, 0.3585, 1 - 0.3457 - 0.3585) / 0.3585

    fileprivate init(d50: SIMD3<Double>) {
        self.init(d65: Matrix.d50ToD65 * d50)
    }

    /// The names are those of CIE 15.
    init(lab: SIMD3<Double>) {
        let kappa = 24389.0 / 27
        let epsilon = 216.0 / 24389
        let fy = (lab.x.clamped(0, 100) + 16) / 116
        let relative = [fy + lab.y / 500, fy, fy - lab.z / 200].map { (f: Double) -> Double in
            let cube = f * f * f
            return cube > epsilon ? cube : (116 * f - 16) / kappa
        }
        self.init(d50: SIMD3(relative) * Self.d50White)
    }

    init(oklab: SIMD3<Double>) {
        let roots = Matrix.oklabToCones * SIMD3(oklab.x.clamped(0, 1), oklab.y, oklab.z)
        self.init(d65: Matrix.cones * (roots * roots * roots))
    }
}

/// Between a signal and the light that it stands for.
private enum Curve {
    static func sRGBSignal(_ light: Double) -> Double {
        light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055
    }

    static func proPhotoLight(_ signal: Double) -> Double {
        signal <= 16.0 / 512 ? signal / 16 : pow(signal, 1.8)
    }
}

/// Those that are named after a space lead from its linear values to XYZ.
private struct Matrix {
    static let displayP3 = Matrix(
        [0.486_570_949, 0.265_667_693, 0.198_217_285],
        [0.228_974_564, 0.691_738_522, 0.079_286_914],
        [0, 0.045_113_382, 1.043_944_369])
    static let a98 = Matrix(
        [0.576_669_043, 0.185_558_238, 0.188_228_646],
        [0.297_344_975, 0.627_363_566, 0.075_291_458],
        [0.027_031_361, 0.070_688_853, 0.991_337_537])
    static let proPhoto = Matrix(
        [0.797_766_645, 0.135_181_297, 0.031_347_734],
        [0.288_074_829, 0.711_835_234, 0.000_089_937],
        [0, 0, 0.825_104_603])
    static let rec2020 = Matrix(
        [0.636_958_048, 0.144_616_904, 0.168_880_975],
        [0.262_700_212, 0.677_998_072, 0.059_301_716],
        [0, 0.028_072_693, 1.060_985_058])
    static let cones = Matrix(
        [1.226_879_876, -0.557_814_994, 0.281_391_046],
        [-0.040_575_745, 1.112_286_803, -0.071_711_058],
        [-0.076_372_937, -0.421_493_332, 1.586_924_020])
    /// To the cube roots of the cones' responses.
    static let oklabToCones = Matrix(
        [1, 0.396_337_777, 0.215_803_757],
        [1, -0.105_561_346, -0.063_854_173],
        [1, -0.089_484_178, -1.291_485_548])
    static let d50ToD65 = Matrix(
        [0.955_473_421, -0.023_098_455, 0.063_259_243],
        [-0.028_369_709, 1.009_995_398, 0.021_041_441],
        [0.012_314_015, -0.020_507_649, 1.330_365_926])
    static let toLinearSRGB = Matrix(
        [3.240_969_942, -1.537_383_178, -0.498_610_760],
        [-0.969_243_636, 1.875_967_502, 0.041_555_057],
        [0.055_630_080, -0.203_976_959, 1.056_971_514])

    private let rows: [SIMD3<Double>]

    private init(_ rows: SIMD3<Double>...) {
        self.rows = rows
    }

    static func * (matrix: Matrix, vector: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(matrix.rows.map { ($0 * vector).sum() })
    }
}

extension SIMD3<Double> {
    /// Each value through a curve, which is mirrored below 0.
    fileprivate func mirroring(_ curve: (Double) -> Double) -> Self {
        Self(indices.map { Double(signOf: self[$0], magnitudeOf: curve(abs(self[$0]))) })
    }
}

/// How a stored value stands for light. The numbers are those of ITU-T H.273, table 3.
package enum TransferFunction {
    case sRGB
    /// The light is the value raised to this.
    case power(Double)
    /// The two curves of high dynamic range. What is brighter than their reference white is shown as white.
    case perceptualQuantizer
    case hybridLogGamma

    /// The signals that ITU-R BT.2408 gives to reference white.
    private static let quantizerWhite = 0.58
    private static let hybridWhite = 0.75

    /// Nil for a code point that is reserved, or that is not used for pictures.
    package init?(code: UInt8) {
        switch code {
        // Encoders write the curve of video (1, 6, 14, 15) for pictures that were sRGB, and browsers show them as sRGB.
        case 1, 6, 13, 14, 15: self = .sRGB
        case 4: self = .power(2.2)
        case 5: self = .power(2.8)
        case 8: self = .power(1)
        case 16: self = .perceptualQuantizer
        case 18: self = .hybridLogGamma
        default: return nil
        }
    }

    /// `signal` is in 0...1, and white is 1.
    func light(for signal: Double) -> Double {
        switch self {
        case .sRGB: signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4)
        case .power(let exponent): pow(signal, exponent)
        case .perceptualQuantizer: Self.quantizerLight(signal) / Self.quantizerLight(Self.quantizerWhite)
        case .hybridLogGamma: Self.hybridLight(signal) / Self.hybridLight(Self.hybridWhite)
        }
    }

    /// The names are those of SMPTE ST 2084.
    private static func quantizerLight(_ signal: Double) -> Double {
        let m1 = 2610.0 / 16384
        let m2 = 2523.0 / 32
        let c1 = 107.0 / 128
        let c2 = 2413.0 / 128
        let c3 = 2392.0 / 128
        let root = pow(signal, 1 / m2)
        return pow(max(0, root - c1) / (c2 - c3 * root), 1 / m1)
    }

    /// The names are those of ARIB STD-B67.
    private static func hybridLight(_ signal: Double) -> Double {
        let a = 0.178_832_77
        let b = 0.284_668_92
        let c = 0.559_910_73
        return signal <= 0.5 ? signal * signal / 3 : (exp((signal - c) / a) + b) / 12
    }
}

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
