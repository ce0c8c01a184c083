import Batch
import CardModel
import Support

/// Holds a folder of any pictures against another, at every depth.
package struct FolderRun: Sendable {
    private static let suffixes: Set<String> = ["png", "jpg", "jpeg", "webp"]
    /// How many pairs each thread may run ahead of the reader. Their results hold no pixels.
    private static let lead = 64

    package let expectedFolder: String
    package var tolerance: Tolerance = Tolerance()
    /// Whether a picture that fails is copied to the expected folder.
    package var updates: Bool = false
    /// Where to write the report's pictures, if there is to be a report.
    package var reportFolder: String?
    /// The paths of the actual pictures within their folder.
    package let names: [String]
    /// Those of the expected pictures that have no actual one.
    package let strays: [String]
    private let actualFolder: String
    private let files = FileSource()

    /// It lists both folders. If there is no expected one yet, every picture is missing.
    package init(expected: String, actual: String) throws {
        expectedFolder = expected
        actualFolder = actual
        names = try Self.pictures(in: actual, apartFrom: expected)
        let goldens = FileStamp(expected) == nil ? [] : try Self.pictures(in: expected, apartFrom: actual)
        let present = Set(names)
        strays = goldens.filter { !present.contains($0) }
    }

    /// An error for each output that would replace a picture, or be taken for one by the next run.
    package func conflicts(with outputs: [Output]) -> [Diagnostic] {
        let clashes = outputs.compactMap { output -> Diagnostic? in
            let folders = [expectedFolder, actualFolder]
            guard let folder = folders.first(where: { Self.mixes(output.destination, with: $0) }) else { return nil }
            let message = "\(output.title) would be written among the pictures in \(folder)"
            return Diagnostic(.error, .nameConflict, message, hint: "choose another place with \(output.flag)")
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

    private static func mixes(_ destination: Destination, with pictureFolder: String) -> Bool {
        let liesInside = FilePath.isInside(FilePath.resolved(pictureFolder), path: destination.folder)
        guard case .file(let path) = destination else {
            return liesInside || FilePath.isInside(FilePath.resolved(destination.folder), path: pictureFolder)
        }
        return liesInside && suffixes.contains(FilePath.suffix(of: path))
    }

    /// Hidden files are left out, and so is the `other` folder if it lies inside. Links to folders are not followed:
    /// they could lead in circles, and an update or a pruning must stay within the folder.
    private static func pictures(in root: String, apartFrom other: String) throws -> [String] {
        let excluded = FilePath.resolved(other)
        func pictures(below folder: String, resolved: String) throws -> [String] {
            try Files.list(folder.isEmpty ? root : FilePath.join(root, folder)).flatMap { name -> [String] in
                let relative = FilePath.join(folder, name)
                let path = FilePath.join(resolved, name)
                guard let stamp = FileStamp(path), stamp.isFolder else {
                    return suffixes.contains(FilePath.suffix(of: name)) ? [relative] : []
                }
                let isFollowed = FilePath.resolved(path) == path && path != excluded
                return isFollowed ? try pictures(below: relative, resolved: path) : []
            }
        }
        return try pictures(below: "", resolved: FilePath.resolved(root))
    }
}
