import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct RenderTests {
    @Test func aCardGoesFromStandardInputToStandardOutput() throws {
        let run = try TemporaryFolder(["a.json": redCard]).run("cardpress render - -o - --width 20 --quiet < a.json")
        #expect(try Bitmap(file: run.bytes, name: "output") == Bitmap(20, 20) { _, _ in .red })
        #expect(run.errors.isEmpty)
    }

    @Test(arguments: ["--format jpeg", "--format=JPG", "-o a.jpg", "-oa.jpg"])
    func aJPEGIsAskedForByFlagOrByName(flags: String) throws {
        let folder = try TemporaryFolder(["a.json": redCard])
        try folder.run("cardpress render a.json --scale 2 --bleed 1 \(flags)")
        #expect(try folder.read("a.jpg").starts(with: [0xFF, 0xD8]))
        #expect(try folder.bitmap("a.jpg").width == 20)
    }

    @Test func wordsAfterTwoDashesAreInputs() throws {
        let folder = try TemporaryFolder(["--help": redCard])
        try folder.run("cardpress render -o a.png -- --help")
        #expect(try folder.bitmap("a.png").width == 8)
    }

    @Test(arguments: [
        ("--only 2-3 --side front", ["B.png", "C.png"]),
        ("--only tag:Y --side back", ["B-back.png", "D-back.png"]),
        ("--only '[a]*'", ["A-back.png", "A.png"]),
        ("--only A --only E --side front", ["A.png", "E.png"]),
    ])
    func onlyAndSideChooseThePictures(flags: String, files: [String]) throws {
        let folder = try deckFolder()
        #expect(try folder.run("cardpress render deck -o out \(flags)").status == 0)
        #expect(folder.list("out") == files)
        #expect(try folder.bitmap("out/" + files[0]).width == 90)
    }

    @Test func aCardsBytesAreTheSameHoweverItIsRun() throws {
        let folder = try deckFolder()
        try folder.run("cardpress render deck -o one -j 1")
        #expect(folder.list("one").count == 10)

        try folder.run("cardpress render deck -o many -j 7")
        #expect(try folder.run("diff -r one many").status == 0)

        let shards = try (1...3).map { try folder.run("cardpress render deck -o shards --shard \($0)/3 --json").json() }
        #expect(shards.map { $0["written"]?.text } == ["4", "4", "2"])
        #expect(try folder.run("diff -r one shards").status == 0)

        for name in ["A", "B", "C", "D", "E"] {
            try folder.run(
                "LC_ALL=tr_TR.UTF-8 FONTCONFIG_FILE=/dev/null cardpress render deck -o alone --only \(name) -j 3")
        }
        #expect(try folder.run("diff -r one alone").status == 0)
    }

    @Test func theJSONListsEachCardWithItsPictures() throws {
        let result = try deckFolder().run("cardpress render deck -o out --only 1-2 --json").json()
        #expect(
            result.members?.map(\.key) == [
                "version", "cards", "ok", "written", "unchanged", "failed", "diagnostics", "unusedPictures",
                "prunedPictures",
            ])
        #expect(result.ofEachCard("name") == ["A", "B"])
        #expect(result.ofEachCard("line") == ["2", "3"])
        #expect(result.ofEachCard("images.1.path") == ["out/A-back.png", "out/B-back.png"])
    }

    @Test func theGalleryLinksToThePictures() throws {
        let folder = try deckFolder()
        try folder.run("cardpress render deck -o out --gallery")
        #expect(try folder.text("out/index.html").contains("E-back.png"))
    }

    @Test func aFileThatGetsNoPictureIsAFailure() throws {
        let run = try TemporaryFolder(["a.json": redCard]).run("cardpress render a.json -o a.png --side back")
        #expect(run.status == 1)
        #expect(run.errors.contains("there is no picture to write to a.png"))
    }

    @Test func aSettingReachesTheCardAndAnIncrementalRunSeesItChange() throws {
        let card = #"{"size": [8, 8], "variables": {"tint": "red"}, "backgroundColor": "{{tint}}"}"#
        let folder = try TemporaryFolder(["a.json": card])
        try folder.run("cardpress render a.json -o out --incremental")
        try folder.run("cardpress render a.json -o out --incremental --set tint=lime --set tint=blue")
        #expect(try folder.bitmap("out/a.png")[0, 0] == .blue)
        #expect(try folder.run("cardpress render a.json --set tint").status == 2)
        #expect(try folder.run("cardpress check a.json -q --set Tint=red").errors == "")
        #expect(try folder.run("cardpress check a.json --set tnit=red").errors.contains(#"no card has a field "tnit""#))
        #expect(try folder.run("cardpress check a.json --set tnit=red --json").output.contains("no card has a field"))
        #expect(try folder.run("cardpress render a.json -o strict --set tnit=red --strict").status == 2)
        #expect(folder.list("strict").isEmpty)
    }
}
