import CardPressBatch
import CardPressTestSupport
import Testing

struct PlanTests {
    @Test func collidingNamesAreFoundAcrossShards() throws {
        let folder = try TemporaryFolder.deck(rows: "n,t\nOk,x\nElf,x\nelf,y")
        var selection = Deck.Options()
        selection.shard = (index: 1, count: 4)
        selection.sides = [.front]
        let conflicts = try folder.plan("deck", selection: selection)
            .conflicts

        #expect(conflicts.map(\.location?.line) == [4])
        #expect(conflicts.map { $0.message.hasSuffix("d.csv:3 would both be written to elf.png") } == [true])
    }

    @Test(arguments: [
        #""elements": [{"image": "Fox.png"}]"#,
        #""lookups": {"art": {"Fox": {"image": "Fox.png"}}}, "elements": ["{{n | art}}"]"#,
        #""elements": [{"text": "<img src=Fox.png>", "mark_up": true}]"#,
        #""elements": [{"image": "Fox.png", "if": false}]"#,
        #""elements": [{"image": "{{n}}.png", "unless": "{{n}}"}]"#,
        #""elements": [], "icons": {":unused:": "Fox.png"}"#,
        #""elements": [], "back": {"elements": [{"image": "alias.png"}]}"#,
    ])
    func noFileThatACardNamesIsOverwritten(keys: String) throws {
        let folder = try TemporaryFolder([
            "t.json": #"{"data": "d.csv", "name": "{{n}}", \#(keys)}"#, "d.csv": "n\nFox", "Fox.png": "art",
        ])
        try folder.link("alias.png", to: "Fox.png")
        try folder.link("here", to: ".")

        let dangerous: [(Output.Names, String)] = [
            (.pictures(suffix: "png"), "."), (.pictures(suffix: "png"), "here"), (.one(folder["fox.PNG"]), "."),
            (.starting(with: ["Fo"]), "."), (.pictures(suffix: "png"), "new/.."),
        ]
        for (files, place) in dangerous {
            let messages = try folder.plan("t.json", writing: files, in: place).conflicts.map(\.message)
            #expect(messages.map { $0.hasPrefix("the output Fox.png would overwrite") } == [true])
        }
        #expect(try folder.plan("t.json", writing: .pictures(suffix: "jpg"), in: ".").conflicts == [])
        #expect(try folder.plan("t.json").conflicts == [])
    }

    @Test func aPlanCountsWhatThisRunTakes() throws {
        let folder = try TemporaryFolder.deck()
        var selection = Deck.Options()
        selection.shard = (index: 2, count: 3)
        let plan = try folder.plan("deck", selection: selection)

        #expect(plan.cardCount == 2)
        #expect(plan.pictureCount == 4)
        try folder.run("mkdir out; touch out/A-back.png out/F.png")
        #expect(plan.unusedNames(in: folder["out"]) == ["F.png"])
    }

    @Test(arguments: [
        ("\u{E9}p\u{E9}e", "e\u{301}pe\u{301}e"), ("ΟΔΟΣ", "οδος"), ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}"),
    ])
    func twoSpellingsOfOneNameCollide(first: String, second: String) throws {
        let folder = try TemporaryFolder.deck(rows: "n,t\n\(first),x\n\(second),y")
        #expect(try folder.plan("deck").conflicts.count == 2)
    }

    @Test func anInputIsGuardedHoweverItsAccentsAreStored() throws {
        let folder = try TemporaryFolder([
            "a.json": #"{"elements": [{"image": "\#("f\u{E9}e")/a.png"}]}"#, "fe\u{301}e/a.png": "art",
        ])
        #expect(try folder.plan("a.json", in: "fe\u{301}e").conflicts.count == 1)
    }
}
