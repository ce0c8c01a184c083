import CardPressColors
import CardPressPixels
import CardPressSupport

/// An opaque picture, compressed as a PDF holds it.
package struct PDFPicture: Sendable {
    private enum ColorSpace: String {
        case rgb = "DeviceRGB"
        case cmyk = "DeviceCMYK"

        var channelCount: Int { self == .rgb ? 3 : 4 }
    }

    private enum Coding {
        /// Rows as a PNG file has them.
        case flate
        case jpeg
    }

    /// Says that each row starts with the number of its PNG filter (ISO 32000-1, 7.4.4.4).
    private static let pngPredictor = 15

    private let width: Int
    private let height: Int
    private let colorSpace: ColorSpace
    private let coding: Coding
    let pieces: [[UInt8]]

    package init(_ png: PNG) {
        width = png.width
        height = png.height
        colorSpace = .rgb
        coding = .flate
        pieces = png.zlibStream
    }

    /// With a `quality` it is a JPEG, and with a `press` it is in that one's inks, which overwrite the pixmap.
    package init(consuming pixmap: Pixmap, quality: Int?, press: PressProfile?, dpi: Double) throws {
        press?.transform.convert(pixmap.pixels, count: pixmap.count)
        width = pixmap.width
        height = pixmap.height
        colorSpace = press == nil ? .rgb : .cmyk

        if let quality {
            coding = .jpeg
            pieces = [try JPEG.encode(pixmap, isCMYK: press != nil, quality: quality, dpi: dpi)]
        } else {
            coding = .flate
            pieces = try PNG(samples: pixmap, areFour: press != nil).zlibStream
        }
    }

    package var byteCount: Int { pieces.reduce(0) { $0 + $1.count } }

    /// Those of its dictionary (8.9.5).
    var entries: [String] {
        let filter =
            switch coding {
            case .jpeg: "/Filter/DCTDecode"
            case .flate:
                "/Filter/FlateDecode/DecodeParms<</Predictor \(Self.pngPredictor)/Colors \(colorSpace.channelCount)/Columns \(width)>>"
            }
        return [
            "/Type/XObject/Subtype/Image",
            "/Width \(width)/Height \(height)",
            "/ColorSpace/\(colorSpace.rawValue)/BitsPerComponent 8",
            filter,
        ]
    }
}
