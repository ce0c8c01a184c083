import CardModel
import Rendering
import Support
import TextFormats

/// The release and library versions that a folder's goldens were recorded with.
package enum GoldenVersions {
    private static func path(in folder: String) -> String { FilePath.join(folder, ".cardpress-versions.json") }

    /// Leaves the file untouched if it says the same. It is replaced only when every golden has been brought up to date.
    package static func record(in folder: String, replacing: Bool = true) throws {
        guard replacing || FileStamp(path(in: folder)) == nil else { return }
        let text = JSON(.object(Release.components.sorted(by: <).map { JSON.Member($0, JSON($1)) })).written() + "\n"
        if (try? Files.read(path(in: folder))) != Array(text.utf8) { try OutputFile.write(text, to: path(in: folder)) }
    }

    /// Such as "freetype 2.12.1 → 2.13.2".
    package static func changes(in folder: String) -> [String] {
        let recorded = try? JSONParser.parse(TextFile(Blob(Files.read(path(in: folder))), path: folder))
        return Release.components.sorted(by: <).compactMap { name, now in
            recorded?[name]?.text.flatMap { $0 == now ? nil : "\(name) \($0) → \(now)" }
        }
    }
}
