internal import CardPressCAssets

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
