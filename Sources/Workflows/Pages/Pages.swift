import Batch
import CardModel
import Goldens
import Support
import TextFormats

/// The golden report and the gallery. They open from disk and load nothing from a network.
/// Data reaches them as JSON and is put on the page as text, never as HTML.
package enum Pages {
    /// The file that a live gallery asks for again and again.
    private static let galleryData = "gallery-data.js"

    package static func writeReport(_ results: [GoldenRun.Result], notes: [String], in folder: String) throws {
        let ordered =
            results.filter(\.isFailure) + results.filter { $0.status == .updated }
            + results.filter { $0.status == .passed }
        let items = ordered.map {
            JSON(object: ["failed": JSON($0.isFailure)], and: ($0.json.members ?? []) + $0.pictures)
        }
        try Files.makeFolder(folder)
        try write(
            title: "Golden images", script: "report.js",
            data: JSON(object: ["items": JSON(items), "notes": notes.json]), in: folder)
    }

    /// `notes` are problems of the run as a whole.
    package static func writeGallery(_ outcomes: [Exporter.Outcome], notes: [String], in folder: String, isLive: Bool)
        throws
    {
        let items = outcomes.map { outcome in
            let pictures = (outcome.pictures.map(\.path) + outcome.olderPictures).map { path in
                // The stamp makes a browser load a changed picture again.
                JSON(
                    FilePath.link(to: FilePath.name(of: path)) + (isLive ? "?\(FileStamp(path)?.digest.low ?? 0)" : ""))
            }
            let summary = outcome.summary
            return JSON(object: [
                "name": JSON(summary.title), "key": JSON(summary.name), "tags": summary.tags.json,
                "failed": JSON(summary.hasFailed),
                "pictures": JSON(pictures), "messages": summary.diagnostics.map(\.description).json,
            ])
        }
        let data = JSON(object: ["items": JSON(items), "notes": notes.json, "live": isLive ? JSON(galleryData) : nil])
        if isLive { try OutputFile.write("update(\(script(data)));\n", to: FilePath.join(folder, galleryData)) }
        try write(title: "Cards", script: "gallery.js", data: data, in: folder)
    }

    /// No `<` is left that could end the script.
    private static func script(_ data: JSON) -> String {
        String(decoding: data.written().utf8.flatMap { $0 == 60 ? Array("\\u003c".utf8) : [$0] }, as: UTF8.self)
    }

    private static func write(title: String, script name: String, data: JSON, in folder: String) throws {
        let files = Dictionary(
            uniqueKeysWithValues: Assets.files(in: "web").map { ($0.path, String(decoding: $0.bytes, as: UTF8.self)) })
        let page = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(title)</title>
            <style>\(files["page.css"] ?? "")</style>
            <nav aria-label="Cards">
              <h1>\(title)</h1>
              <p id="summary" role="status"></p>
              <input id="filter" type="search" placeholder="Filter ( / )" aria-label="Filter">
              <div id="list" role="listbox" aria-label="Cards" tabindex="0"></div>
            </nav>
            <main><div id="notes" role="alert"></div><div id="detail"></div></main>
            <script>
            \(files["list.js"] ?? "")
            \(files[name] ?? "")
            update(\(script(data)));
            </script>
            </html>

            """
        try OutputFile.write(page, to: FilePath.join(folder, "index.html"))
    }
}
