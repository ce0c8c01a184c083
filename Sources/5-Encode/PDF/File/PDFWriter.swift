import CardPressGeometry
import CardPressSupport

/// Writes a PDF as its pages are made. Lengths are in points, from the top-left corner of the page.
///
/// Sections in this folder are those of ISO 32000-1.
package final class PDFWriter {
    /// The edge over which the paper is turned, which print dialogs take as their default (12.2).
    package enum Duplex: String, Sendable {
        case longEdge = "DuplexFlipLongEdge"
        case shortEdge = "DuplexFlipShortEdge"
    }

    /// `/Duplex` came with version 1.7, and PDF/X-1a:2003 is built on 1.4.
    private static let version = "1.7"
    private static let exchangeVersion = "1.4"

    private let file: ObjectFile
    private let forms: FormWriter
    /// Nil unless it is PDF/X.
    private let exchange: Exchange?
    /// It is written last, since it lists all pages.
    private let pageTree: Int
    /// The numbers of the pages' objects.
    private var pages: [Int] = []

    package var pageCount: Int { pages.count }

    package init(_ sink: any ByteSink, exchange: Exchange? = nil) throws {
        file = try ObjectFile(sink, version: exchange == nil ? Self.version : Self.exchangeVersion)
        forms = FormWriter(file: file)
        pageTree = file.reserve()
        self.exchange = exchange
    }

    /// Stores a card, unless an equal one is there, and returns the number that pages know it by.
    /// `map` leads from its pixels to its points.
    package func add(_ card: PDFCard, scaledBy map: Affine) throws -> Int {
        try forms.form(of: card, scaledBy: map)
    }

    package func add(_ page: Page) throws {
        let content = page.content
        // Pages name their cards by place, so those with one layout have the same content.
        let stream = try file.share("", content: content.bytes)
        let entries =
            "/Type/Page/Parent \(pageTree.reference)\(page.boxes)\(content.resources)/Contents \(stream.reference)"
        pages.append(try file.write(entries))
    }

    /// Completes the file, which appears only then.
    package func finish(duplex: Duplex?) throws {
        try forms.fonts.finish()
        let kids = pages.map(\.reference).joined(separator: " ")
        try file.write("/Type/Pages/Count \(pages.count)/Kids[\(kids)]", as: pageTree)

        var trailer = "/Root \(try writeCatalog(duplex: duplex).reference)"
        if let exchange {
            let information = try file.write(exchange.information.joined())
            trailer += "/Info \(information.reference)\(exchange.identifier(fileSize: file.byteCount))"
        }
        try file.finish(trailer: trailer)
    }

    private func writeCatalog(duplex: Duplex?) throws -> Int {
        var entries = "/Type/Catalog/Pages \(pageTree.reference)"
        if let exchange {
            entries += exchange.outputIntents(profile: try file.share("/N 4", content: exchange.press.bytes))
        } else {
            let turning = duplex.map { "/Duplex/\($0.rawValue)" } ?? ""
            entries += "/ViewerPreferences<</PrintScaling/None\(turning)>>"
        }
        return try file.write(entries)
    }
}
