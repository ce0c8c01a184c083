import CardPressResolve
import Testing

struct JoinTests {
    private static let cards = "id,title,cost\nowl,Owl,2\neel,Eel,1"

    private func opened(join: String, text: String = "{{title}}", _ files: [String: String]) throws -> Opened {
        try Opened(template: #""join": \#(join), "elements": [{"text": "\#(text)"}]"#, data: Self.cards, and: files)
    }

    @Test func aFilledCellWinsAndAnEmptyOneDoesNot() throws {
        let deck = try opened(
            join: #"{"data": "w.csv", "on": "id"}"#, text: "{{title}} {{cost}} {{note}}",
            ["w.csv": "id,title,note\neel,,b\nowl,Eule,a\ncat,Katze,c"])
        #expect(deck.words == [["Eule 2 a"], ["Eel 1 b"]])
        #expect(deck.messages.isEmpty)
    }

    @Test(arguments: [("titel", true), ("note", false), ("title2", false)])
    func aColumnThatIsNearlyAFieldIsAWarning(column: String, warns: Bool) throws {
        let deck = try opened(join: #"{"data": "w.csv", "on": "id"}"#, ["w.csv": "id,\(column)\nowl,Eule\neel,Aal"])
        #expect(deck.messages.map { $0.contains(#"did you mean "title"?"#) } == (warns ? [true, true] : []))
    }

    @Test func soIsSuchAKeyInOneJSONRecord() throws {
        let records = #"[{"title": "A"}, {"titel": "B"}, {"other": "C"}, {"title": "D", "titel": "d"}]"#
        let deck = try Opened(template: #""elements": [{"text": "{{title}}"}]"#, data: records, dataName: "d.json")
        #expect(deck.cards.map(\.diagnostics.count) == [0, 1, 0, 0])
    }

    @Test(arguments: [("owl,Eule", 0), ("", 0), ("Eule,Eule", 2)])
    func anOptionalJoinWhoseRowsMatchNothingIsAWarning(rows: String, warnings: Int) throws {
        let deck = try opened(join: #"{"data": "w.csv", "on": "id", "optional": true}"#, ["w.csv": "id,title\n" + rows])
        #expect(deck.messages.map { $0.contains("the join does nothing") } == Array(repeating: true, count: warnings))
    }

    @Test func aLaterJoinWinsAndMayBeByKey() throws {
        let deck = try opened(
            join:
                #"[{"data": "a.csv", "on": ["id", "card"]}, {"data": "b.yaml", "on": ["id", "@key"], "optional": true}]"#,
            ["a.csv": "card,title\nowl,Eule\neel,Aal", "b.yaml": "eel:\n  title: Anguille"])
        #expect(deck.words == [["Eule"], ["Anguille"]])
    }

    @Test(arguments: [
        ("id,title\nowl,Eule", #"w.csv has no row whose id is "eel""#),
        ("id,title\nowl,a\neel,b\neel,c", #"w.csv has the id "eel" twice, in lines 3 and 4"#),
        ("key,title\nowl,a", #""id""#),
    ])
    func aRowThatIsMissingOrDoubleIsAnError(joined: String, cause: String) throws {
        let deck = try opened(join: #"{"data": "w.csv", "on": "id"}"#, ["w.csv": joined])
        #expect(deck.messages.map { $0.contains(cause) } == [true], "\(deck.messages)")
    }

    @Test(arguments: [
        #""join": {"data": "w.csv", "on": "id"}, "backgroundColor": "{{colour}}""#,
        #""lookups": {"l": "w.csv"}, "backgroundColor": "{{id | l}}""#,
    ])
    func aWrongCellIsToldWithItsOwnFileAndRow(keys: String) throws {
        let deck = try Opened(template: keys, data: Self.cards, and: ["w.csv": "id,colour\neel,red\n\nowl,bleu"])
        #expect(deck.messages.map { $0.hasPrefix("w.csv:4") } == [true], "\(deck.messages)")
    }

    @Test func aLookupFileGivesItsSecondCellOrItsRow() throws {
        let deck = try Opened(
            template: """
                "lookups": {"two": "two.csv", "many": "many.csv"},
                "elements": [{"text": "{{id | two | default: title}}"}, {"each": "{{id | many}}", "text": "{{item.b}}"}]
                """,
            data: Self.cards, and: ["two.csv": "k,v\nowl,Eule", "many.csv": "k,a,b\nowl,1,2\neel,3,4"])
        #expect(deck.words == [["Eule", "2"], ["Eel", "4"]], "\(deck.messages)")
    }

    @Test func aJoinedCellStaysText() throws {
        let deck = try opened(
            join: #"{"data": "w.csv", "on": "id"}"#, text: "{{title}} {{{title | markdown}}}",
            ["w.csv": "id,title\nowl,{{cost}}\neel,<img src=a.png>"])
        #expect(deck.words == [["{{cost}} {{cost}}"], ["<img src=a.png> <img src=a.png>"]])
        #expect(deck.neededPaths.joined().allSatisfy { !$0.hasSuffix("png") })
    }

    @Test func aPathFromACellMayHaveBackslashes() throws {
        let deck = try Opened(template: #""elements": [{"image": "{{art}}"}]"#, data: "art\nart\\a.png")
        #expect(deck.neededPaths.joined().contains("art/a.png"))
    }
}
