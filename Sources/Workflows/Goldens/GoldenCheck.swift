import CardPressEncoders
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// One picture held against its golden. Runs and the test helper both go through this.
package struct GoldenCheck: Sendable {
    package private(set) var status: GoldenResult.Status = .passed
    package private(set) var message: String = "matches"
    /// Nil if no pixels were compared. After an update, it is the comparison with the golden that was replaced.
    package private(set) var comparison: PictureComparison?
    /// An image file in pieces. A card's has its description, unless it passed.
    package private(set) var actual: [[UInt8]]
    /// The golden's, as it is stored.
    let path: String
    /// Whether the golden has the very same pixels, and a description of a card that has changed out of sight.
    private var hasStaleDescription = false

    /// `actual` is an image file in pieces, and `layout` is what it shows, if it is a card's. `name` is what messages
    /// call it. Nothing is written. Only a check that `isForUpdate` looks at the description of a golden that matches.
    package init(
        actual: [[UInt8]],
        named name: String = "the picture",
        golden: String,
        tolerance: Tolerance,
        layout: LaidOutFace?,
        isForUpdate: Bool = false,
        files: FileSource = FileSource()
    ) {
        self.actual = actual
        path = files.storedPath(of: golden)
        let golden = FileStamp(path) == nil ? nil : Result { [path] in try Files.read(path) }
        do {
            try compare(with: golden, named: name, tolerance: tolerance, layout: layout)
        } catch {
            message = Failure(error).cause
        }

        guard let layout, status.isFailure || isForUpdate else { return }
        let description = FaceDescription(layout).note
        if status == .passed, comparison.map({ $0.expected == $0.actual }) ?? true {
            let recorded = (try? golden?.get()).flatMap(PNGNote.note)
            hasStaleDescription = recorded != nil && recorded != description
        }
        if status.isFailure || hasStaleDescription { self.actual = PNGNote.adding(description, to: actual) }
    }

    /// Makes each picture that failed its golden, and renews stale descriptions. If one cannot be written, none is.
    package static func update(_ checks: inout [GoldenCheck]) throws {
        let outdated = checks.indices.filter { checks[$0].status.isMendedByUpdating || checks[$0].hasStaleDescription }
        let files = try outdated.map { try OutputFile(checks[$0].path, holding: checks[$0].actual, makingFolder: true) }
        try OutputFile.commit(together: files)

        for index in outdated {
            checks[index].message =
                switch checks[index].status {
                case .missing: "recorded"
                case .passed: "updated: no pixel differs, but its description did"
                default: "updated: \(checks[index].message)"
                }
            checks[index].status = .updated
        }
    }

    /// If it throws, the status says which file is at fault.
    private mutating func compare(
        with golden: Result<[UInt8], any Error>?, named name: String, tolerance: Tolerance, layout: LaidOutFace?
    ) throws {
        // Equal files have equal pixels, and comparing them is far quicker than decoding.
        if case .success(let file) = golden, Self.isSame(file, as: actual) { return }

        // What is no picture must not be recorded as a golden. A card's is sound, and is decoded only to be compared.
        status = .error
        let file = actual.flatMap { $0 }
        let picture =
            golden == nil && layout != nil
            ? nil : try DescribedPicture(file: file, name: name, comparedWith: (try? golden?.get()) ?? file)
        guard let golden, let picture else {
            status = .missing
            message = "there is no golden at \(path)"
            return
        }

        status = .unreadable
        let expected = try DescribedPicture(file: golden.get(), name: "the golden \(path)", comparedWith: file)
        let found = PictureComparison(expected: expected, actual: picture, tolerance: tolerance, layout: layout)
        comparison = found
        status = found.isMatch ? .passed : .changed
        message = found.description
    }

    /// A golden may have a description before its last piece, which ends the file. It need have no mark.
    private static func isSame(_ file: [UInt8], as pieces: [[UInt8]]) -> Bool {
        var rest = file[...]
        for piece in pieces {
            if PNGNote.stands(at: rest, before: piece) { return true }
            let isSamePiece = rest.prefix(piece.count).withUnsafeBytes { part in
                piece.withUnsafeBytes(part.hasSameBytes)
            }
            guard isSamePiece || piece == PictureMark.png else { return false }
            if isSamePiece { rest = rest.dropFirst(piece.count) }
        }
        return rest.isEmpty
    }
}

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

        try OutputFile.write(JSON(byName: versions.mapValues(\.json)).written() + "\n", to: path(in: folder))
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
