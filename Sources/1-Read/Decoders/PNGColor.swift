import CardPressCodecs
import CardPressColors

/// What a PNG file's chunks say of its colour space, besides an ICC profile, which libpng reads.
///
/// The first of these that a file has counts: cICP, iCCP, sRGB, and cHRM with gAMA (PNG, third edition, 4.3).
struct PNGColor {
    /// gAMA and cHRM hold their numbers times this, each in four bytes.
    private static let fixedPointOne = 100_000.0
    private static let numberSize = 4
    /// libpng takes no other.
    private static let gammas = 0.01...100
    /// A file whose gamma lies this near to 1 / 2.2, and that has sRGB's primaries, is taken for sRGB.
    private static let sRGBGammas = 0.445...0.465

    /// From cICP. It wins over a profile.
    private(set) var codedSpace: RGBSpace?
    /// From cHRM, for a file with no profile. Nil if its primaries are sRGB's.
    private(set) var measuredSpace: RGBSpace?
    /// For libpng to correct in a file with no profile, when there is no more to do.
    private(set) var loneGamma: Double?

    /// Says nothing, so that samples stay as they are stored.
    init() {}

    /// As libpng does, it passes over a chunk that is damaged, or that comes after the palette or the pixels.
    init(of file: [UInt8], header: PNGHeader, chunks: [PNGChunk]) {
        let early = chunks.prefix { $0.kind != .palette && $0.kind != .imageData }
        func data(of kind: PNGChunk.Kind) -> [UInt8]? {
            early.first { $0.kind == kind && $0.isIntact(in: file) }.map { Array(file[$0.data]) }
        }

        codedSpace = data(of: .codePoints).flatMap(Self.space(fromCodePoints:))
        guard codedSpace == nil, data(of: .sRGB) == nil else { return }

        let gamma = data(of: .gamma).flatMap(Self.gamma(from:))
        let primaries = data(of: .chromaticities).flatMap(Self.primaries(from:))
        if let primaries, !primaries.areSRGB, header.colorType.hasColor {
            measuredSpace = RGBSpace(primaries, transfer: gamma.map { .power(1 / $0) } ?? .sRGB)
        } else if let gamma, !Self.sRGBGammas.contains(gamma) {
            loneGamma = gamma
        }
    }

    /// The four bytes are the primaries, the transfer function, a matrix that must be 0, and 1 for the full range.
    private static func space(fromCodePoints data: [UInt8]) -> RGBSpace? {
        guard data.count == 4, data[2] == 0,
            let primaries = RGBSpace.Primaries.byCode[data[0]],
            let transfer = TransferFunction(code: data[1])
        else { return nil }
        return RGBSpace(primaries, transfer: transfer, isFullRange: data[3] != 0)
    }

    private static func gamma(from data: [UInt8]) -> Double? {
        let numbers = numbers(in: data)
        return numbers.count == 1 && gammas.contains(numbers[0]) ? numbers[0] : nil
    }

    /// The pairs are white, red, green and blue.
    private static func primaries(from data: [UInt8]) -> RGBSpace.Primaries? {
        let numbers = numbers(in: data)
        guard numbers.count == 8, numbers.allSatisfy({ $0 <= 1 }) else { return nil }
        let pairs = stride(from: 0, to: numbers.count, by: 2).map { SIMD2(numbers[$0], numbers[$0 + 1]) }
        return RGBSpace.Primaries(red: pairs[1], green: pairs[2], blue: pairs[3], white: pairs[0])
    }

    private static func numbers(in data: [UInt8]) -> [Double] {
        let offsets = stride(from: 0, to: data.count, by: numberSize)
        return offsets.compactMap { data.number(at: $0, size: numberSize) }.map { Double($0) / fixedPointOne }
    }
}
