import CardPressPixels
import CardPressSupport

/// Converts from the colour space that a file names to sRGB.
package struct ColorProfile {
    /// How a file names its colour space.
    package enum Source {
        /// It is empty if the file has none.
        case icc([UInt8])
        case rgb(RGBSpace)

        fileprivate var digest: Digest {
            switch self {
            case .icc(let profile): Digest(profile)
            case .rgb(let space): space.digest
            }
        }
    }

    /// What the four bytes of a decoded pixel hold.
    package enum Layout: Int, Sendable {
        case rgba
        /// RGBA with the same value in all three colours.
        case grey
        case cmyk
        /// CMYK as Adobe's programs store it, with 255 for no ink.
        case invertedCMYK
    }

    /// Building a transform costs as much as decoding a small picture, and a deck's photos share a few.
    private static let transforms = Cache<ColorTransform?>(entries: 16)

    private let transform: ColorTransform

    /// Nil when there is nothing to do: no profile, sRGB itself, or one that is unreadable or not
    /// meant for this kind of picture, which browsers pass over too.
    package init?(_ source: Source, layout: Layout) {
        if case .icc([]) = source { return nil }
        let key = Digest(combining: source.digest, layout.rawValue)
        let transform = Self.transforms.value(for: key) { Self.neededTransform(from: source, layout: layout) }
        guard let transform else { return nil }
        self.transform = transform
    }

    /// Works on straight alpha, and leaves the fourth byte alone.
    package func convert(_ pixmap: Pixmap) {
        transform.convert(pixmap.pixels, count: pixmap.count)
    }

    private static func neededTransform(from source: Source, layout: Layout) -> ColorTransform? {
        guard let transform = ColorTransform(from: source, layout: layout) else { return nil }
        switch transform.input {
        case .rgba: return changesLittle(transform, in: greys() + colors()) ? nil : transform
        case .grey: return changesLittle(transform, in: greys()) ? nil : transform
        case .cmyk, .invertedCMYK: return transform
        }
    }

    /// Whether no channel moves by more than one. The many sRGB profiles differ by rounding, and their pictures
    /// must come through bit for bit.
    private static func changesLittle(_ transform: ColorTransform, in probes: [Pixel]) -> Bool {
        var results = probes
        transform.convert(&results, count: results.count)
        return largestChange(from: probes, to: results) <= 1
    }

    /// In any of the three colours of any pixel.
    package static func largestChange(from probes: [Pixel], to results: [Pixel]) -> Int {
        let channelShifts = [0, 8, 16]
        let changes = zip(probes, results).flatMap { probe, result in
            channelShifts.map { shift in
                let before = Int(UInt8(truncatingIfNeeded: probe >> shift))
                let after = Int(UInt8(truncatingIfNeeded: result >> shift))
                return abs(before - after)
            }
        }
        return changes.max() ?? 0
    }

    /// Every grey.
    package static func greys() -> [Pixel] {
        (0...255).map { Pixel(red: $0, green: $0, blue: $0, alpha: 0) }
    }

    /// A grid through the colour cube.
    private static func colors() -> [Pixel] {
        let levels: [Pixel] = [40, 80, 120, 160, 200, 240]
        var colors: [Pixel] = []
        for blue in levels {
            for green in levels {
                colors += levels.map { Pixel(red: $0, green: green, blue: blue, alpha: 0) }
            }
        }
        return colors
    }
}
