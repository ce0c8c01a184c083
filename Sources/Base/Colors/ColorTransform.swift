internal import CardPressCLCMS
import CardPressPixels
import CardPressSupport

/// A conversion by Little CMS between sRGB and a file's or a press's colour space. Threads can share it.
package final class ColorTransform: @unchecked Sendable {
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

    /// How it reads pixels. Grey pixels with a colour profile are read as RGBA.
    private let input: Layout
    private let handle: cmsHTRANSFORM

    package static var libraryVersion: String {
        // Release 2.14 is 2140.
        let number = cmsGetEncodedCMMversion()
        return "\(number / 1000).\(number % 1000 / 10)"
    }

    /// Nil when the profile cannot be read or does not suit the layout.
    package init?(from profile: Source, layout: Layout) {
        guard let source = Self.open(profile) else { return nil }
        defer { cmsCloseProfile(source) }
        guard let target = cmsCreate_sRGBProfile() else { return nil }
        defer { cmsCloseProfile(target) }

        let isGreyInColor = layout == .grey && cmsGetColorSpace(source) != cmsSigGrayData
        let input = isGreyInColor ? .rgba : layout

        // Without its one-pixel cache, a transform can be shared between threads.
        let handle = cmsCreateTransform(
            source, input.format, target, Layout.rgba.format,
            UInt32(INTENT_PERCEPTUAL), UInt32(cmsFLAGS_NOCACHE))
        guard let handle else { return nil }
        self.input = input
        self.handle = handle
    }

    /// From sRGB to the inks of a press. Nil when the profile has no table for that.
    package init?(toInksOf profile: [UInt8]) {
        guard let target = Self.open(.icc(profile)) else { return nil }
        defer { cmsCloseProfile(target) }
        guard let source = cmsCreate_sRGBProfile() else { return nil }
        defer { cmsCloseProfile(source) }

        // This intent leaves white without ink, and keeps the colours that the press can print.
        let handle = cmsCreateTransform(
            source, Layout.rgba.format, target, Layout.cmyk.format,
            UInt32(INTENT_RELATIVE_COLORIMETRIC), UInt32(cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION))
        guard let handle else { return nil }
        input = .rgba
        self.handle = handle
    }

    deinit {
        cmsDeleteTransform(handle)
    }

    /// What a profile says of itself. Nil when it cannot be read.
    package static func header(of profile: [UInt8]) -> (name: String, isCMYK: Bool, isForOutput: Bool)? {
        guard let handle = open(.icc(profile)) else { return nil }
        defer { cmsCloseProfile(handle) }

        var name = [CChar](
            repeating: 0, count: Int(cmsGetProfileInfoASCII(handle, cmsInfoDescription, "en", "US", nil, 0)))
        cmsGetProfileInfoASCII(handle, cmsInfoDescription, "en", "US", &name, cmsUInt32Number(name.count))
        return (
            name: String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self),
            isCMYK: cmsGetColorSpace(handle) == cmsSigCmykData,
            isForOutput: cmsGetDeviceClass(handle) == cmsSigOutputClass
        )
    }

    /// Converts in place. The fourth byte of each pixel is left alone, unless it is to hold black ink.
    package func convert(_ pixels: PixelPointer, count: Int) {
        cmsDoTransform(handle, pixels, pixels, cmsUInt32Number(count))
    }

    /// Works on straight alpha.
    package func convert(_ pixmap: Pixmap) {
        convert(pixmap.pixels, count: pixmap.count)
    }

    /// The same, but it remembers the colours that it has met. That is many times as fast for a design, which has few.
    package func convertRemembering(_ pixmap: Pixmap) {
        var convertedZero: Pixel = 0
        convert(&convertedZero, count: 1)
        var known = [(from: Pixel, to: Pixel)](repeating: (0, convertedZero), count: Int(UInt16.max) + 1)
        func slot(of pixel: Pixel) -> Int { pixel.hash(bits: UInt16.bitWidth) }

        var unknownColumns: [Int] = []
        for y in 0..<pixmap.height {
            let row = pixmap.row(y)
            unknownColumns.removeAll(keepingCapacity: true)
            for x in 0..<pixmap.width {
                let entry = known[slot(of: row[x])]
                if entry.from == row[x] { row[x] = entry.to } else { unknownColumns.append(x) }
            }

            // A call to Little CMS costs as much as several pixels, so a row's new colours go together.
            var colors = unknownColumns.map { row[$0] }
            convert(&colors, count: colors.count)
            for (x, color) in zip(unknownColumns, colors) {
                known[slot(of: row[x])] = (row[x], color)
                row[x] = color
            }
        }
    }

    /// The caller closes it.
    private static func open(_ profile: Source) -> cmsHPROFILE? {
        switch profile {
        case .icc(let bytes): cmsOpenProfileFromMem(bytes, cmsUInt32Number(bytes.count))
        case .rgb(let space): makeProfile(of: space)
        }
    }

    private static func makeProfile(of space: RGBSpace) -> cmsHPROFILE? {
        let levels = cmsUInt32Number(space.curve.count)
        guard let curve = cmsBuildTabulatedToneCurveFloat(nil, levels, space.curve) else { return nil }
        defer { cmsFreeToneCurve(curve) }

        let given = space.primaries
        var white = cmsCIExyY(given.white)
        var primaries = cmsCIExyYTRIPLE(Red: .init(given.red), Green: .init(given.green), Blue: .init(given.blue))
        return cmsCreateRGBProfile(&white, &primaries, [curve, curve, curve])
    }
}

