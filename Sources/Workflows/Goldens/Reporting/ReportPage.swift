import CardPressBatch
import CardPressEncoders
import CardPressFormats
import CardPressPages
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// The golden report, which is a page with folders of pictures beside it.
package enum ReportPage {
    static func outputs(in folder: String) -> [Output] {
        let title = "the report"
        let page = Output(
            title, file: Page.path(in: folder), option: .reportFolder, replacing: .own(strangers: Page.strangers))
        let clearance = Output.Clearance.own { strangers(in: $0, ofOwnReport: Page.Kind.report.isOwn(in: page.folder)) }
        return [page]
            + ReportPicture.allCases.map { picture in
                let folder = FilePath.join(page.folder, picture.rawValue)
                return Output(title, .pictures(suffix: "png"), in: folder, option: .reportFolder, replacing: clearance)
            }
    }

    /// A report owns its folders of pictures, since the screenshots in them have no mark. So it takes over no folder
    /// that holds a stranger's file, and it follows no link out of one.
    private static func strangers(in path: String, ofOwnReport isOwned: Bool) -> [String] {
        guard Files.isTaken(path) else { return [] }
        let isFolder = FileStamp(path)?.isFolder == true
        if isFolder, !Files.isLink(path), let names = try? Files.list(path) {
            return names.flatMap { strangers(in: FilePath.join(path, $0), ofOwnReport: isOwned) }
        }
        return (isOwned && !isFolder) || PictureMark.isOnGolden(at: path) ? [] : [path]
    }

    /// Writes the page into the folder where the run put its pictures.
    package static func write(_ results: GoldenResults, in folder: String) throws {
        let items =
            items(of: results.failedPictures, titled: "Failed")
            + items(of: results.pictures(.updated), titled: "Updated")
            + results.pictures(.passed).map { item(for: $0, under: "Passed", caption: nil) }

        let data = JSON(object: [
            "summary": JSON(results.tally),
            "items": JSON(items),
            "notes": (results.versionNotes + results.runWarnings.map(\.description)).json,
            "unused": results.unused.remaining.json,
        ])
        try Files.makeFolder(folder)
        try Page(kind: .report, data: data).write(in: folder)
    }

    /// Those with changes of their own come first, since a long group would hide them.
    private static func items(of results: [GoldenResult], titled title: String) -> [JSON] {
        let changes = GroupedChanges(results)
        let members = Dictionary(grouping: results, by: changes.group)
        let shared = changes.shared.enumerated().map { ($1.line, members[$0]) }
        return ([(title, members[nil])] + shared).flatMap { heading, results in
            (results ?? []).map { item(for: $0, under: heading, caption: changes.telling($0)) }
        }
    }

    private static func item(for result: GoldenResult, under heading: String, caption: ElementChange?) -> JSON {
        let links = result.reportPictures.map { picture in
            JSON.Member(picture.rawValue, JSON(FilePath.link(to: picture.path(for: result.name))))
        }
        let changes = result.changes.map { change in
            JSON(object: [
                "summary": JSON(change.description),
                "isCause": JSON(change.isCause),
                "expected": change.oldBox?.numbers.json,
                "actual": change.newBox?.numbers.json,
            ])
        }
        return JSON(
            object: [
                "failed": JSON(!result.isMatch),
                "group": JSON(heading),
                "caption": caption.map { JSON($0.description) },
                "headline": JSON(result.headline),
                "changes": JSON(changes),
            ],
            and: result.members.filter { $0.key != "changes" } + links)
    }
}

/// A kind of picture that the report shows. Its raw value is the name of its folder, and its key in the page's data.
package enum ReportPicture: String, Sendable, CaseIterable {
    case expected
    case actual
    case difference

    /// Those of the files that both cardpress and browsers read.
    static let browserSuffixes: Set<String> = ["png", "jpg", "jpeg", "jfif", "webp", "avif"]

    /// Relative to the report's folder. `name` is the golden's path within its own. A difference is always a PNG file,
    /// and so is what a browser could not show.
    func path(for name: String) -> String {
        let needsSuffix = self == .difference ? FilePath.suffix(of: name) != "png" : !Self.isForBrowsers(name)
        return "\(rawValue)/\(name)\(needsSuffix ? ".png" : "")"
    }

    /// Writes those that a check has, if there is to be a report. A difference is shown even if it is within the
    /// tolerance.
    static func write(of check: GoldenCheck, named name: String, in reportFolder: String?) throws -> [ReportPicture] {
        guard let reportFolder, check.status != .error else { return [] }

        var files: [ReportPicture: [[UInt8]]] = [.actual: check.actual]
        if let comparison = check.comparison, comparison.differingPixels > 0 {
            files[.expected] = [try Files.read(check.path)]
            files[.difference] = try comparison.picture()
        }
        return try allCases.compactMap { picture in
            guard var file = files[picture] else { return nil }
            if !isForBrowsers(name) {
                guard let bitmap = try? Bitmap(file: file.flatMap { $0 }) else { return nil }
                file = try bitmap.pngPieces()
            }
            let path = FilePath.join(reportFolder, picture.path(for: name))
            try OutputFile(path, holding: file, makingFolder: true).commit()
            return picture
        }
    }

    private static func isForBrowsers(_ name: String) -> Bool {
        browserSuffixes.contains(FilePath.suffix(of: name))
    }
}
