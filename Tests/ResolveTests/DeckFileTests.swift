import Testing

struct DeckFileTests {
    static let blank = #"{"elements": []}"#

    @Test(arguments: [
        ("a.json", "[\(blank), \(blank)]"),
        ("a.json", #"{"$schema": "s", "version": 1, "cards": [\#(blank), \#(blank)]}"#),
        ("a.jsonl", "\(blank)\n\n\(blank)\n"),
    ])
    func aListOfCardsHasThreeForms(name: String, text: String) throws {
        let opened = try Opened(name, among: [name: text])
        #expect(opened.messages == [])
        #expect(opened.file.pendingCards().map(\.number) == [1, 2])
    }

    @Test func aBadLineSpoilsNoOther() throws {
        let opened = try Opened("a.jsonl", among: ["a.jsonl": "\(Self.blank)\n{\"size\": [8,\n\(Self.blank)\n"])
        #expect(opened.cards.map { $0.front != nil } == [true, false, true])
        #expect(opened.messages.map { $0.hasPrefix("a.jsonl:2:1") } == [true])
    }

    @Test(arguments: [
        (#"{"size": "poker", "cards": [\#(blank)]}"#, #"warning: a deck cannot have this "size""#),
        (#"{"version": 2, "cards": [\#(blank)]}"#, "update cardpress"),
        (#"[{"elements": [], "data": "d.csv"}]"#, #"a card in a list cannot have "data""#),
        (#"{"elements": [{"text": "{{a}}"}]}"#, "warning: the card has no data"),
        (#"{"elements": [], "data": "d.csv"}"#, "a.json:1:26: error: no data file at d.csv"),
    ])
    func misplacedKeysAreExplained(text: String, problem: String) throws {
        #expect(try Opened("a.json", among: ["a.json": text]).messages.map { $0.contains(problem) } == [true])
    }

    @Test func dataCanBeSwitchedOffWithAnUnderscore() throws {
        let opened = try Opened("a.json", among: ["a.json": #"{"_data": "absent.csv", "elements": []}"#])
        #expect(opened.file.isSingleCard)
        #expect(opened.messages == [])
    }

    @Test func theBacksOfATemplateAreKnownForEveryRecord() throws {
        let opened = try Opened(template: #""elements": [], "back": "{{b}}.json""#, data: "b\nx\ny\nx")
        #expect(opened.file.parts().backs == [opened.folder["x.json"], opened.folder["y.json"]])
    }
}
