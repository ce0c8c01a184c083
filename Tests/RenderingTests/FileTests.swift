import CardPressFormats
import CardPressRendering
import CardPressResolve
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

struct FileTests {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["in/.keep": ""])
        try folder.write("p.png", Bitmap.noise.png())
        try folder.write("f.ttf", sample("block.ttf"))
        try folder.link("in/link", to: "..")
    }

    func cardInFolder(_ keys: String, in subfolder: String = ".") throws -> Card {
        try Card(json: #"{"size": [40, 24], \#(keys)}"#, folder: folder[subfolder])
    }

    @Test(
        arguments: [
            #""elements": [{"image": "WHERE/p.png"}]"#,
            #""elements": [], "fonts": ["WHERE/f.ttf"]"#,
            #""elements": [{"text": "A", "textFont": "WHERE/f.ttf"}]"#,
            #""elements": [{"text": "<img src='WHERE/p.png'>", "markup": true}]"#,
            #""elements": [{"text": ":a:"}], "icons": {":a:": "WHERE/p.png"}"#,
        ], ["..", "link"])
    func theRootHolds(keys: String, way: String) throws {
        let card = try cardInFolder(keys.replacing("WHERE", with: way), in: "in")
        #expect(try makeEngine(root: folder.path).check(card, options: RenderOptions()) == [])
        #expect(message { try makeEngine(root: folder["in"]).png(card) }.contains("outside the root"))
    }

    @Test func drawingOpensTheFilesThatAreNeededAndNoOther() throws {
        let card = try cardInFolder(
            """
            "icons": {":a:": "p.png", ":b:": "unused.png"},
            "elements": [{"text": "A:a:", "textFont": "f.ttf"}, {"image": "hidden.png", "if": false}]
            """)
        let log = FileLog()
        _ = try makeEngine(log: log).png(card)
        #expect(log.entries.keys.map(FilePath.name).sorted() == ["f.ttf", "p.png"])
    }

    @Test func anImageThatChangesIsReadAgain() throws {
        let card = try cardInFolder(#""elements": [{"image": "p.png"}]"#)
        let engine = try makeEngine()
        let before = engine.load(ResolvedFace(card)).filesDigest
        #expect(try engine.bitmap(card) == .noise)

        try folder.write("p.png", Bitmap(40, 24) { _, _ in .red }.png())
        #expect(try engine.bitmap(card)[0, 0] == .red)
        #expect(engine.load(ResolvedFace(card)).filesDigest != before)
    }

    @Test func aLoadedFaceIsDrawnFromTheBytesThatItsDigestCovers() throws {
        let engine = try makeEngine()
        let loaded = engine.load(ResolvedFace(try cardInFolder(#""elements": [{"image": "p.png"}]"#)))
        try folder.write("p.png", Bitmap(40, 24) { _, _ in .red }.png())

        let drawing = try engine.layOut(loaded, options: RenderOptions()).drawing
        #expect(try engine.bitmap(of: drawing, options: RenderOptions()) == .noise)
    }

    @Test func aMissingImageNamesItsPlaceAndItsLikelyName() throws {
        let card = try cardInFolder(#""elements": [{"image": "p.jpg"}]"#)
        let problem = try #require(makeEngine().check(card, options: RenderOptions()).first)
        #expect(problem.location?.column == 43)
        #expect(problem.hint == "did you mean \(folder["./p.png"])?")
        #expect(try makeEngine().load(ResolvedFace(card)).filesDigest == nil)
    }

    @Test(arguments: [("turned.png", 20), ("halves.jpg", 20), ("turned.webp", 50)])
    func damagePastTheHeaderIsPutAtItsElement(name: String, missingBytes: Int) throws {
        try folder.write("cut", sample(name).dropLast(missingBytes))
        let card = try cardInFolder(#""elements": [{"image": "cut"}]"#)
        let expected = "<json>:1:43: error: the image \(folder["./cut"]) is a damaged"

        #expect(
            try makeEngine().check(card, options: RenderOptions()).map { $0.description.hasPrefix(expected) } == [true])
        #expect(message { try makeEngine().png(card) }.hasPrefix(expected))
    }
}
