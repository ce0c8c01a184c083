import CardPressFormats
import CardPressResolve
import CardPressSupport
import Testing

struct FileListTests {
    @Test(arguments: [
        (#""elements": [{"image": "art/{{n}}.png"}]"#, ["art/Fox.png"]),
        (#""lookups": {"art": {"Fox": {"image": "Fox.png"}}}, "elements": ["{{n | art}}"]"#, ["Fox.png"]),
        (#""lookups": {"all": {"Fox": [{"image": "Fox.png"}]}}, "elements": "{{n | all}}""#, ["Fox.png"]),
        (#""elements": [{"text": "a", "text_font": "{{n}}.ttf"}]"#, ["Fox.ttf"]),
        (#""elements": [{"text": "a", "textFont": "Fox 2.0"}]"#, []),
        (#""textFont": ["a.otf", "serif", "{{n}}.ttf"], "elements": [{"text": "a"}]"#, ["a.otf", "Fox.ttf"]),
        (
            #""elements": [{"text": "<span font='f.otf'><img src='{{n}}.png'></span>", "Mark Up": 1}]"#,
            ["f.otf", "Fox.png"]
        ),
        (#""elements": [{"text": "<img src='{{n}}.png'>"}]"#, []),
        (#""elements": [{"text": "{{{rules}}}"}]"#, ["in-a-cell.png"]),
        (#""_icons": {"Fox": "f.png", "Owl": "o.png"}, "elements": [{"text": "{{n}} {{n}}"}]"#, ["f.png"]),
        (#""FONTS": "{{n}}", "elements": []"#, ["Fox"]),
        (#""elements": [], "back": {"elements": [{"image": "{{n}}.png"}]}"#, ["Fox.png"]),
        (#""elements": [], "_back": "backs/{{n}}.json""#, ["backs/Fox.json", "backs/b.png"]),
        (#""elements": [{"image": "https://example.com/a.png"}, {"image": "data:;base64,AA"}]"#, []),
    ])
    func everyFileIsListedHoweverItIsNamed(keys: String, paths: [String]) throws {
        let opened = try Opened(
            template: keys,
            data: "n,rules\nFox,<img src=in-a-cell.png>",
            and: ["backs/Fox.json": #"{"elements": [{"image": "b.png"}]}"#])
        #expect(opened.messages == [])
        #expect(opened.neededPaths == [paths])
    }

    @Test func whatIsNamedButNotShownIsListedAsNotNeeded() throws {
        let card = try Card(
            json: """
                {"icons": {":a:": "icon.png"},
                 "elements": [{"image": "hidden.png", "if": false}, {"image": "both.png", "if": false}, {"image": "both.png"}]}
                """)
        let expected = [
            FileReference("hidden.png", kind: .image, isNeeded: false),
            FileReference("both.png", kind: .image),
            FileReference("icon.png", kind: .image, isNeeded: false),
        ]
        #expect(ResolvedFace(card).files == expected)
    }

    @Test func whatARecordHidesIsListedAsNotNeededAndRaisesNoProblem() throws {
        let hidden = #"{"image": "{{n}}.png", "opacity": "{{n}}", "if": "{{shown}}"}"#
        let opened = try Opened(template: #""elements": [\#(hidden)]"#, data: "n,shown\nFox,false")
        #expect(opened.messages == [])
        #expect(opened.cards.map(\.files) == [[FileReference(opened.folder["Fox.png"], kind: .image, isNeeded: false)]])
    }

    @Test func anImageThatACellNamesIsLookedForBesideTheDataFirst() throws {
        let opened = try Opened(
            template: #""elements": [{"image": "{{p}}"}]"#,
            data: "p\nhere.png\nthere.png",
            dataName: "data/d.csv",
            and: ["data/here.png": "", "here.png": ""])
        #expect(opened.neededPaths == [["data/here.png"], ["there.png"]])
    }
}
