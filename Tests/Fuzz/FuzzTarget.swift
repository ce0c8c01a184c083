import CardPressDecoders
import CardPressEncoders
import CardPressFormats
import CardPressGeometry
import CardPressGoldens
import CardPressModel
import CardPressPDF
import CardPressRendering
import CardPressResolve
import CardPressSVG
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// The ways in for input. `run` has the seeds of each.
enum FuzzTarget: String, CaseIterable {
    case json, table, data, template, markup, exif, values, path, svg, description, render

    // Larger inputs would only slow the search.
    private static let mostCards = 3
    private static let mostImagePixels = 1 << 16
    private static let pictureWidth = 96
    private static let mostPictureHeight = 600

    func run(_ bytes: [UInt8]) throws {
        let text = String(decoding: bytes, as: UTF8.self)
        switch self {
        case .json: Self.readAndSave(bytes)
        case .table: Self.readTables(bytes, numberFormat: text)
        case .data: Self.readData(bytes)
        case .template: Self.fillTemplate(text)
        case .markup: try Self.readMarkup(text)
        case .exif: try Self.decodeImage(bytes)
        case .values: Self.parseValues(text)
        case .path: try Self.drawPath(text)
        case .svg: _ = try SVGDocument(bytes).notes(of: SVGDocument.Selection())
        case .description: Self.readDescriptions(bytes)
        case .render: try Self.render(bytes)
        }
    }

    private static func readAndSave(_ bytes: [UInt8]) {
        // A zero byte is refused only near the start of a file, and an edit may move it there.
        if !bytes.contains(0), var card = try? Card(json: String(decoding: bytes, as: UTF8.self)) {
            card.elements.reverse()
            precondition((try? Card(json: card.jsonText)) == card, "an edited card does not read back")
            _ = CardResolver(files: FileSource(root: ".")).resolve(card).files
        }

        for card in soundCards(in: bytes, named: "fuzz.json") {
            precondition((try? Card(json: card.jsonText)) != nil, "a filled card does not open")
        }
    }

    private static func readTables(_ bytes: [UInt8], numberFormat: String) {
        _ = soundCards(in: bytes, named: "fuzz.csv")
        _ = soundCards(in: bytes, named: "fuzz.txt")

        // From 0 to 131,072, with a fraction, so that it serves as a date too.
        let number = Double(Digest(bytes).low >> 11) / 0x1p36
        let format = NumberFormat(numberFormat)
        for value in [number, -number, 0, number * 1e300, number * 1e-300] {
            _ = format.show(value, startsIn1904: false)
        }
        _ = format.show("text")
        _ = try? format.show(value: "2025-03-31 12:30")
        _ = try? NumberFormat("d mmm yyyy").show(value: numberFormat)
    }

    /// As YAML, and as a sheet of LibreOffice's.
    private static func readData(_ bytes: [UInt8]) {
        _ = soundCards(in: bytes, named: "fuzz.yaml")
        let (start, end) = ("<office:document><table:table>".utf8, "</table:table></office:document>".utf8)
        _ = soundCards(in: [Array(start), bytes, Array(end)].flatMap(\.self), named: "fuzz.fods")
    }

    /// Its first line is also a phrase, and its last the markup for that.
    private static func readMarkup(_ text: String) throws {
        let icons = IconTokens([":gold:": "icons/gold.png"])
        let lines = text.split(separator: "\n").map(String.init)
        let keywords = KeywordFinder([lines.first ?? "a": Keyword(lines.last), "{n}": "<b>{n}</b>"])
        _ = Markup(text, hasTags: true, icons: icons)
        _ = Markup(text, hasTags: lines.count.isMultiple(of: 2), icons: icons, keywords: keywords)

        let spans = Markup(try Markdown.markup(of: lines), hasTags: true).spans
        precondition(spans.allSatisfy { $0.image == nil }, "Markdown names a file")
    }

    private static func fillTemplate(_ text: String) {
        let value = JSON(text).written()
        let template = """
            {"data": "cards.csv", "styles": {"Ember": {}}, "variables": {"v": [{"a": 1}, [2]]},
             "lookups": {"a": {"Ember": [1]}, "b": "cards.ods#Factions"},
             "join": {"data": "cards.fods#Factions", "on": "faction", "optional": true}, "keywords": {"a": \(value)},
             "elements": [{"text": \(value)}, {"image": \(value), "if": \(value)},
                          {"each": \(value), "with": {"w": \(value)}, "style": \(value), "text": "{{item}}{{w}}"}]}
            """
        _ = soundCards(in: Array(template.utf8), named: "fuzz.json")
    }

    private static func decodeImage(_ bytes: [UInt8]) throws {
        _ = Orientation(exif: bytes)
        let file = try ImageFile.probe(bytes)
        if file.width * file.height < mostImagePixels { _ = try file.decode(bytes) }
    }

    private static func parseValues(_ text: String) {
        _ = try? Color(parsing: text)
        _ = try? Length(parsing: text)
        _ = try? CardSize(parsing: text)
    }

    private static func drawPath(_ data: String) throws {
        _ = try PathData(parsing: data)
        let path = JSON(data).written()
        let card = """
            {"size": [64, 48], "elements": [{"path": \(path), "fillRule": "evenodd"}, {"path": \(path), "border": {}},
              {"elements": [], "frame": {"path": \(path)}, "border": {"dash": [5, 2]}}]}
            """
        try render(Array(card.utf8))
    }

    /// The input is two descriptions with a zero between them. It is also tried as a file that may hold one.
    private static func readDescriptions(_ bytes: [UInt8]) {
        _ = FaceDescription(inPNG: bytes)
        _ = PNGNote.removed(from: bytes)
        let found = bytes.split(separator: 0).compactMap { FaceDescription(note: Array($0)) }
        guard let old = found.first, let new = found.last else { return }
        precondition(FaceDescription(note: old.note) != nil, "a description that was written cannot be read")
        _ = ChangeList(from: old, to: new) { !$0.isEmpty }.changes.map(\.description)
    }

    private static func render(_ bytes: [UInt8]) throws {
        guard let card = soundCards(in: bytes, named: "fuzz.json").first else { return }
        var options = RenderOptions()
        options.root = "."
        options.usesSystemFonts = false
        options.size = .width(pictureWidth)
        options.jobs = 1

        let engine = try RenderEngine(options)
        _ = try engine.draw(card, options: options) { face in
            guard face.drawing.list.height < mostPictureHeight else { return }
            _ = try engine.file(of: face.drawing, as: .png, options: options)

            var printing = PDFCardMaker.Options()
            printing.flattens = bytes.count.isMultiple(of: 2)
            let maker = PDFCardMaker(printing, painter: engine.painter) { [options] in
                try engine.png(of: $0, options: options)
            }
            let pdf = try PDFWriter(MemoryFile())
            _ = try pdf.add(maker.card(of: face.scene, on: face.uprightCanvas, pointsPerPixel: 1), scaledBy: Affine())
            try pdf.finish(duplex: nil)
        }
    }

    /// The first few cards of a file, as far as they have no errors.
    private static func soundCards(in bytes: [UInt8], named name: String) -> [Card] {
        let file = DeckFile(name, content: Blob(bytes), options: ReadingOptions(), files: FileSource(root: "."))
        return file.pendingCards().prefix(mostCards).compactMap { pending in
            let card = pending.resolve()
            _ = card.sourceDigest()
            _ = card.files
            return card.plainCard
        }
    }
}
