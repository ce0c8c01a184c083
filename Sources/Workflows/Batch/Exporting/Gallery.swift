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
    /// A card as the page has it.
    struct Item: Sendable {
        let script: [UInt8]
        let digest: Digest
    }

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
    func write(_ items: [Item], notes: [String]) throws {
        let version = version(of: items, notes: notes)
        let page = page(of: items.map(\.script), notes: notes, version: version)
        if isLive { try announce(page, as: version) }
        try page.write(in: folder)
    }

    /// Empty unless it is live.
    func version(of items: [Item], notes: [String]) -> String {
        isLive ? String(Digest(combining: items.map(\.digest), notes).low) : ""
    }

    /// With a `base`, an item may be a number, which is a place among the items of that version.
    func page(of items: [[UInt8]], notes: [String], version: String, base: String? = nil) -> Page {
        let rest = JSON(object: [
            "notes": notes.json,
            "version": JSON(version),
            "base": base?.json,
            "live": isLive ? JSON(Self.versionScript) : nil,
        ])
        return Page(kind: .gallery, items: items, rest: rest)
    }

    /// Has an open page show that data.
    func announce(_ page: Page, as version: String) throws {
        try OutputFile.write(page.updateCall, to: FilePath.join(folder, Self.dataScript))
        try OutputFile.write(
            "announce(\"\(version)\", \"\(Self.dataScript)\");\n", to: FilePath.join(folder, Self.versionScript))
    }

    func item(for card: CardResult<WrittenPicture>) -> Item {
        let script = Page.script(of: json(for: card))
        return Item(script: script, digest: Digest(script))
    }

    private func json(for card: CardResult<WrittenPicture>) -> JSON {
        let drawn = card.sides.map { _, picture in
            JSON(object: [
                "link": JSON(link(toPicture: picture.path)),
                "width": JSON(picture.width),
                "height": JSON(picture.height),
                "elements": JSON(picture.elements),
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

    private func link(toPicture path: String) -> String {
        let link = FilePath.link(to: FilePath.name(of: path))
        guard isLive else { return link }

        // The stamp makes a browser load a changed picture again.
        let stamp = FileStamp(path)?.digest.low ?? 0
        return "\(link)?\(stamp)"
    }
}

extension Gallery {
    /// A line for each, in painting order. They are one text, which the page takes apart only for the card in view.
    static func elements(of face: LaidOutFace) -> String {
        face.drawing.elements.map { line(for: $0, on: face) }.joined(separator: "\n")
    }

    /// Its centre and size are in the picture's pixels, before it is turned clockwise by some degrees.
    private static func line(for element: DrawnElement, on face: LaidOutFace) -> String {
        let canvas = face.drawing.canvas
        let source = face.source(of: element)
        let centre = element.transform.translation
        let size = element.placed.size * canvas.scale
        let fontSize = element.placed.text.map { $0.fontSize * canvas.scale }

        let fields: [String?] = [
            [centre.x, centre.y, size.x, size.y, element.rotation].map { $0.short(1) }.joined(separator: " "),
            source.title,
            fontSize.map { "set at \($0.short(1)) px (\(($0 / canvas.dpi * Length.pointsPerInch).short(1)) pt)" },
            source.location.map { Diagnostic.Location(file: $0.file, line: $0.line).description },
        ]
        return fields.compactMap { $0?.printable }.joined(separator: "\t")
    }
}
