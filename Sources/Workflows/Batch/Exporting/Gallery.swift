import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressPages
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// The page that shows the pictures of a folder. A live one that is open in a browser shows what later calls write.
struct Gallery: Sendable {
    /// A page opened from disk may load scripts, but no data. A live gallery asks for the first again and again, and
    /// for the second, which is large, when the first names a new version.
    private static let versionScript = "gallery-version.js"
    private static let dataScript = "gallery-data.js"

    let folder: String
    let isLive: Bool

    var outputs: [Output] {
        let title = "the gallery"
        let page = Output(
            title, file: Page.path(in: folder), option: .output, replacing: .own(strangers: Page.strangers))
        guard isLive else { return [page] }

        let scripts = [(Self.versionScript, #"announce(""#), (Self.dataScript, "update({\n  \"items\"")]
        return [page]
            + scripts.map { name, opening in
                let path = FilePath.join(page.folder, name)
                let clearance = Output.Clearance.own { _ in
                    Files.isTaken(path) && !Files.file(path, startsWith: opening) ? [path] : []
                }
                return Output(title, file: path, option: .output, replacing: clearance)
            }
    }

    /// `notes` are problems of the run as a whole.
    func write(_ cards: [CardResult<WrittenPicture>], notes: [String]) throws {
        let items = JSON(cards.map(item))
        let version = isLive ? String(Digest(items.written() + notes.json.written()).low) : ""
        let data = JSON(object: [
            "items": items,
            "notes": notes.json,
            "version": JSON(version),
            "live": isLive ? JSON(Self.versionScript) : nil,
        ])
        let page = Page(kind: .gallery, data: data)

        if isLive {
            try OutputFile.write(page.updateCall + "\n", to: FilePath.join(folder, Self.dataScript))
            try OutputFile.write(
                "announce(\"\(version)\", \"\(Self.dataScript)\");\n", to: FilePath.join(folder, Self.versionScript))
        }
        try page.write(in: folder)
    }

    private func item(for card: CardResult<WrittenPicture>) -> JSON {
        let drawn = card.sides.map { _, picture in
            JSON(object: [
                "link": JSON(link(toPicture: picture.path)),
                "width": JSON(picture.width),
                "height": JSON(picture.height),
                "elements": JSON(picture.elements.map(line).joined(separator: "\n")),
            ])
        }
        let older = card.olderFiles.map { JSON(object: ["link": JSON(link(toPicture: $0))]) }
        return JSON(object: [
            "name": JSON(card.title),
            "key": JSON(card.name),
            "tags": card.tags.json,
            "copies": JSON(card.copies),
            "failed": JSON(card.hasFailed),
            "pictures": JSON(drawn + older),
            "messages": card.diagnostics.map(\.description).json,
        ])
    }

    /// A picture's elements are one text, which the page takes apart only for the card that is viewed.
    private func line(for element: ElementPlace) -> String {
        let measures = [element.centre.x, element.centre.y, element.size.x, element.size.y, element.rotation]
        let fields: [String?] = [
            measures.map { $0.short(1) }.joined(separator: " "),
            element.title,
            element.fontSize.map { "set at \($0.pixels.short(1)) px (\($0.points.short(1)) pt)" },
            element.location.map { Diagnostic.Location(file: $0.file, line: $0.line).description },
        ]
        return fields.compactMap { $0?.printable }.joined(separator: "\t")
    }

    private func link(toPicture path: String) -> String {
        let link = FilePath.link(to: FilePath.name(of: path))
        guard isLive else { return link }

        // The stamp makes a browser load a changed picture again.
        let stamp = FileStamp(path)?.digest.low ?? 0
        return "\(link)?\(stamp)"
    }
}

/// Where an element lies on a picture, and where it was written. It is kept for every element of a deck, so it is small.
struct ElementPlace: Sendable {
    /// As in `text "cost"`.
    let title: String
    /// This and the next are in the picture's pixels, before the element is turned.
    let centre: Point
    let size: Point
    /// In degrees clockwise.
    let rotation: Double
    /// For a text: the size that fits, in points on paper and in the picture's pixels.
    let fontSize: (points: Double, pixels: Double)?
    let location: Diagnostic.Location?

    init(_ drawn: DrawnElement, on face: LaidOutFace) {
        let canvas = face.drawing.canvas
        title = face.source(of: drawn).title
        centre = drawn.transform.translation
        size = drawn.placed.size * canvas.scale
        rotation = drawn.rotation
        fontSize = drawn.placed.text.map { text in
            let pixels = text.fontSize * canvas.scale
            return (pixels / canvas.dpi * Length.pointsPerInch, pixels)
        }
        location = face.source(of: drawn).location
    }
}
