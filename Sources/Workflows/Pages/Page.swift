internal import CardPressCAssets
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The golden report and the gallery. They open from disk and load nothing from a network.
/// Data reaches them as JSON and is put on the page as text, never as HTML.
package enum Pages {
    /// Where the page of that folder is written.
    package static func path(in folder: String) -> String {
        FilePath.join(folder, "index.html")
    }
}

/// The report or the gallery, with its styles, scripts and data, in a single HTML file.
struct Page {
    /// The raw value is the name of its assets: its body, its styles, and the script that defines the function `update`.
    enum Kind: String, CaseIterable {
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
        func isOwn(in folder: String) -> Bool {
            [Page.mark, Page.unmarkedStyles].contains { Files.file(Pages.path(in: folder), startsWith: opening + $0) }
        }
    }

    private static let assetFolder = "web"
    /// It follows the title, and says that cardpress may replace the page.
    private static let mark = #"<meta name="generator" content="cardpress">"#
    /// What follows the title in a page of release 1.1, which has no mark.
    private static let unmarkedStyles =
        "<style>:root {\n  color-scheme: light dark;\n  --page: light-dark(#f4f4f1, #17181c);"

    let kind: Kind
    /// What `update` is given.
    let data: JSON

    /// The page of that folder, if there is one that cardpress did not write.
    static func strangers(in folder: String) -> [String] {
        let path = Pages.path(in: folder)
        return Files.isTaken(path) && !Kind.allCases.contains { $0.isOwn(in: folder) } ? [path] : []
    }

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
        let file = Assets.files(in: assetFolder).first { $0.path == name }
        return String(decoding: file?.bytes ?? [], as: UTF8.self)
    }
}

/// Files that are compiled in: the pages' styles and scripts, and the starter projects.
package enum Assets {
    /// One of those files.
    package struct File: Sendable {
        /// Within the folder that was asked for.
        package let path: String
        package let bytes: [UInt8]
    }

    /// The files below `folder`, at any depth.
    package static func files(in folder: String) -> [File] {
        let prefix = folder + "/"
        return (0..<cp_asset_count()).compactMap { index in
            let asset = cp_asset_at(index)
            let path = String(cString: asset.path)
            guard path.hasPrefix(prefix) else { return nil }

            let bytes = UnsafeBufferPointer(start: asset.bytes, count: asset.count)
            return File(path: String(path.dropFirst(prefix.count)), bytes: Array(bytes))
        }
    }
}
