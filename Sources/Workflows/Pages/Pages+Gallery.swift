import CardPressBatch
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The gallery.
extension Pages {
    /// A page opened from disk may load scripts, but no data. A live gallery asks for the first again and again, and
    /// for the second, which is large, when the first names a new version.
    private static let versionScript = "gallery-version.js"
    private static let dataScript = "gallery-data.js"

    /// What `writeGallery` writes.
    package static func galleryOutputs(in folder: String, isLive: Bool) -> [Output] {
        func output(_ path: String, strangers: @escaping @Sendable () -> [String]) -> Output {
            Output("the gallery", at: .file(path), option: .output, replacing: .own(strangers: strangers))
        }

        let folder = FilePath.onceMade(folder)
        let page = output(path(in: folder)) { Page.strangers(in: folder) }
        guard isLive else { return [page] }
        let scripts = [(versionScript, #"announce(""#), (dataScript, "update({\n  \"items\"")].map { name, opening in
            let path = FilePath.join(folder, name)
            return output(path) { Files.isTaken(path) && !Files.file(path, startsWith: opening) ? [path] : [] }
        }
        return [page] + scripts
    }

    /// Writes the page into the folder that holds the pictures. `notes` are problems of the run as a whole.
    /// A live gallery that is open in a browser shows what later calls write.
    package static func writeGallery(
        _ outcomes: [Exporter.Outcome],
        notes: [String],
        in folder: String,
        isLive: Bool
    ) throws {
        let items = JSON(outcomes.map { galleryItem(for: $0, isLive: isLive) })
        let version = isLive ? String(Digest(items.written() + notes.json.written()).low) : ""
        let data = JSON(object: [
            "items": items,
            "notes": notes.json,
            "version": JSON(version),
            "live": isLive ? JSON(versionScript) : nil,
        ])
        let page = Page(kind: .gallery, data: data)

        if isLive {
            try OutputFile.write(page.updateCall + "\n", to: FilePath.join(folder, dataScript))
            try OutputFile.write(
                "announce(\"\(version)\", \"\(dataScript)\");\n", to: FilePath.join(folder, versionScript))
        }
        try page.write(in: folder)
    }

    private static func galleryItem(for outcome: Exporter.Outcome, isLive: Bool) -> JSON {
        let summary = outcome.summary
        let drawn = outcome.pictures.map { picture in
            JSON(object: [
                "link": JSON(link(toPicture: picture.path, isLive: isLive)),
                "width": JSON(picture.width),
                "height": JSON(picture.height),
                "elements": JSON(picture.elements.map(line).joined(separator: "\n")),
            ])
        }
        let older = outcome.olderPictures.map { JSON(object: ["link": JSON(link(toPicture: $0, isLive: isLive))]) }
        return JSON(object: [
            "name": JSON(summary.title),
            "key": JSON(summary.name),
            "tags": summary.tags.json,
            "copies": JSON(summary.copies),
            "failed": JSON(summary.hasFailed),
            "pictures": JSON(drawn + older),
            "messages": summary.diagnostics.map(\.description).json,
        ])
    }

    /// A picture's elements are one text, which the page takes apart only for the card that is viewed.
    private static func line(for element: ElementPlace) -> String {
        let measures = [element.centre.x, element.centre.y, element.size.x, element.size.y, element.rotation]
        let fields: [String?] = [
            measures.map { $0.short(1) }.joined(separator: " "),
            element.title,
            element.fontSize.map { "set at \($0.pixels.short(1)) px (\($0.points.short(1)) pt)" },
            element.location.map { Diagnostic.Location(file: $0.file, line: $0.line).description },
        ]
        return fields.compactMap { $0?.printable }.joined(separator: "\t")
    }

    private static func link(toPicture path: String, isLive: Bool) -> String {
        let link = FilePath.link(to: FilePath.name(of: path))
        guard isLive else { return link }

        // The stamp makes a browser load a changed picture again.
        let stamp = FileStamp(path)?.digest.low ?? 0
        return "\(link)?\(stamp)"
    }
}
