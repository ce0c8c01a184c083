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
        try write(picture.entries, stream: picture.pieces)
    }

    package mutating func add(_ page: Page) throws {
        let content = try write([], stream: [Array(page.content.utf8)])
        let entries = [
            "/Type/Page",
            "/Parent \(Self.reference(to: Self.pageTree))",
            page.boxes,
            "/Resources<</XObject<<\(page.pictureResources)>>>>",
            "/Contents \(Self.reference(to: content))",
        ]
        pages.append(try write(entries))
    }

    /// Completes the file, which appears only then.
    package mutating func finish(duplex: Duplex?) throws {
        try writeCatalog(duplex: duplex)
        let kids = pages.map(Self.reference).joined(separator: " ")
        try write(["/Type/Pages", "/Count \(pages.count)", "/Kids[\(kids)]"], as: Self.pageTree)

        var trailer = "/Root \(Self.reference(to: Self.catalog))"
        if let exchange {
            let information = try write(exchange.information)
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
            let profile = try write(["/N 4"], stream: [exchange.press.bytes])
            entries.append(exchange.outputIntents(profile: profile))
        } else {
            let turning = duplex.map { "/Duplex/\($0.rawValue)" } ?? ""
            entries.append("/ViewerPreferences<</PrintScaling/None\(turning)>>")
        }
        try write(entries, as: Self.catalog)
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

    /// Writes an object, which is a dictionary and perhaps a stream, and returns its number. That is the next free one
    /// unless one is `reserved`.
    @discardableResult
    private mutating func write(_ entries: [String], stream: [[UInt8]]? = nil, as reserved: Int? = nil) throws -> Int {
        if reserved == nil { offsets.append(0) }
        let object = reserved ?? offsets.count
        offsets[object - 1] = file.count

        try file.append("\(object) 0 obj\n<<\(entries.joined())")
        if let stream {
            try file.append("/Length \(stream.reduce(0) { $0 + $1.count })>>\nstream\n")
            try file.append(stream)
        }
        try file.append(stream == nil ? ">>\nendobj\n" : "\nendstream\nendobj\n")
        return object
    }
}

/// An opaque picture, compressed as a PDF holds it.
package struct PDFPicture: Sendable {
    /// Says that each row starts with the number of its PNG filter (ISO 32000-1, 7.4.4.4).
    private static let pngPredictor = 15

    let pieces: [[UInt8]]
    /// Those of its dictionary (8.9.5).
    let entries: [String]

    /// The picture is opaque, so four channels are inks.
    package init(_ png: PNG) {
        let rows = "/Predictor \(Self.pngPredictor)/Colors \(png.hasAlpha ? 4 : 3)/Columns \(png.width)"
        let filter = "/FlateDecode/DecodeParms<<\(rows)>>"
        self.init(png.zlibStream, filter: filter, width: png.width, height: png.height, isCMYK: png.hasAlpha)
    }

    /// With a `quality` it is a JPEG, and with a `press` it is in that one's inks, which overwrite the pixmap.
    package init(consuming pixmap: Pixmap, quality: Int?, press: PressProfile?, dpi: Double) throws {
        press?.transform.convert(pixmap)
        let isCMYK = press != nil
        if let quality {
            let jpeg = try JPEG.encode(pixmap, isCMYK: isCMYK, quality: quality, dpi: dpi)
            self.init([jpeg], filter: "/DCTDecode", width: pixmap.width, height: pixmap.height, isCMYK: isCMYK)
        } else {
            self.init(try PNG(samples: pixmap, areFour: isCMYK, level: .quick))
        }
    }

    private init(_ pieces: [[UInt8]], filter: String, width: Int, height: Int, isCMYK: Bool) {
        self.pieces = pieces
        entries = [
            "/Type/XObject/Subtype/Image",
            "/Width \(width)/Height \(height)",
            "/ColorSpace/\(isCMYK ? "DeviceCMYK" : "DeviceRGB")/BitsPerComponent 8",
            "/Filter\(filter)",
        ]
    }

    package var byteCount: Int { pieces.reduce(0) { $0 + $1.count } }
}
