import CardPressGeometry
import CardPressSupport

extension PDFWriter {
    /// A stored card on a page.
    package struct PlacedCard {
        /// The number that the writer gave the card.
        let object: Int
        /// From the card's points to the page's.
        let map: Affine
        /// Nothing outside it shows.
        let clip: Rect?

        package init(object: Int, map: Affine, clip: Rect? = nil) {
            self.object = object
            self.map = map
            self.clip = clip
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

    /// What one page shows. Lines are drawn over cards.
    package struct Page {
        package let size: Point
        /// For a print shop: where the page is cut. The rest of it is bleed.
        package var trim: Rect?
        package var cards: [PlacedCard] = []
        package var hairlines: [Hairline] = []
        /// Each is a hairline between two white ones, so that it shows on a dark card too.
        package var cutLines: [Path] = []

        package init(size: Point) {
            self.size = size
        }
    }
}

/// A page in PDF's own terms, in which y runs upwards.
extension PDFWriter.Page {
    /// `d` sets the lengths of dashes and gaps, `G` the grey of lines, from 0 for black, and `w` their width.
    private static let dashStyle = "[2 1.5] 0 d"
    private static let casingStyle = "1 G 0.75 w"

    var content: ContentStream {
        var content = ContentStream()
        content.transform(by: Affine(scale: [1, -1], translation: [0, size.y]))
        for card in cards {
            content.isolating { content in
                if let clip = card.clip {
                    content.add(clip)
                    content.add("W n")
                }
                content.transform(by: card.map)
                content.paint(object: card.object)
            }
        }

        content.add(PDFWriter.Hairline.width, then: "w")
        for line in hairlines {
            content.isolating { content in
                if line.isDashed { content.add(Self.dashStyle) }
                content.add(line.start, then: "m")
                content.add(line.end, then: "l S")
            }
        }
        if !cutLines.isEmpty {
            content.isolating { content in
                content.add(Self.casingStyle)
                strokeCutLines(in: &content)
            }
            strokeCutLines(in: &content)
        }
        return content
    }

    /// The page's entries for its boundaries (ISO 32000-1, 14.11.2).
    var boxes: String {
        let whole = Rect(high: size).pdfArray
        guard let trim else { return "/MediaBox\(whole)" }
        let upwards = trim.mapped(by: Affine(scale: [1, -1], translation: [0, size.y]))
        return "/MediaBox\(whole)/BleedBox\(whole)/TrimBox\(upwards.pdfArray)"
    }

    private func strokeCutLines(in content: inout ContentStream) {
        for line in cutLines where !line.steps.isEmpty {
            content.add(line)
            content.add("S")
        }
    }
}
