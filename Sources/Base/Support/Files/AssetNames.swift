/// An image as a card names it: a file, or as in `icons.svg#sword` one element of an SVG file.
package struct ImagePath: Hashable, Sendable {
    private static let drawingEndings = [".svg", ".svgz"]
    private static let files = FileSource()

    package let file: String
    package let id: String?
    /// Whether that element is shown on its whole page, and not cropped to its bounds.
    package var isInPlace: Bool = false

    /// A `#` starts an id only after an SVG's extension, and only if no file has the whole name.
    package init(_ path: String) {
        let hash = path.utf8.indices.reversed().first { index in
            path.utf8[index] == .hash && Self.drawingEndings.contains(where: path[..<index].lowercased().hasSuffix)
        }
        guard let hash, Self.files.stamp(of: path) == nil else {
            file = path
            id = nil
            return
        }
        file = String(path[..<hash])
        id = String(path[path.utf8.index(after: hash)...])
    }

    /// The same image in another file, such as a copy.
    package func written(in file: String) -> String {
        id.map { file + "#" + $0 } ?? file
    }
}

/// How font files are told from other files, and from the names of fonts.
package enum FontFile {
    private static let suffixes: Set<String> = ["ttf", "otf", "ttc", "otc", "woff", "woff2"]

    /// Whether `name` is the path of a font file, such as `fonts/Title.ttf`, and not the name of a font.
    package static func isNamed(by name: String) -> Bool {
        name.utf8.contains(.period) && suffixes.contains(FilePath.suffix(of: name))
    }

    /// The name of a font as it is, and the path of a font file joined to the folder that it starts from.
    package static func reference(_ name: String, in folder: String) -> String {
        folder != "." && isNamed(by: name) ? FilePath.join(folder, name) : name
    }
}
