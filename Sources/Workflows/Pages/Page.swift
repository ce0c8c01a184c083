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
    /// The JavaScript that shows the data, in pieces.
    package let updateCall: [[UInt8]]

    /// `data` is what `update` is given.
    package init(kind: Kind, data: JSON) {
        self.init(kind: kind, script: [Self.script(of: data)])
    }

    /// For data that is an object: its `items`, each of which is a `script` already, and the `rest` of its members.
    package init(kind: Kind, items: [[UInt8]], rest: JSON) {
        let comma = Array(",\n".utf8)
        let list = items.flatMap { [$0, comma] }.dropLast()
        let ending = Array("],".utf8) + Self.script(of: rest).dropFirst()
        self.init(kind: kind, script: [Array("{\n  \"items\": [".utf8)] + list + [ending])
    }

    private init(kind: Kind, script: [[UInt8]]) {
        self.kind = kind
        updateCall = [Array("update(".utf8)] + script + [Array(");\n".utf8)]
    }

    /// No `<` is left in it that could end a script element.
    package static func script(of json: JSON) -> [UInt8] {
        let parts = json.written().utf8.split(separator: .lessThan, omittingEmptySubsequences: false)
        return Array(parts.joined(separator: #"\u003c"#.utf8))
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

    package func write(in folder: String) throws {
        let ending = "</script>\n</html>\n"
        try OutputFile.write([Array(beginning.utf8)] + updateCall + [Array(ending.utf8)], to: Page.path(in: folder))
    }

    private var beginning: String {
        """
        \(kind.opening)\(Self.mark)
        <style>\(Self.asset(named: "page.css"))\(Self.asset(named: kind.rawValue + ".css"))</style>
        \(Self.asset(named: kind.rawValue + ".html"))
        <script>
        \(["page", kind.helper, kind.rawValue].map { Self.asset(named: $0 + ".js") }.joined(separator: "\n"))

        """
    }

    private static func asset(named name: String) -> String {
        String(cString: cp_asset_named(name))
    }
}
