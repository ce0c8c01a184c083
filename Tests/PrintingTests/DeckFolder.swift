import CardPressBatch
import CardPressGeometry
import CardPressModel
import CardPressPrinting
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// A deck in `deck.json`, and the sheets that are made of it.
final class DeckFolder {
    let folder: TemporaryFolder
    var rendering = RenderOptions()
    var usesSystemFonts = false
    var selection = Deck.Options()
    /// Those of the cards of the last sheet.
    private(set) var summaries: [CardResult<Void>] = []

    /// Card n has a front of red 15n and a back of blue 15n, each with a green band along its top edge.
    /// At 40 dpi a poker card is 100 × 140 pixels. `keys` are more keys, each followed by a comma.
    init(numbered count: Int, size: String = #""poker""#, keys: String = "") throws {
        let band = #"{"color": "lime", "transform": {"position": [0, 0], "size": ["100%", "10%"]}}"#
        let template = """
            {
              "data": "levels.csv", "size": \(size), "dpi": 40, \(keys)
              "backgroundColor": "rgb({{level}}, 0, 0)", "elements": [\(band)],
              "back": {"backgroundColor": "rgb(0, 0, {{level}})", "elements": [\(band)]}
            }
            """
        let levels = (1...count).map { "\(RGBA.front($0).x)\n" }
        folder = try TemporaryFolder(["deck.json": template, "levels.csv": "level\n" + levels.joined()])
    }

    /// Each of `cards` is the keys of one card, which is at 40 dpi and has no elements.
    init(cards: [String]) throws {
        let objects = cards.map { #"{"dpi": 40, "elements": [], \#($0)}"# }
        folder = try TemporaryFolder(["deck.json": "[\(objects.joined(separator: ","))]"])
    }

    /// Each of `cards` is the elements of a white card of 2 × 1 inches, at 300 dpi.
    init(elements cards: String...) throws {
        let objects = cards.map { #"{"size": [600, 300], "backgroundColor": "white", "elements": [\#($0)]}"# }
        folder = try TemporaryFolder(["deck.json": "[\(objects.joined(separator: ","))]"])
    }

    /// Makes a PDF with a page for each card, which qpdf and Ghostscript must find sound. It gives what a line of shell
    /// prints after that, with one space between words.
    func inspect(with line: String, options: PrintOptions = PrintOptions(paper: .card)) throws -> String {
        try makePDF(options)
        try #require(messages.isEmpty, "\(messages)")
        let run = try folder.run("qpdf --check deck.pdf >/dev/null && gs -q -sDEVICE=nullpage -o - deck.pdf && \(line)")
        try #require(run.status == 0 && run.errors.isEmpty, "\(run.errors)")
        return run.output.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    /// The first page of the last PDF at 300 pixels an inch.
    func firstPage() throws -> Bitmap {
        try folder.run("pdftoppm -r 300 -png -singlefile deck.pdf first")
        return try folder.bitmap("first.png")
    }

    /// What the cards of the last sheet were told, each with its hint.
    var messages: [String] { summaries.flatMap(\.diagnostics).map(\.description) }

    /// Writes `deck.pdf`, with all the sides that are selected.
    @discardableResult
    func makePDF(_ given: PrintOptions) throws -> [String] {
        var options = given
        options.mixesBacksIn = true
        return try make(.pdf(options), at: "deck.pdf")
    }

    @discardableResult
    func makeContactSheet(named name: String = "all.png") throws -> [String] {
        try make(.contact, at: name)
    }

    /// Writes into the folder `tts`.
    @discardableResult
    func makeTabletopDeck(named name: String = "t", baseURL: String? = "https://example.com/d") throws -> [String] {
        try make(.tabletop(name: name, baseURL: baseURL), at: "tts")
    }

    /// The pages of a PDF that qpdf finds sound, at 100 pixels an inch.
    func pages(_ options: PrintOptions) throws -> [Bitmap] {
        try makePDF(options)
        let run = try folder.run("mkdir pages && qpdf --check deck.pdf && pdftoppm -r 100 -png deck.pdf pages/p")
        try #require(run.status == 0, "\(run.errors)")
        return try folder.list("pages").map { try folder.bitmap("pages/" + $0) }
    }

    /// What pdfinfo says of `deck.pdf` and of its first page, with one space between words.
    func pdfInfo() throws -> String {
        try folder.run("pdfinfo -box deck.pdf | tr -s ' '").output
    }

    func make(_ kind: SheetKind, at name: String, eachCard: () throws -> Void = {}) throws -> [String] {
        var deck = try Deck(paths: [folder["deck.json"]])
        deck.options = selection
        summaries = []
        let engine = try usesSystemFonts ? RenderEngine() : makeEngine()
        return try DeckJob.sheet(kind, to: folder[name]).run(deck, engine: engine, options: rendering) { event in
            guard case .card(let card) = event else { return }
            summaries.append(card)
            try eachCard()
        }
    }
}

extension RGBA {
    /// The colours of a numbered card.
    static func front(_ number: Int) -> RGBA { [UInt8(15 * number % 256), 0, 0, 255] }
    static func back(_ number: Int) -> RGBA { [0, 0, UInt8(15 * number % 256), 255] }
}

/// In points.
extension Point {
    static let letter = Point(612, 792)
    static let poker = Point(180, 252)
}

extension PrintOptions {
    init(paper: Paper, cardSize: CardSize) {
        self.init(paper: paper)
        self.cardSize = cardSize
    }
}
