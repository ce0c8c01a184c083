internal import CAssets

/// Files that are compiled in: the pages' styles and scripts, and the starter projects.
package enum Assets {
    /// The files below `folder`, by their path within it.
    package static func files(in folder: String) -> [(path: String, bytes: [UInt8])] {
        (0..<cp_asset_count()).map(cp_asset_at).compactMap { asset in
            guard case let path = String(cString: asset.path), path.hasPrefix(folder + "/") else {
                return nil
            }
            return (
                String(path.dropFirst(folder.count + 1)),
                Array(UnsafeBufferPointer(start: asset.bytes, count: asset.count))
            )
        }
    }
}