/// Whether a picture needs converting at all.
extension ColorTransform {
    /// Building a transform costs as much as decoding a small picture, and a deck's photos share a few.
    private static let transforms = Cache<ColorTransform?>(entries: 16)

    /// Nil when there is nothing to do: no profile, sRGB itself, or one that is unreadable or not
    /// meant for this kind of picture, which browsers pass over too.
    package static func needed(from source: Source, layout: Layout) -> ColorTransform? {
        if case .icc([]) = source { return nil }
        return transforms.value(for: Digest(combining: source.digest, layout.rawValue)) {
            guard let transform = ColorTransform(from: source, layout: layout) else { return nil }
            switch transform.input {
            case .rgba: return transform.changesLittle(in: greys + colors) ? nil : transform
            case .grey: return transform.changesLittle(in: greys) ? nil : transform
            case .cmyk, .invertedCMYK: return transform
            }
        }
    }

    /// Whether no channel moves by more than one. The many sRGB profiles differ by rounding, and their pictures
    /// must come through bit for bit.
    private func changesLittle(in probes: [Pixel]) -> Bool {
        Self.largestChange(in: probes, through: [self]) <= 1
    }

    /// In any of the three colours of any probe, once it has been through each of the transforms in turn.
    package static func largestChange(in probes: [Pixel], through transforms: [ColorTransform]) -> Int {
        var results = probes
        for transform in transforms {
            transform.convert(&results, count: results.count)
        }
        func levels(_ pixels: [Pixel]) -> [Int] {
            pixels.flatMap { [Int($0.redChannel), Int($0.greenChannel), Int($0.blueChannel)] }
        }
        return zip(levels(probes), levels(results)).map { abs($0 - $1) }.max() ?? 0
    }

    package static var greys: [Pixel] { (0...255).map { Pixel(red: $0, green: $0, blue: $0, alpha: 0) } }

    /// A grid through the colour cube.
    private static var colors: [Pixel] {
        let levels: [Pixel] = [40, 80, 120, 160, 200, 240]
        return levels.flatMap { blue in
            levels.flatMap { green in levels.map { Pixel(red: $0, green: green, blue: blue, alpha: 0) } }
        }
    }
}

extension cmsCIExyY {
    fileprivate init(_ chromaticity: SIMD2<Double>) {
        self.init(x: chromaticity.x, y: chromaticity.y, Y: 1)
    }
}

extension ColorTransform.Layout {
    /// Little CMS's description of a pixel's bytes. Swift cannot import the macros of lcms2.h that make one, so the
    /// shifts are those of `COLORSPACE_SH`, `FLAVOR_SH`, `EXTRA_SH` and `CHANNELS_SH`.
    fileprivate var format: cmsUInt32Number {
        let (colorSpace, channels): (Int32, Int32) =
            switch self {
            case .rgba: (PT_RGB, 3)
            case .grey: (PT_GRAY, 1)
            case .cmyk, .invertedCMYK: (PT_CMYK, 4)
            }
        let flavor: Int32 = self == .invertedCMYK ? 1 : 0
        // The bytes that follow the channels are passed over.
        let extra = Int32(Pixmap.bytesPerPixel) - channels
        let bytesPerChannel: Int32 = 1
        return cmsUInt32Number(colorSpace << 16 | flavor << 13 | extra << 7 | channels << 3 | bytesPerChannel)
    }
}
