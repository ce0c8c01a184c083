import Support

/// The faces in a font file, or in a folder and those below it.
package struct UserFonts: Sendable {
    package private(set) var entries: [FontEntry] = []
    /// Fonts in a folder that cannot be read. They are passed over.
    package private(set) var problems: [Failure] = []
    /// Changes when any of the files does.
    package private(set) var digest: Digest = .zero

    package static let suffixes: Set<String> = ["ttf", "otf", "ttc", "otc", "woff", "woff2"]

    package init(at path: String, access: FileSource) throws {
        guard try access.open(path, as: .font).stamp?.isFolder == true else {
            try addFile(path)
            return
        }
        var (folders, visited) = ([path][...], Set<String>())
        while let folder = folders.popFirst() {
            guard visited.insert(FilePath.resolved(folder)).inserted else { continue }
            _ = access.stamp(of: folder)
            for file in try Files.list(folder).map({ FilePath.join(folder, $0) }) {
                do {
                    if Self.suffixes.contains(FilePath.suffix(of: file)) {
                        _ = try access.open(file, as: .font)
                        try addFile(file)
                    } else if FileStamp(file)?.isFolder == true, access.isInsideRoot(file) {
                        folders.append(file)
                    }
                } catch {
                    problems.append(Failure(error))
                }
            }
        }
    }

    private mutating func addFile(_ path: String) throws {
        // Small fonts are the ones that people edit while `watch` runs, and a mapped file must not shrink.
        let data = try FileStamp(path)?.size ?? 0 > 8 << 20 ? Blob.map(path) : Blob(Files.read(path))
        digest = Digest {
            $0.add(digest)
            $0.add(Digest(bytes: UnsafeRawBufferPointer(data.bytes)))
        }
        func add(_ face: Face, index: Int, weight: Int? = nil) {
            var (names, style) = (face.names, face.style)
            if let weight {
                style.weight = weight
                names.style = FontStyle.weightNames[weight / 100 - 1] + (style.isItalic ? " Italic" : "")
                names.postScript = "\(names.family)-\(names.style)".filter { $0 != " " }
            }
            entries.append(
                FontEntry(names, style: style, isNormalWidth: face.isNormalWidth, source: .user, path: path) {
                    try Font(data, index: index, weight: weight, name: path)
                })
        }
        let first = try Face(data, index: 0, name: path)
        for index in 0..<min(first.faceCount, 256) {
            let (face, start) = (index == 0 ? first : try Face(data, index: index, name: path), entries.count)
            for instance in (0..<min(face.instanceCount, 256)).map({ index | ($0 + 1) << 16 }) {
                add(try Face(data, index: instance, name: path), index: instance)
            }
            let isNew = { (style: FontStyle, known: [FontEntry]) in
                !known[start...].contains { $0.style == style && $0.isNormalWidth }
            }
            if isNew(face.style, entries) { add(face, index: index) }
            guard let axis = face.axes.first(where: { $0.tag == Face.weightTag }) else { continue }
            for weight in stride(from: 100, through: 900, by: 100)
            where axis.low <= Double(weight) && Double(weight) <= axis.high {
                if isNew(FontStyle(weight: weight, isItalic: face.style.isItalic), entries) {
                    add(face, index: index, weight: weight)
                }
            }
        }
    }
}
