import CardPressDecoders
import CardPressSVG
import CardPressTypesetting

/// This release, and the libraries that its pixels depend on.
package enum Release {
    /// Raise it whenever pixels change, since `--incremental` and goldens go by it.
    package static let version: String = "2.0.0"

    /// Versions by the name of each library, and under `cardpress` our own.
    package static let components: [String: String] = {
        var versions = ImageFile.libraryVersions.merging(FontSet.libraryVersions) { first, _ in first }
        versions["cardpress"] = version
        return versions
    }()

    /// Those, and the libraries that some picture has had loaded so far.
    package static var loadedComponents: [String: String] {
        [ImageFile.loadedLibraryVersions, SVGDocument.loadedLibraryVersions].reduce(components) { all, more in
            all.merging(more) { first, _ in first }
        }
    }
}
