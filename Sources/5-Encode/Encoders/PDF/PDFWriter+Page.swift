import CardPressGeometry
import CardPressSupport

extension PDFWriter {
    /// A stored picture on a page.
    package struct PlacedPicture {
        /// The number that the writer gave the picture.
        let object: Int
        let place: Rect
        /// Nothing outside it shows.
        let clip: Rect?
        let isUpsideDown: Bool

        package init(object: Int, place: Rect, clip: Rect? = nil, isUpsideDown: Bool = false) {
            self.object = object
            self.place = place
            self.clip = clip
            self.isUpsideDown = isUpsideDown
        }
    }

    /// A thin black line, such as a crop mark.
    package struct Hairline {
        /// In points.
        fileprivate static let width = 0.25

        package let start: Point
        package let end: Point
        let isDashed: Bool

        package init(from start: Point, to end: Point, isDashed: Bool = false) {
            self.start = start
            self.end = end
            self.isDashed = isDashed
        }
    }

    /// What one page shows. Lines are drawn over pictures.
    package struct Page {
        package let size: Point
        /// For a print shop: where the page is cut. The rest of it is bleed.
        package var trim: Rect?
        package var pictures: [PlacedPicture] = []
        package var hairlines: [Hairline] = []
        /// Each is a hairline between two white ones, so that it shows on a dark card too.
        package var cutLines: [Path] = []

        package init(size: Point) {
            self.size = size
        }
    }
}

/// A page in PDF's own terms, in which an operator follows its operands and y runs upwards.
extension PDFWriter.Page {
    private static let decimalPlaces = 4
    /// `d` sets the lengths of dashes and gaps, and `G` the grey of lines, from 0 for black.
    private static let dashStyle = "[2 1.5] 0 d"
    private static let casingStyle = "1 G 0.75 w"

    /// The operators that draw the page: `w` sets the lines' width, `m` moves, `l` adds a line and `S` strokes it.
    var content: String {
        var content = "\(numbers(PDFWriter.Hairline.width)) w\n"
        for picture in pictures {
            content += operators(for: picture)
        }
        for line in hairlines {
            let stroke = "\(position(line.start)) m \(position(line.end)) l S"
            content += line.isDashed ? "q \(Self.dashStyle) \(stroke) Q\n" : "\(stroke)\n"
        }
        if !cutLines.isEmpty {
            let strokes = cutLines.map(operators).joined()
            content += "q \(Self.casingStyle)\n\(strokes)Q\n\(strokes)"
        }
        return content
    }

    /// The page's entries for its boundaries (ISO 32000-1, 14.11.2).
    var boxes: String {
        let whole = box(Rect(high: size))
        guard let trim else { return "/MediaBox\(whole)" }
        return "/MediaBox\(whole)/BleedBox\(whole)/TrimBox\(box(trim))"
    }

    /// The entries that tie the names in `content` to the pictures' objects.
    var pictureResources: String {
        let objects = Set(pictures.map(\.object)).sorted()
        return objects.map { "\(name(ofPicture: $0)) \(PDFWriter.reference(to: $0))" }.joined()
    }

    /// Between `q` and `Q`, which save and restore the state, `cm` maps the unit square and `Do` paints into it.
    private func operators(for picture: PDFWriter.PlacedPicture) -> String {
        let place = picture.place
        let scale = picture.isUpsideDown ? -place.size : place.size
        let origin = picture.isUpsideDown ? place.topRight : place.bottomLeft
        let matrix = "\(numbers(scale.x, 0, 0, scale.y)) \(position(origin))"
        return "q \(clipping(to: picture.clip))\(matrix) cm \(name(ofPicture: picture.object)) Do Q\n"
    }

    /// `c` adds a curve, and `h` closes a contour.
    private func operators(for path: Path) -> String {
        let steps = path.steps.enumerated().map { index, step in
            switch step {
            case .move(let point): (index > 0 ? "h " : "") + "\(position(point)) m"
            case .line(let point): "\(position(point)) l"
            case .curve(let first, let second, let end): "\(position(first)) \(position(second)) \(position(end)) c"
            }
        }
        return steps.isEmpty ? "" : steps.joined(separator: " ") + " h S\n"
    }

    /// `re` makes a rectangle, `W` clips to it, and `n` leaves it unpainted.
    private func clipping(to clip: Rect?) -> String {
        guard let clip else { return "" }
        return "\(position(clip.bottomLeft)) \(numbers(clip.size.x, clip.size.y)) re W n "
    }

    private func name(ofPicture object: Int) -> String {
        "/I\(object)"
    }

    private func box(_ rect: Rect) -> String {
        "[\(position(rect.bottomLeft)) \(position(rect.topRight))]"
    }

    private func position(_ point: Point) -> String {
        numbers(point.x, size.y - point.y)
    }

    private func numbers(_ values: Double...) -> String {
        values.map { $0.short(Self.decimalPlaces) }.joined(separator: " ")
    }
}
