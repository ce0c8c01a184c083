import CardPressBatch
import CardPressModel
import CardPressSupport

extension DeckJob where Picture == GoldenResult, Outcome == GoldenResults {
    /// Holds the pictures of one folder against those of another, and has no use for a deck. Each picture stands as
    /// the front of a card.
    package static func compare(expected: String, actual: String, options testing: GoldenOptions) -> Self {
        Self { _, _, options, report in
            let run = try FolderRun(expected: expected, actual: actual, options: testing)

            var results = GoldenResults()
            try report(.started(cardCount: run.names.count, diagnostics: []))
            for result in run.results(jobs: options.jobs) {
                var card = CardResult<GoldenResult>(named: result.name, in: FilePath.join(actual, result.name))
                card.pictures[.front] = result
                try report(.card(card))
                results.pictures.append(result)
            }
            try Cancellation.check()
            if run.names.isEmpty { results.fail(asEmpty: FolderRun.noPictures) }

            try results.settleUnused(
                run.strays, in: expected, reason: "\(actual) has no such picture", options: testing,
                mayDelete: { _ in true }, report: report)
            return results
        } thenWriting: { results in
            try testing.writeReports(of: results)
        }
    }
}

/// Holds a folder of any pictures against another, at every depth.
private struct FolderRun: Sendable {
    private static let suffixes: Set<String> = ReportPicture.browserSuffixes.union(["heic", "heif", "hif"])
    /// Pictures that cannot be decoded. A pair of them still passes only if its bytes are the same.
    private static let unreadSuffixes: Set<String> = ["gif", "bmp", "tif", "tiff", "jxl"]
    /// How many pairs each thread may run ahead of the reader. Their results hold no pixels.
    private static let lead = 64

    /// With no actual pictures, whatever takes them has failed. That must not pass, or prune every golden.
    static let noPictures = Diagnostic(
        .error, .noCards, "there are no pictures to compare",
        hint: "the second folder needs PNG, JPEG, WebP, HEIC or AVIF files")

    /// The paths of the actual pictures within their folder.
    let names: [String]
    /// Those of the expected pictures that have no actual one.
    let strays: [String]
    private let expectedFolder: String
    private let actualFolder: String
    private let options: GoldenOptions
    private let files = FileSource()

    /// It lists both folders. If there is no expected one yet, every picture is missing.
    ///
    /// Screenshots have no mark, so the user's word that the first folder holds goldens is all there is to go by. It
    /// throws if that folder is to be changed, and the two do not look like goldens and their pictures.
    init(expected: String, actual: String, options: GoldenOptions) throws {
        try options.requireUpdateForPruning()
        expectedFolder = expected
        actualFolder = actual
        self.options = options
        names = try Self.pictures(in: actual, apartFrom: expected).filter {
            Self.isRead($0) || FileStamp(FilePath.join(expected, $0)) != nil
        }
        let goldens =
            FileStamp(expected) == nil ? [] : try Self.pictures(in: expected, apartFrom: actual).filter(Self.isRead)
        let present = Set(names)
        strays = goldens.filter { !present.contains($0) }

        if options.updates { try requireSeparateFolders() }
        if options.prunes, !names.isEmpty, !goldens.isEmpty, strays.count == goldens.count {
            throw Failure(
                .nameConflict, "no picture in \(expected) has a partner in \(actual), so pruning would delete them all",
                hint: "check both folders; if that is meant, delete them yourself")
        }
        try requireRoomForReports()
    }

    /// They come in the order of `names`.
    func results(jobs: Int) -> Pipeline<GoldenResult> {
        var rest = names.makeIterator()
        let workers = max(1, min(jobs, names.count))
        return Pipeline(jobs: workers, lead: Self.lead * workers, source: { rest.next() }, work: result)
    }

    private func result(for name: String) -> GoldenResult {
        let path = FilePath.join(actualFolder, name)
        let location = Diagnostic.Location(file: path)
        do {
            let check = GoldenCheck(
                actual: [try Files.read(path)], named: path, golden: FilePath.join(expectedFolder, name),
                tolerance: options.tolerance, layout: nil, files: files)
            return try options.results(of: [check], named: [name], at: location)[0]
        } catch {
            return GoldenResult(name: name, status: .error, message: Failure(error).cause, at: location)
        }
    }

    /// Throws if a report would replace a picture, or be taken for one by the next run.
    private func requireRoomForReports() throws {
        let outputs = options.reportOutputs
        let clashes = outputs.compactMap { output in
            [expectedFolder, actualFolder].first { Self.mixes(output, with: $0) }.map { folder in
                output.conflict("\(output.title) would be written among the pictures in \(folder)")
            }
        }
        var conflicts = clashes + Output.collisions(among: outputs)
        if conflicts.isEmpty { conflicts = StrangerGuard.withoutCards.conflicts(with: outputs) }
        guard conflicts.isEmpty else { throw CardError(conflicts) }
    }

    private func requireSeparateFolders() throws {
        for (outer, inner) in [(expectedFolder, actualFolder), (actualFolder, expectedFolder)]
        where FilePath.isInside(FilePath.resolved(outer), path: inner) {
            throw Failure(
                .nameConflict, "\(inner) lies in \(outer), so an update could replace pictures that are no goldens",
                hint: "keep the goldens in a folder of their own, beside the other")
        }

        let firstLink =
            names.lazy.compactMap { Files.linkedFolder(onTheWayTo: $0, from: expectedFolder) }.first
            ?? strays.lazy.compactMap { Files.linkedFolder(onTheWayTo: $0, from: actualFolder) }.first
        guard let link = firstLink else { return }
        throw Failure(
            .nameConflict, "\(link) is a link to another folder, so an update could harm the pictures there",
            hint: "put a real folder in its place, or compare that folder by itself")
    }

    private static func isRead(_ name: String) -> Bool {
        suffixes.contains(FilePath.suffix(of: name))
    }

    private static func mixes(_ output: Output, with pictureFolder: String) -> Bool {
        let liesInside = FilePath.isInside(FilePath.resolved(pictureFolder), path: output.folder)
        guard case .one(let path) = output.files else {
            return liesInside || FilePath.isInside(FilePath.resolved(output.folder), path: pictureFolder)
        }
        return liesInside && isRead(path)
    }

    /// Hidden files are left out, and so is the `other` folder if it lies inside. Links to folders are not followed:
    /// they could lead in circles, and an update or a pruning must stay within the folder.
    private static func pictures(in root: String, apartFrom other: String) throws -> [String] {
        let excluded = FilePath.resolved(other)
        func pictures(below folder: String) throws -> [String] {
            try Files.list(folder.isEmpty ? root : FilePath.join(root, folder)).flatMap { name -> [String] in
                let relative = FilePath.join(folder, name)
                let path = FilePath.join(root, relative)
                guard FileStamp(path)?.isFolder == true else {
                    return isRead(name) || unreadSuffixes.contains(FilePath.suffix(of: name)) ? [relative] : []
                }
                return Files.isLink(path) || FilePath.resolved(path) == excluded ? [] : try pictures(below: relative)
            }
        }
        return try pictures(below: "")
    }
}
