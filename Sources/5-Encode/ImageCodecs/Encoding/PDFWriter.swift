import Geometry
import Support

/// Writes a PDF as its pages are made. Lengths are in points, from the top-left corner of the page.
package struct PDFWriter {
    package struct Page {
        package let size: Point
        /// For a print shop: where the page is cut. The rest of it is bleed.
        package var trim: Rect?
        package var pictures: [(object: Int, place: Rect, clip: Rect?, isUpsideDown: Bool)] = []
        package var hairlines: [(from: Point, to: Point)] = []

        package init(size: Point) { self.size = size }
    }

    private let file: OutputFile
    /// By object number, less one. The first two are the catalogue and the page tree.
    private var offsets = [0, 0]
    private var pages: [Int] = []

    package var pageCount: Int { pages.count }

    package init(_ file: OutputFile) throws {
        self.file = file
        try file.append("%PDF-1.6\n%éé\n")
    }

    /// Stores an opaque picture, losslessly, and returns the number that pages know it by.
    package mutating func add(_ picture: PNG) throws -> Int {
        try object(
            "/Type/XObject/Subtype/Image/Width \(picture.width)/Height \(picture.height)/ColorSpace/DeviceRGB/BitsPerComponent 8"
                + "/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns \(picture.width)>>",
            stream: picture.zlibStream)
    }

    package mutating func add(_ page: Page) throws {
        let numbers = { (values: [Double]) in values.map { $0.short(4) }.joined(separator: " ") }
        let at = { (point: Point) in numbers([point.x, page.size.y - point.y]) }
        let box = { (rect: Rect) in "[\(at([rect.low.x, rect.high.y])) \(at([rect.high.x, rect.low.y]))]" }
        var content = "0.25 w\n"
        for (object, place, clip, isUpsideDown) in page.pictures {
            let clipping = clip.map { "\(at($0.corners[3])) \(numbers([$0.size.x, $0.size.y])) re W n " } ?? ""
            let (size, corner) = isUpsideDown ? (-place.size, place.corners[1]) : (place.size, place.corners[3])
            content += "q \(clipping)\(numbers([size.x, 0, 0, size.y])) \(at(corner)) cm /I\(object) Do Q\n"
        }
        for line in page.hairlines { content += "\(at(line.from)) m \(at(line.to)) l S\n" }
        let (contents, whole) = (try object("", stream: [Array(content.utf8)]), box(Rect(high: page.size)))
        let pictures = Set(page.pictures.map(\.object)).sorted().map { "/I\($0) \($0) 0 R" }.joined()
        let boxes = "/MediaBox\(whole)" + (page.trim.map { "/BleedBox\(whole)/TrimBox\(box($0))" } ?? "")
        pages.append(
            try object("/Type/Page/Parent 2 0 R\(boxes)/Resources<</XObject<<\(pictures)>>>>/Contents \(contents) 0 R"))
    }

    /// `duplex` is PDF's name for the way of turning the paper, which print dialogs take as their default.
    package mutating func finish(duplex: String?) throws {
        let preferences = "/PrintScaling/None" + (duplex.map { "/Duplex/\($0)" } ?? "")
        try object("/Type/Catalog/Pages 2 0 R/ViewerPreferences<<\(preferences)>>", number: 1)
        try object(
            "/Type/Pages/Count \(pages.count)/Kids[\(pages.map { "\($0) 0 R" }.joined(separator: " "))]", number: 2)
        let (start, table) = (file.count, offsets.map { String($0).padded(to: 10) + " 00000 n \n" }.joined())
        try file.append(
            "xref\n0 \(offsets.count + 1)\n0000000000 65535 f \n\(table)"
                + "trailer\n<</Size \(offsets.count + 1)/Root 1 0 R>>\nstartxref\n\(start)\n%%EOF\n")
        try file.commit()
    }

    @discardableResult
    private mutating func object(_ entries: String, stream: [[UInt8]]? = nil, number: Int? = nil) throws -> Int {
        if let number { offsets[number - 1] = file.count } else { offsets.append(file.count) }
        let number = number ?? offsets.count
        try file.append("\(number) 0 obj\n<<\(entries)")
        if let stream {
            try file.append("/Length \(stream.reduce(0) { $0 + $1.count })>>\nstream\n")
            try file.append(stream)
        }
        try file.append(stream == nil ? ">>\nendobj\n" : "\nendstream\nendobj\n")
        return number
    }
}
