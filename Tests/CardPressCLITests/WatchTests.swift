import CardPressTestSupport
import Testing

struct WatchTests {
    /// Starts `watch`, runs `change` after its first round, and interrupts it after the second.
    private func watch(_ words: String, in folder: TemporaryFolder, output: String = "out", change: String) throws
        -> ShellRun
    {
        // The gallery is the last thing that a round writes.
        let endOfRound = waiting(until: "[ -e \(output)/index.html ]")
        return try folder.run(
            """
            set -m; cardpress watch \(words) -o \(output) &
            \(endOfRound)
            rm \(output)/index.html; \(change)
            \(endOfRound)
            kill -INT $!; wait $!
            """)
    }

    @Test func aSaveDrawsWhatChangedAndAnInterruptIsASuccess() throws {
        let run = try watch("deck", in: deckFolder(), change: "sed -i s/B,y/B,z/ deck/d.csv")
        #expect(run.status == 0)
        #expect(run.errors.contains("Wrote 10 pictures to out"))
        #expect(run.errors.contains("Wrote 2 pictures to out"))
        #expect(run.errors.contains(", 8 unchanged"))
    }

    @Test(arguments: IndirectFile.allCases)
    func aCardIsDrawnAgainWhenAnIndirectFileChanges(file: IndirectFile) throws {
        let folder = try file.makeFolder()
        let run = try watch("a.json", in: folder, change: file.change)
        try folder.run("cardpress render a.json -o fresh")
        #expect(run.errors.ranges(of: "Wrote 1 picture to out").count == 2)
        #expect(try folder.read("out/Fox.png") == folder.read("fresh/Fox.png"))
    }

    @Test func aPlaceholderIsDrawnOverWhenItsFileAppears() throws {
        let folder = try TemporaryFolder(["a.json": #"{"size": [40, 40], "elements": [{"image": "b.svg#star"}]}"#])
        _ = try watch("a.json --placeholders", in: folder, change: "cp '\(samples)/badge.svg' new; mv new b.svg")
        try folder.run("cardpress render a.json -o fresh")
        #expect(try folder.read("out/a.png") == folder.read("fresh/a.png"))
    }

    @Test func aHalfTypedTemplateLeavesTheLastCardsOnThePage() throws {
        let folder = try deckFolder()
        _ = try watch("deck", in: folder, change: "echo { > half; mv half deck/t.json")
        let page = try folder.text("out/index.html")
        #expect(page.contains("t.json:"))
        #expect(page.contains("E-back.png"))
    }
}
