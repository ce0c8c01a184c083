@_exported import CardModel
import ImageCodecs
import Typesetting

/// This release, and the libraries that its pixels depend on.
package enum Release {
    package static let version: String = "1.0.0"

    package static let components: [String: String] = ImageFile.libraryVersions.merging(FontSet.libraryVersions) {
        own, _ in own
    }
    .merging(["cardpress": version]) { own, _ in own }
}
