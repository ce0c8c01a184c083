import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// The release and library versions that a folder's goldens were recorded with.
package enum GoldenVersions {
    static func path(in folder: String) -> String {
        FilePath.join(folder, ".cardpress-versions.json")
    }

    /// Leaves the file untouched if it says the same. `replacing` is for when every golden has been brought up to date;
    /// without it, only libraries that are not on record are added. One that this run did not load stays on record.
    package static func record(in folder: String, replacing: Bool = true) throws {
        let earlier = recorded(in: folder)
        let versions = earlier.merging(Release.loadedComponents) { old, new in replacing ? new : old }
        guard versions != earlier else { return }

        let members = versions.sorted(by: <).map { name, version in JSON.Member(name, JSON(version)) }
        try OutputFile.write(JSON(.object(members)).written() + "\n", to: path(in: folder))
    }

    /// Such as "freetype 2.12.1 → 2.13.2".
    package static func changes(in folder: String) -> [String] {
        let recorded = recorded(in: folder)
        return Release.loadedComponents.sorted(by: <).compactMap { name, version in
            guard let earlier = recorded[name], earlier != version else { return nil }
            return "\(name) \(earlier) → \(version)"
        }
    }

    /// There are none if the file is missing or damaged.
    private static func recorded(in folder: String) -> [String: String] {
        let path = path(in: folder)
        let json = try? JSONParser.parse(TextFile(Blob(Files.read(path)), path: path))
        var versions: [String: String] = [:]
        for member in json?.members ?? [] {
            versions[member.key] = member.value.text
        }
        return versions
    }
}
