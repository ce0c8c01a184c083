import CardPressSupport

/// The fonts in a font file, or in a folder and those below it.
package struct UserFonts: Sendable {
    package private(set) var entries: [FontEntry] = []
    /// The font that the path itself stands for, which is the most regular one.
    package private(set) var principal: FontEntry?
    /// Fonts in a folder that cannot be read. They are passed over.
    package private(set) var problems: [Failure] = []
    /// Changes when any of the files does.
    package private(set) var digest: Digest = .zero
    /// Of each file and folder that was looked at.
    private var stamps: [(path: String, stamp: FileStamp?)] = []

    /// A larger file is mapped. Small fonts are the ones that people edit while `watch` runs, and a mapped file must
    /// not shrink.
    private static let largestCopiedFile = 8 << 20

    package init(at path: String, files: FileSource) throws {
        let file = try files.open(path, as: .font)
        if file.stamp?.isFolder == true {
            try addFolder(path, files: files)
        } else {
            try add(file)
        }
        principal = entries.closest(to: FontStyle())?.accompanied(by: entries)
    }

    /// The content of a font file. `name` is what messages call it.
    package init(inMemory bytes: [UInt8], name: String) throws {
        try add(Blob(bytes), path: name)
        principal = entries.closest(to: FontStyle())?.accompanied(by: entries)
    }

    /// False once one of its files has changed, or one of its folders has gained or lost a file.
    package var isCurrent: Bool { stamps.allSatisfy { FileStamp($0.path) == $0.stamp } }

    /// Goes breadth first, and into each folder once however many links lead to it.
    private mutating func addFolder(_ top: String, files: FileSource) throws {
        var waiting: ArraySlice<String> = [top]
        var visited: Set<String> = []
        while let folder = waiting.popFirst() {
            guard visited.insert(FilePath.resolved(folder)).inserted else { continue }
            stamps.append((folder, FileStamp(folder)))

            for path in try files.paths(in: folder) {
                if FontFile.isNamed(by: path) {
                    addOrPassOver(path, files: files)
                } else if FileStamp(path)?.isFolder == true, files.isInsideRoot(path) {
                    // Asking `files` what it is would have `watch` follow every file that lies beside the fonts.
                    waiting.append(path)
                }
            }
        }
    }

    private mutating func addOrPassOver(_ path: String, files: FileSource) {
        do {
            try add(files.open(path, as: .font))
        } catch {
            problems.append(Failure(error))
        }
    }

    private mutating func add(_ file: AdmittedFile) throws {
        let size = file.stamp?.size ?? 0
        stamps.append((file.path, file.stamp))
        try add(size > Self.largestCopiedFile ? file.mapped() : Blob(file.bytes()), path: file.path)
    }

    private mutating func add(_ data: Blob, path: String) throws {
        digest = Digest(combining: digest, Digest(bytes: UnsafeRawBufferPointer(data.bytes)))
        try FontLister(data: data, path: path).addFonts(to: &entries)
    }
}

/// Finds the fonts in one of the user's font files: each font of a collection, and the weights of a variable font.
private struct FontLister {
    /// The most fonts that are taken from a collection, and named instances from a font. A damaged file may claim any
    /// number.
    private static let countLimit = 256

    let data: Blob
    let path: String

    /// The fonts that come before a damaged one are added even though this throws.
    func addFonts(to entries: inout [FontEntry]) throws {
        let first = try open(FontIndex())
        for number in 0..<min(first.fontCount, Self.countLimit) {
            let face = number == 0 ? first : try open(FontIndex(font: number))
            try addStyles(of: face, to: &entries)
        }
    }

    /// A font's named instances come first. Its default and the standard weights fill the gaps between them.
    private func addStyles(of face: FreeTypeFace, to entries: inout [FontEntry]) throws {
        let start = entries.count
        func lacks(_ style: FontStyle) -> Bool {
            !entries[start...].contains { $0.style == style && $0.width == FontStyle.normalWidth }
        }

        for instance in stride(from: 1, through: min(face.instanceCount, Self.countLimit), by: 1) {
            let index = FontIndex(font: face.index.font, instance: instance)
            entries.append(entry(for: try open(index)))
        }

        let defaultStyle = face.style
        if lacks(defaultStyle) { entries.append(entry(for: face)) }

        guard let axis = face.axis(.weightAxis) else { return }
        for named in FontStyle.namedWeights where axis.reaches(Double(named.weight)) {
            let style = FontStyle(weight: named.weight, isItalic: defaultStyle.isItalic)
            if lacks(style) { entries.append(entry(for: face, at: named)) }
        }
    }

    /// `weight` moves a variable font along its weight axis, and renames it to match.
    private func entry(for face: FreeTypeFace, at weight: FontStyle.NamedWeight? = nil) -> FontEntry {
        var names = face.names
        var style = face.style
        var coordinates: [Double]?
        if let weight {
            coordinates = face.axes.map { $0.tag == .weightAxis ? Double(weight.weight) : $0.value }
            style.weight = weight.weight
            names.style = style.isItalic ? "\(weight.name) Italic" : weight.name
            names.postScript = "\(names.family)-\(names.style)".filter { $0 != " " }
        }

        return FontEntry(names, style: style, width: face.width, source: .user, path: path) {
            [index = face.index, coordinates] in
            try Font(data, index: index, coordinates: coordinates, name: path)
        }
    }

    private func open(_ index: FontIndex) throws -> FreeTypeFace {
        try FreeTypeFace(data, index: index, name: path)
    }
}
