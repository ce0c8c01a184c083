internal import CLCMS
import Pixels
import Support

/// Converts from an embedded ICC profile to sRGB, through Little CMS.
final class ColorProfile {
    enum Layout: Int { case rgba, grey, cmyk, invertedCMYK }

    /// Building a transform costs as much as decoding a small picture, and a deck's photos share a few.
    private static let known = Cache<Converter?>(entries: 16)
    static var version: String { "\(cmsGetEncodedCMMversion() / 1000).\(cmsGetEncodedCMMversion() % 1000 / 10)" }

    private let converter: Converter

    /// Nil when there is nothing to do: no profile, sRGB itself, or one that is unreadable or not
    /// meant for this kind of picture, which browsers pass over too.
    init?(_ profile: [UInt8], layout: Layout = .rgba) {
        guard !profile.isEmpty else { return nil }
        let key = Digest {
            $0.add(Digest(profile))
            $0.add(layout.rawValue)
        }
        guard let converter = Self.known.value(for: key, make: { Converter(profile, layout: layout) }) else {
            return nil
        }
        self.converter = converter
    }

    /// Works on straight alpha, and leaves the fourth byte alone.
    func convert(_ pixmap: Pixmap) { converter.convert(pixmap.pixels, count: pixmap.count) }
}

private final class Converter {
    private let transform: cmsHTRANSFORM

    init?(_ bytes: [UInt8], layout: ColorProfile.Layout) {
        guard let source = cmsOpenProfileFromMem(bytes, cmsUInt32Number(bytes.count)) else { return nil }
        defer { cmsCloseProfile(source) }
        guard let target = cmsCreate_sRGBProfile() else { return nil }
        defer { cmsCloseProfile(target) }
        // Swift cannot import the TYPE_ macros: colour space << 16 | inverted << 13 | extra << 7 | channels << 3 | bytes.
        let (rgba, grey, cmyk): (UInt32, UInt32, UInt32) = (0x4_0099, 0x3_0189, 0x6_0021)
        let format =
            switch layout {
            case .rgba: rgba
            case .grey: cmsGetColorSpace(source) == cmsSigGrayData ? grey : rgba
            case .cmyk: cmyk
            case .invertedCMYK: cmyk | 1 << 13
            }
        // Without its one-pixel cache, a transform can be shared between threads.
        guard
            let made = cmsCreateTransform(
                source, format, target, rgba, UInt32(INTENT_PERCEPTUAL), UInt32(cmsFLAGS_NOCACHE))
        else { return nil }
        transform = made
        if layout == .rgba || layout == .grey, changesNothing(isGrey: format == grey) { return nil }
    }

    deinit { cmsDeleteTransform(transform) }

    func convert(_ pixels: PixelPointer, count: Int) {
        cmsDoTransform(transform, pixels, pixels, cmsUInt32Number(count))
    }

    /// The many sRGB profiles differ by rounding; their pictures must come through bit for bit.
    private func changesNothing(isGrey: Bool) -> Bool {
        let greys = (0..<Pixel(256)).map { $0 * 0x010101 }
        let colours = (0..<Pixel(216)).map { (index: Pixel) -> Pixel in
            (index % 6 + (index / 6 % 6) << 8 + (index / 36) << 16) * 40 + 0x282828
        }
        let probes = isGrey ? greys : greys + colours
        var results = probes
        convert(&results, count: probes.count)
        return zip(probes, results).allSatisfy { a, b in
            [0, 8, 16].allSatisfy { abs(Int(a >> $0 & 255) - Int(b >> $0 & 255)) <= 1 }
        }
    }
}
