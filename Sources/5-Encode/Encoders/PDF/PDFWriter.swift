import CardPressColors
import CardPressPixels
import CardPressSupport

/// Writes a PDF as its pages are made. Lengths are in points, from the top-left corner of the page.
///
/// Sections are those of ISO 32000-1.
package struct PDFWriter {
    /// The edge over which the paper is turned, which print dialogs take as their default (12.2).
    package enum Duplex: String, Sendable {
        case longEdge = "DuplexFlipLongEdge"
        case shortEdge = "DuplexFlipShortEdge"
    }

    /// `/Duplex` came with version 1.7, and PDF/X-1a:2003 is built on 1.4.
    private static let version = "1.7"
    private static let exchangeVersion = "1.4"
    /// A comment whose bytes beyond ASCII tell other programs that the file is binary (7.5.2).
    private static let binaryMark = "%éé"
    /// The numbers of the two objects that are written last, since they depend on all pages.
    private static let catalog = 1
    private static let pageTree = 2
    /// The digits of an offset in the cross-reference table (7.5.4).
    private static let offsetDigits = 10

    private let file: any ByteSink
    /// Nil unless it is PDF/X.
    private let exchange: Exchange?
    /// Where each object starts, by its number less one. The first two are the catalogue and the page tree.
    private var offsets = [0, 0]
    /// The numbers of the pages' objects.
    private var pages: [Int] = []

    package var pageCount: Int { pages.count }

    package init(_ file: any ByteSink, exchange: Exchange? = nil) throws {
        self.file = file
        self.exchange = exchange
        try file.append("%PDF-\(exchange == nil ? Self.version : Self.exchangeVersion)\n\(Self.binaryMark)\n")
    }

    /// Stores a picture, and returns the number that pages know it by.
    package mutating func add(_ picture: PDFPicture) throws -> Int {
        try addStream(picture.pieces, entries: picture.entries)
    }

    package mutating func add(_ page: Page) throws {
        let content = try addStream([Array(page.content.utf8)], entries: [])
        let entries = [
            "/Type/Page",
            "/Parent \(Self.reference(to: Self.pageTree))",
            page.boxes,
            "/Resources<</XObject<<\(page.pictureResources)>>>>",
            "/Contents \(Self.reference(to: content))",
        ]
        let object = newObject()
        try writeDictionary(entries, as: object)
        pages.append(object)
    }

    /// Completes the file, which appears only then.
    package mutating func finish(duplex: Duplex?) throws {
        try writeCatalog(duplex: duplex)
        try writePageTree()
        var trailer = "/Root \(Self.reference(to: Self.catalog))"
        if let exchange {
            let information = newObject()
            try writeDictionary(exchange.information, as: information)
            trailer += "/Info \(Self.reference(to: information))\(exchange.identifier(fileSize: file.count))"
        }
        try writeCrossReferences(trailer: trailer)
        try file.commit()
    }

    /// How one object points to another (7.3.10).
    static func reference(to object: Int) -> String {
        "\(object) 0 R"
    }

    private mutating func writeCatalog(duplex: Duplex?) throws {
        var entries = ["/Type/Catalog", "/Pages \(Self.reference(to: Self.pageTree))"]
        if let exchange {
            let profile = try addStream([exchange.press.bytes], entries: ["/N 4"])
            entries.append(exchange.outputIntents(profile: profile))
        } else {
            let turning = duplex.map { "/Duplex/\($0.rawValue)" } ?? ""
            entries.append("/ViewerPreferences<</PrintScaling/None\(turning)>>")
        }
        try writeDictionary(entries, as: Self.catalog)
    }

    private mutating func writePageTree() throws {
        let kids = pages.map(Self.reference).joined(separator: " ")
        try writeDictionary(["/Type/Pages", "/Count \(pages.count)", "/Kids[\(kids)]"], as: Self.pageTree)
    }

    /// Writes the table of the objects' offsets (7.5.4), and the trailer that points to it (7.5.5).
    private func writeCrossReferences(trailer: String) throws {
        // The table starts with an entry for object 0, which is always free.
        let entryCount = offsets.count + 1
        var text = "xref\n0 \(entryCount)\n0000000000 65535 f \n"
        for offset in offsets {
            text += "\(String(offset).padded(to: Self.offsetDigits)) 00000 n \n"
        }

        text += "trailer\n<</Size \(entryCount)\(trailer)>>\n"
        text += "startxref\n\(file.count)\n%%EOF\n"
        try file.append(text)
    }

    /// Returns the next free number.
    private mutating func newObject() -> Int {
        offsets.append(0)
        return offsets.count
    }

    /// Writes a new object that holds `pieces`, and returns its number.
    private mutating func addStream(_ pieces: [[UInt8]], entries: [String]) throws -> Int {
        let object = newObject()
        let length = pieces.reduce(0) { $0 + $1.count }
        try begin(object, entries: entries + ["/Length \(length)"], followedBy: "stream\n")
        try file.append(pieces)
        try file.append("\nendstream\nendobj\n")
        return object
    }

    private mutating func writeDictionary(_ entries: [String], as object: Int) throws {
        try begin(object, entries: entries, followedBy: "endobj\n")
    }

    /// Notes where an object starts, and writes its number and dictionary.
    private mutating func begin(_ object: Int, entries: [String], followedBy keyword: String) throws {
        offsets[object - 1] = file.count
        try file.append("\(object) 0 obj\n<<\(entries.joined())>>\n\(keyword)")
    }
}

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
