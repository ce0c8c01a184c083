import CardPressTestCards
import CardPressTestSupport
import Testing

/// Each of these starts from the cards Ant and Bee, drawn into `out` and recorded in `g`.
struct PruningTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder([
            "deck/t.json": #"{"data": "d.csv", "name": "{{n}}", "size": [8, 8], "backgroundColor": "{{c}}"}"#,
            "deck/d.csv": "n,c\nAnt,red\nBee,blue",
        ])
        try #require(folder.run("cardpress render deck -o out && cardpress test deck --golden g --update").status == 0)
    }

    private func rename(_ old: String, to new: String) throws {
        try folder.run("sed -i s/\(old)/\(new)/ deck/d.csv")
    }

    @Test(arguments: ["Wasp", "bee"])
    func anOlderPictureIsNamedAndThenPruned(name: String) throws {
        try rename("Bee", to: name)
        let told = try folder.run("cardpress render deck -o out --json")
        #expect(told.errors.hasSuffix("No card has 1 older picture: Bee.png; --prune deletes it\n"))
        #expect(try told.json()["unusedPictures"]?.items?.map(\.text) == ["Bee.png"])
        #expect(try folder.run("cardpress render deck -o out -q").errors.isEmpty)

        let pruned = try folder.run("cardpress render deck -o out --prune -q --json")
        #expect(pruned.errors == "Bee.png: deleted\n")
        #expect(try pruned.json()["prunedPictures"]?.items?.map(\.text) == ["Bee.png"])
        #expect(folder.list("out") == ["Ant.png", name + ".png"])
    }

    @Test func aPictureWhoseAccentIsStoredOtherwiseIsPruned() throws {
        for name in ["Caf\u{E9}", "Cafe\u{301}"] {
            try folder.write("deck/d.csv", "n,c\n\(name),red".utf8)
            #expect(try folder.run("cardpress render deck -o out --prune").status == 0)
            #expect(folder.list("out").map { Array($0.utf8) } == [Array("\(name).png".utf8)])
        }
    }

    @Test func aGoldenInAnotherLetterCaseIsUnused() throws {
        try rename("Bee", to: "bee")
        #expect(try folder.run("cardpress test deck --golden g --update --fail-unused").status == 1)
        #expect(try folder.run("cardpress test deck --golden g --update --prune").status == 0)
        #expect(folder.list("g") == ["Ant.png", "bee.png"])
    }

    @Test(arguments: [("out", "render deck -o out"), ("g", "test deck --golden g --update")])
    func onlyItsOwnPicturesThatNoCardReadsAreDeleted(place: String, words: String) throws {
        try folder.write(place + "/photo.png", sample("linear.png"))
        try folder.write("deck/z.json", #"{"size": [8, 8], "elements": [{"image": "../\#(place)/art.png"}]}"#.utf8)
        try folder.run("cd \(place); cp Ant.png old.png; cp Ant.png art.png; ln -s Ant.png link.png")

        let run = try folder.run("cardpress \(words) --prune -q")
        #expect(run.status == 0)
        #expect(run.errors.contains("old.png: deleted"))
        #expect(run.errors.contains("cannot tell them for its own: link.png, photo.png"))
        #expect(folder.list(place) == ["Ant.png", "Bee.png", "art.png", "link.png", "photo.png", "z.png"])
    }

    @Test func aStrangerAmongTheGoldensIsListed() throws {
        try folder.write("g/photo.png", sample("linear.png"))
        let run = try folder.run("cardpress test deck --golden g --update --prune --json")
        #expect(run.errors.contains("not deleted, since cardpress cannot tell them for its own: photo.png"))
        #expect(try run.json()["unusedGoldens"]?.items?.map(\.text) == ["photo.png"])
    }

    @Test(arguments: [
        ("-o out --only Ant", 2), ("-o out --side front", 2), ("-o out --shard 1/1", 2), ("", 2), ("-o deck", 2),
        ("-o out broken.json", 1),
    ])
    func pruningNeedsTheWholeDeckAndAFolderOfItsOwn(flags: String, status: Int32) throws {
        try rename("Bee", to: "Wasp")
        #expect(try folder.run("echo { > broken.json; cardpress render deck --prune " + flags).status == status)
        #expect(folder.list("out").contains("Bee.png"))
    }

    @Test(arguments: ["--only Ant", "broken.json"])
    func aRunThatDoesNotDrawTheWholeDeckSaysNothingOfOlderPictures(words: String) throws {
        try rename("Bee", to: "Wasp")
        #expect(try !folder.run("echo { > broken.json; cardpress render deck -o out " + words).errors.contains("older"))
    }
}
