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
