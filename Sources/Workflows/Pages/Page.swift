import CardModel
import Support
import TextFormats

/// The frame that the report and the gallery share: a list of cards beside the chosen one, in a single HTML file.
struct Page {
    private static let assetFolder = "web"

    let title: String
    /// The name of the asset that fills the page. It defines the function `update`.
    let script: String
    /// What `update` is given.
    let data: JSON

    /// The JavaScript that shows the data. No `<` is left in it that could end a script element.
    var updateCall: String {
        let escaped = data.written().utf8.flatMap { $0 == .lessThan ? Array(#"\u003c"#.utf8) : [$0] }
        return "update(\(String(decoding: escaped, as: UTF8.self)));"
    }

    func write(in folder: String) throws {
        try OutputFile.write(html, to: Pages.path(in: folder))
    }

    private var html: String {
        """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>\(title)</title>
        <style>\(Self.asset(named: "page.css"))</style>
        <nav aria-label="Cards">
          <h1>\(title)</h1>
          <p id="summary" role="status"></p>
          <input id="filter" type="search" placeholder="Filter ( / )" aria-label="Filter">
          <div id="list" role="listbox" aria-label="Cards" tabindex="0"></div>
        </nav>
        <main><div id="notes" role="alert"></div><div id="detail"></div></main>
        <script>
        \(Self.asset(named: "list.js"))
        \(Self.asset(named: script))
        \(updateCall)
        </script>
        </html>

        """
    }

    private static func asset(named name: String) -> String {
        let file = Assets.files(in: assetFolder).first { $0.path == name }
        return String(decoding: file?.bytes ?? [], as: UTF8.self)
    }
}
