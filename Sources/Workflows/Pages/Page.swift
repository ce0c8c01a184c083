internal import CardPressCAssets
import CardPressSupport
import CardPressTextFormats

/// The golden report or the gallery, with its styles, scripts and data, in a single HTML file. It opens from disk and
/// loads nothing from a network. Data reaches it as JSON and is put on the page as text, never as HTML.
package struct Page {
    /// The raw value is the name of its assets: its body, its styles, and the script that defines the function `update`.
    package enum Kind: String, CaseIterable {
        case gallery
        case report

        var title: String {
            switch self {
            case .gallery: "Cards"
            case .report: "Golden images"
            }
        }

        /// The name of a script that its own script builds on.
        var helper: String {
            switch self {
            case .gallery: "viewer"
            case .report: "list"
            }
        }

        /// What every page of this kind starts with.
        var opening: String {
            """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(title)</title>

            """
        }

        /// Whether the folder's page is of this kind, and cardpress wrote it.
        package func isOwn(in folder: String) -> Bool {
            [Page.mark, Page.unmarkedStyles].contains { Files.file(Page.path(in: folder), startsWith: opening + $0) }
        }
    }

    /// It follows the title, and says that cardpress may replace the page.
    private static let mark = #"<meta name="generator" content="cardpress">"#
    /// What follows the title in a page of release 1.1, which has no mark.
    private static let unmarkedStyles =
        "<style>:root {\n  color-scheme: light dark;\n  --page: light-dark(#f4f4f1, #17181c);"

    private let kind: Kind
    private let data: JSON

    /// `data` is what `update` is given.
    package init(kind: Kind, data: JSON) {
        self.kind = kind
        self.data = data
    }

    /// Where the page of that folder is written.
    package static func path(in folder: String) -> String {
        FilePath.join(folder, "index.html")
    }

    /// The page of that folder, if there is one that cardpress did not write.
    package static func strangers(in folder: String) -> [String] {
        let path = Page.path(in: folder)
        return Files.isTaken(path) && !Kind.allCases.contains { $0.isOwn(in: folder) } ? [path] : []
    }

    /// The JavaScript that shows the data. No `<` is left in it that could end a script element.
    package var updateCall: String {
        let escaped = data.written().utf8.flatMap { $0 == .lessThan ? Array(#"\u003c"#.utf8) : [$0] }
        return "update(\(String(decoding: escaped, as: UTF8.self)));"
    }

    package func write(in folder: String) throws {
        try OutputFile.write(html, to: Page.path(in: folder))
    }

    private var html: String {
        """
        \(kind.opening)\(Self.mark)
        <style>\(Self.asset(named: "page.css"))\(Self.asset(named: kind.rawValue + ".css"))</style>
        \(Self.asset(named: kind.rawValue + ".html"))
        <script>
        \(["page", kind.helper, kind.rawValue].map { Self.asset(named: $0 + ".js") }.joined(separator: "\n"))
        \(updateCall)
        </script>
        </html>

        """
    }

    private static func asset(named name: String) -> String {
        String(cString: cp_asset_named(name))
    }
}
