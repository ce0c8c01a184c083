import CardPressTestCards
import CardPressTestSupport
import Testing

struct ImageFormatTests {
    private static let sheet = #"<svg viewBox="0 0 9 9"><rect id="a" width="4" height="4" fill="red"/></svg>"#

    private func folder(showing image: String) throws -> TemporaryFolder {
        try TemporaryFolder(["a.json": #"{"size": [8, 8], "elements": [{"image": "\#(image)"}]}"#])
    }

    /// Renders into `out`, and returns how many pictures that wrote.
    private func render(_ words: String, in folder: TemporaryFolder) throws -> Int? {
        let result = try folder.run("cardpress render \(words) -o out --incremental --json").json()
        return result["written"]?.text.flatMap { Int($0) }
    }

    @Test(arguments: ["--format webp", "-o a.webp"]) func aWebPIsLosslessAndKeepsAlpha(flags: String) throws {
        let folder = try TemporaryFolder([
            "a.json": #"{"size": [40, 40], "cornerRadius": 12, "elements": [{"text": "A"}]}"#
        ])
        try folder.run("cardpress render a.json; cardpress render a.json \(flags)")
        #expect(try folder.read("a.webp").starts(with: "RIFF".utf8))
        #expect(try folder.bitmap("a.webp") == folder.bitmap("a.png"))
        #expect(try folder.bitmap("a.webp")[0, 0].w == 0)
    }

    @Test func theJournalAndTheGalleryFollowWebP() throws {
        let folder = try deckFolder()
        #expect(try render("deck --format webp --gallery", in: folder) == 10)
        #expect(try folder.text("out/index.html").contains("E-back.webp"))
        #expect(try render("deck --format webp", in: folder) == 0)
        #expect(try render("deck --format webp --quality 50", in: folder) == 10)
    }

    @Test func aContactSheetMayBeWebP() throws {
        let folder = try deckFolder()
        try folder.run("cardpress sheet deck -o all.webp")
        #expect(try folder.read("all.webp").starts(with: "RIFF".utf8))
    }

    @Test func anElementIsDrawnAgainWhenItsFileChanges() throws {
        let folder = try folder(showing: "icons.svg#a")
        try folder.write("icons.svg", Self.sheet.utf8)
        #expect(try render("a.json", in: folder) == 1)
        #expect(try render("a.json", in: folder) == 0)

        try folder.run("sed -i s/red/blue/ icons.svg")
        #expect(try render("a.json", in: folder) == 1)
        #expect(try folder.bitmap("out/a.png")[4, 4] == .blue)
    }

    @Test func aPlaceholderGivesWayToItsFile() throws {
        let folder = try folder(showing: "icons.svg#a")
        #expect(try render("a.json --placeholders", in: folder) == 1)
        #expect(try render("a.json --placeholders", in: folder) == 0)
        #expect(try folder.run("cardpress render a.json -o out --incremental").status == 1)

        try folder.write("icons.svg", Self.sheet.utf8)
        #expect(try render("a.json --placeholders", in: folder) == 1)
        #expect(try folder.bitmap("out/a.png")[4, 4] == .red)
    }

    @Test func placeholdersLookRight() throws {
        let card = """
            {"size": [200, 100], "backgroundColor": "white", "icons": {":gold:": "gold.svg"}, "elements": [
              {"image": "art/Fox.png", "frame": "hexagon", "transform": {"size": [90, 80], "offset": [-50, 0]}},
              {"text": "3 :gold:", "fontSize": 40, "transform": {"size": [100, 80], "offset": [48, 0]}}]}
            """
        let folder = try TemporaryFolder(["placeholders.json": card])
        let update = #"${CARDPRESS_RECORD:+--update}"#
        let goldens = project + "/Tests/CardPressCLITests/Goldens"
        let run = try folder.run("cardpress test placeholders.json --placeholders --golden '\(goldens)' \(update)")
        #expect(run.status == 0, "\(run.errors)")
    }
}
