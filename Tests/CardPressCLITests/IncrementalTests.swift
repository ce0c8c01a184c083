import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct IncrementalTests {
    /// Renders into `out`, and returns how many pictures that wrote.
    private func render(_ words: String, in folder: TemporaryFolder) throws -> Int? {
        let result = try folder.run("cardpress render \(words) -o out --incremental --json").json()
        return result["written"]?.text.flatMap { Int($0) }
    }

    @Test func onlyWhatChangedIsDrawn() throws {
        let folder = try deckFolder()
        #expect(try render("deck", in: folder) == 10)
        #expect(try render("deck", in: folder) == 0)

        // These are both sides of B, and the fronts of C and D.
        try folder.run("sed -i s/B,y/B,z/ deck/d.csv; rm out/C.png; echo > out/D.png; touch deck/p.png")
        #expect(try render("deck", in: folder) == 4)

        try folder.write("deck/p.png", Bitmap(4, 4) { _, _ in .red }.png())
        #expect(try render("deck", in: folder) == 5)

        try folder.write("deck/back.json", redCard.utf8)
        #expect(try render("deck", in: folder) == 5)

        #expect(try render("deck --scale 2", in: folder) == 10)
        #expect(try render("deck", in: folder) == 10)

        try folder.run("cardpress render deck -o fresh")
        #expect(try folder.run("diff -r -x '.*' out fresh").status == 0)
    }

    @Test(arguments: IndirectFile.allCases)
    func aCardIsDrawnAgainWhenAnIndirectFileChanges(file: IndirectFile) throws {
        let folder = try file.makeFolder()
        #expect(try render("a.json", in: folder) == 1)
        #expect(try render("a.json", in: folder) == 0)
        let before = try folder.read("out/Fox.png")

        try folder.run(file.change + "; cardpress render a.json -o fresh")
        #expect(try render("a.json", in: folder) == 1)
        #expect(try folder.read("out/Fox.png") != before)
        #expect(try folder.read("out/Fox.png") == folder.read("fresh/Fox.png"))
    }
}
