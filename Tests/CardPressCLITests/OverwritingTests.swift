import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// A run that would lose a file ends before it writes any.
struct OverwritingTests {
    @Test(arguments: [
        "render cat.json",
        "render cat.json -o ./cat.png",
        "render . -o link",
        "test cat.json --golden . --update",
        "sheet cat.json -o cat.png",
        "diff cat.png cat.png -o link/cat.png",
    ])
    func anInputIsNeverOverwritten(words: String) throws {
        let folder = try TemporaryFolder(["cat.json": #"{"elements": [{"image": "cat.png"}]}"#])
        try folder.write("cat.png", Bitmap.noise.png())
        try folder.link("link", to: ".")

        let run = try folder.run("cardpress " + words)
        #expect(run.status == 2)
        #expect(run.errors.contains("overwrite"))
        #expect(try folder.read("cat.png") == Bitmap.noise.png())
    }

    @Test func anImageThatALookupGivesIsAnInputToo() throws {
        let folder = try IndirectFile.lookedUpImage.makeFolder()
        let before = try folder.read("Fox.png")

        let run = try folder.run("cardpress render a.json -o .")
        #expect(run.status == 2)
        #expect(run.errors.contains("overwrite"))
        #expect(try folder.read("Fox.png") == before)
    }

    @Test func collidingNamesStopEvenAShardThatHasNoneOfThem() throws {
        let folder = try deckFolder(rows: "n,t\nOk,x\nElf,x\nelf,y\nELF,x")
        let run = try folder.run("cardpress render deck -o out --shard 1/4")
        #expect(run.status == 2)
        #expect(run.errors.contains("d.csv:3"))
        #expect(run.errors.contains("d.csv:4"))
        #expect(folder.list() == ["deck"])
    }

    @Test(arguments: [
        ("test a.json --golden g --junit a.json", "--junit"),
        ("test - --golden g --junit a.json < a.json", "--junit"),
        ("test a.json --golden g --junit d.csv", "--junit"),
        ("test a.json --golden g --junit fonts/inner/f.ttf", "--junit"),
        ("test a.json --golden g --fonts own.ttf --junit own.ttf", "--junit"),
        ("test a.json --golden g --junit g/Fox.png", "--junit"),
        ("test a.json --golden g --junit g/.cardpress-versions.json", "--junit"),
        ("test a.json --golden g --report r --junit r/index.html", "--junit"),
        ("test a.json --golden g --report .", "--report"),
        ("test pages/index.html --golden g --report pages", "--report"),
        ("test a.json --golden actual --update", "--golden"),
        ("render pages/index.html -o pages --gallery", "-o"),
        ("watch pages/index.html -o pages", "-o"),
        ("render pages/.cardpress-journal -o pages --incremental", "-o"),
        ("diff - g/Fox.png -o actual/Fox.png < actual/Fox.png", "another name"),
    ])
    func noOtherFileThatACommandWritesTakesAnInputsPlace(words: String, hint: String) throws {
        let folder = try TemporaryFolder([
            "a.json":
                #"{"data": "d.csv", "name": "{{n}}", "fonts": ["fonts"], "elements": [{"image": "actual/Fox.png"}]}"#,
            "d.csv": "n\nFox", "fonts/inner/f.ttf": "", "actual/Fox.png": "", "g/Fox.png": "",
            "pages/index.html": redCard, "pages/.cardpress-journal": redCard,
        ])
        try folder.write("own.ttf", sample("block.ttf"))
        let listing = "find . -type f ! -name '.std*' -exec cksum {} + | sort"
        let before = try folder.run(listing).output

        let run = try folder.run("cardpress " + words)
        #expect(run.status == 2)
        #expect(run.errors.contains("would overwrite"))
        #expect(run.errors.hasSuffix(hint + "\n"))
        #expect(try folder.run(listing).output == before)
    }
}
