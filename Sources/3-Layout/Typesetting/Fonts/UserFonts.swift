import CardPressSupport

/// The faces in a font file, or in a folder and those below it.
package struct UserFonts: Sendable {
    package private(set) var entries: [FontEntry] = []
    /// The face that the path itself stands for, which is the most regular one.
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
                } else if Self.isFolder(path), files.isInsideRoot(path) {
                    waiting.append(path)
                }
            }
        }
    }

    /// This does not ask the `FileSource`, which would have `watch` follow every file that lies beside the fonts.
    private static func isFolder(_ path: String) -> Bool {
        FileStamp(path)?.isFolder == true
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
        try FaceLister(data: data, path: path).addFaces(to: &entries)
    }
}
