import CardPressSupport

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
