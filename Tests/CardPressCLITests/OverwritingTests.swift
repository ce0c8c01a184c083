import CardTestSupport
import Rendering
import TestSupport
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
}
