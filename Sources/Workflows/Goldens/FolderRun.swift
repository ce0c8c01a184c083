import CardPressBatch
import CardPressModel
import CardPressSupport

/// Holds a folder of any pictures against another, at every depth.
package struct FolderRun: Sendable {
    private static let suffixes: Set<String> = ReportPicture.browserSuffixes.union(["heic", "heif", "hif"])
    /// Pictures that cannot be decoded. A pair of them still passes only if its bytes are the same.
    private static let unreadSuffixes: Set<String> = ["gif", "bmp", "tif", "tiff", "jxl"]
    /// How many pairs each thread may run ahead of the reader. Their results hold no pixels.
    private static let lead = 64

    /// With no actual pictures, whatever takes them has failed. That must not pass, or prune every golden.
    package static let noPictures: Diagnostic = Diagnostic(
        .error, .noCards, "there are no pictures to compare",
        hint: "the second folder needs PNG, JPEG, WebP, HEIC or AVIF files")

    package let expectedFolder: String
    package var tolerance: Tolerance = Tolerance()
    /// Where to write the report's pictures, if there is to be a report.
    package var reportFolder: String?
    /// The paths of the actual pictures within their folder.
    package let names: [String]
    /// Those of the expected pictures that have no actual one.
    package let strays: [String]
    private let actualFolder: String
    /// Whether a picture that fails is copied to the expected folder.
    private let updates: Bool
    private let files = FileSource()

    /// It lists both folders. If there is no expected one yet, every picture is missing.
    ///
    /// Screenshots have no mark, so the user's word that the first folder holds goldens is all there is to go by. It
    /// throws if that folder is to be changed, and the two do not look like goldens and their pictures.
    package init(expected: String, actual: String, updates: Bool, prunes: Bool = false) throws {
        expectedFolder = expected
        actualFolder = actual
        self.updates = updates
        names = try Self.pictures(in: actual, apartFrom: expected).filter {
            Self.isRead($0) || FileStamp(FilePath.join(expected, $0)) != nil
        }
        let goldens =
            FileStamp(expected) == nil ? [] : try Self.pictures(in: expected, apartFrom: actual).filter(Self.isRead)
        let present = Set(names)
        strays = goldens.filter { !present.contains($0) }

        if updates { try requireSeparateFolders() }
        if prunes, !names.isEmpty, !goldens.isEmpty, strays.count == goldens.count {
            throw Failure(
                .nameConflict, "no picture in \(expected) has a partner in \(actual), so pruning would delete them all",
                hint: "check both folders; if that is meant, delete them yourself")
        }
    }

    /// An error for each output that would replace a picture, or be taken for one by the next run.
    package func conflicts(with outputs: [Output]) -> [Diagnostic] {
        let clashes = outputs.compactMap { output -> Diagnostic? in
            let folders = [expectedFolder, actualFolder]
            guard let folder = folders.first(where: { Self.mixes(output.destination, with: $0) }) else { return nil }
            let message = "\(output.title) would be written among the pictures in \(folder)"
            return Diagnostic(.error, .nameConflict, message, hint: "choose another place with \(output.option)")
        }
        let conflicts = clashes + Output.collisions(among: outputs)
        return conflicts.isEmpty ? StrangerGuard().conflicts(with: outputs) : conflicts
    }

    /// The results come in the order of `names`.
    package func run(jobs: Int) -> Pipeline<GoldenRun.Result> {
        var rest = names.makeIterator()
        let workers = max(1, min(jobs, names.count))
        return Pipeline(jobs: workers, lead: Self.lead * workers, source: { rest.next() }) { name in
            let path = FilePath.join(actualFolder, name)
            var result: GoldenRun.Result
            do {
                result = try check(name, at: path)
            } catch {
                result = GoldenRun.Result(name: name, status: .error, message: Failure(error).cause)
            }
            result.location = Diagnostic.Location(file: path)
            return result
        }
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

    private func check(_ name: String, at path: String) throws -> GoldenRun.Result {
        let golden = FilePath.join(expectedFolder, name)
        let file = try Files.read(path)
        var checks = [
            GoldenCheck(actual: [file], named: path, golden: golden, tolerance: tolerance, layout: nil, files: files)
        ]

        // The report shows the golden as it was before the update.
        let pictures = try ReportPicture.write(of: checks[0], named: name, in: reportFolder)
        if updates { try GoldenCheck.update(&checks) }
        var result = GoldenRun.Result(name: name, check: checks[0])
        result.pictures = pictures
        return result
    }

    private static func isRead(_ name: String) -> Bool {
        suffixes.contains(FilePath.suffix(of: name))
    }

    private static func mixes(_ destination: Destination, with pictureFolder: String) -> Bool {
        let liesInside = FilePath.isInside(FilePath.resolved(pictureFolder), path: destination.folder)
        guard case .file(let path) = destination else {
            return liesInside || FilePath.isInside(FilePath.resolved(destination.folder), path: pictureFolder)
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
