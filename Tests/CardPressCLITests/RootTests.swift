import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct RootTests {
    /// Each way for a card to name a file, in the folder WHERE.
    private static let keys = [
        #""elements": [{"image": "WHERE/p.png"}]"#,
        #""elements": [], "fonts": ["WHERE/f.ttf"]"#,
        #""elements": [{"text": "A", "textFont": "WHERE/f.ttf"}]"#,
        #""elements": [], "data": "WHERE/d.csv""#,
        #""elements": [], "data": [{"a": 1}], "join": {"data": "WHERE/d.csv", "on": "a"}"#,
        #""data": [{"a": 1}], "lookups": {"l": "WHERE/d.csv"}, "elements": [{"text": "{{a | l | count}}"}]"#,
        #""elements": [{"image": ["none.png", "WHERE/p.png"]}]"#,
        #""elements": [{"text": "a"}], "keywords": {"a": "<img src='WHERE/p.png'>"}"#,
        #""include": "WHERE/b.json", "elements": []"#,
        #""elements": [], "back": "WHERE/b.json""#,
        #""elements": [{"text": "<img src='WHERE/p.png'>", "markup": true}]"#,
        #""elements": [{"text": ":a:"}], "icons": {":a:": "WHERE/p.png"}"#,
    ]

    @Test(arguments: keys, ["..", "link"])
    func aCardReadsNothingOutsideTheRoot(keys: String, wayOut: String) throws {
        let folder = try TemporaryFolder([
            "in/a.json": #"{"size": [90, 90], \#(keys.replacing("WHERE", with: wayOut))}"#,
            "d.csv": "a\n1",
            "b.json": redCard,
        ])
        try folder.write("p.png", Bitmap.noise.png())
        try folder.write("f.ttf", sample("block.ttf"))
        try folder.link("in/link", to: "..")
        #expect(try folder.run("cardpress check in/a.json --root .").status == 0)

        let confined = try folder.run("cardpress check in/a.json --root in")
        #expect(confined.status == 1)
        #expect(confined.errors.contains("outside the root"))
    }
}
