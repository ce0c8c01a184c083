import CardPressBatch
import CardPressEncoders
import CardPressFormats
import CardPressGoldens
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The golden report.
extension Pages {
    /// The page and the pictures that it shows.
    package static func reportOutputs(in folder: String) -> [Output] {
        func output(_ destination: Destination, strangers: @escaping @Sendable () -> [String]) -> Output {
            Output("the report", at: destination, option: .reportFolder, replacing: .own(strangers: strangers))
        }

        let folder = FilePath.onceMade(folder)
        let pictures = ReportPicture.allCases.map { $0.folder(in: folder) }.map { pictureFolder in
            output(.folder(pictureFolder, suffix: "png")) {
                strangers(in: pictureFolder, ofOwnReport: Page.Kind.report.isOwn(in: folder))
            }
        }
        return [output(.file(path(in: folder))) { Page.strangers(in: folder) }] + pictures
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
    package static func writeReport(_ findings: Findings, in folder: String) throws {
        let failed = findings.results.filter { $0.isFailure && $0.status != .unused }
        let updated = findings.results.filter { $0.status == .updated }
        let passed = findings.results.filter { $0.status == .passed }
        let groups =
            groups(of: failed, titled: "Failed") + groups(of: updated, titled: "Updated")
            + [ReportGroup(title: "Passed", results: passed)]

        let data = JSON(object: [
            "summary": JSON(findings.tally),
            "items": JSON(groups.flatMap { group in group.results.map { reportItem(for: $0, in: group) } }),
            "notes": (findings.versionNotes + findings.runWarnings.map(\.description)).json,
            "unused": findings.unusedGoldens.json,
        ])
        try Files.makeFolder(folder)
        try Page(kind: .report, data: data).write(in: folder)
    }

    /// Those with changes of their own come first, since a long group would hide them.
    private static func groups(of results: [GoldenRun.Result], titled title: String) -> [ReportGroup] {
        let changes = GroupedChanges(results)
        let members = Dictionary(grouping: results, by: changes.group)
        let shared = changes.shared.indices.map { place in
            ReportGroup(title: changes.shared[place].line, results: members[place] ?? [], changes: changes)
        }
        return [ReportGroup(title: title, results: members[nil] ?? [], changes: changes)] + shared
    }

    private static func reportItem(for result: GoldenRun.Result, in group: ReportGroup) -> JSON {
        let links = result.pictures.map { picture in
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
                "failed": JSON(result.isFailure),
                "group": JSON(group.title),
                "caption": group.changes?.telling(result).map { JSON($0.description) },
                "headline": JSON(result.headline),
                "changes": JSON(changes),
            ],
            and: result.members.filter { $0.key != "changes" } + links)
    }
}

/// Results that the report lists under one heading.
private struct ReportGroup {
    let title: String
    let results: [GoldenRun.Result]
    /// Of all the results with their status.
    var changes: GroupedChanges?
}
