import CardPressSupport
import CardPressTestSupport
import Testing

/// The guard, the root, `--incremental` and `watch` all trust the list of files that resolving gives.
struct DependencyPropertyTests {
    private static let seeds: Range<UInt64> = 0..<40

    @Test(arguments: seeds)
    func everyFileOpenedInDrawingIsOnTheList(seed: UInt64) throws {
        let template = try RandomTemplate(seed: seed)
        let log = FileLog()
        let outcomes = try template.folder.export("t.json", log: log)
        try #require(outcomes.map(\.hasFailed) == [false, false], "\(outcomes.flatMap(\.diagnostics))")

        let listed = template.listedFiles
        let opened = log.entries.filter { $0.value?.isRegular == true }.keys.map(FilePath.resolved)
        try #require(!opened.isEmpty)
        #expect(opened.filter { !listed.contains($0) && !listed.contains(FilePath.folder(of: $0)) } == [])
    }

    @Test(arguments: seeds)
    func afterAnyFileChangesAnIncrementalRunEqualsAFreshOne(seed: UInt64) throws {
        var template = try RandomTemplate(seed: seed)
        let folder = template.folder
        try folder.export("t.json", isIncremental: true)

        for path in template.listedFiles + [folder["data/rows.csv"]] {
            try template.change(path)
            try folder.export("t.json", isIncremental: true)
            try folder.export("t.json", to: "fresh")
            #expect(try folder.contents(of: "out") == folder.contents(of: "fresh"), "after a change to \(path)")
        }
    }
}
