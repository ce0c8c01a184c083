import CardPressTestSupport
import Testing

struct DataTests {
    private static let csv = """
        name,faction,cost,rules,date
        Owl,Dusk,2,<b>Flying.</b>  Draw a <i>card</i>.,3 Mar 2025
        no,Dusk,1,"Two\nlines & more",24 Dec 2025
        007,Tide,"1,200",Élan 水,1 Jan 2026
        007,Tide,"1,200",Élan 水,1 Jan 2026
        """
    private static let json = #"""
        [{"name": "Owl", "faction": "Dusk", "cost": 2, "rules": "<b>Flying.</b>  Draw a <i>card</i>.", "date": "3 Mar 2025"},
         {"name": "no", "faction": "Dusk", "cost": 1, "rules": "Two\nlines & more", "date": "24 Dec 2025"},
         {"name": "007", "faction": "Tide", "cost": "1,200", "rules": "Élan 水", "date": "1 Jan 2026"},
         {"name": "007", "faction": "Tide", "cost": "1,200", "rules": "Élan 水", "date": "1 Jan 2026"}]
        """#
    private static let yaml = #"""
        - {name: Owl, faction: Dusk, cost: 2, rules: <b>Flying.</b>  Draw a <i>card</i>., date: 3 Mar 2025}
        - {name: no, faction: Dusk, cost: 1, rules: "Two\nlines & more", date: 24 Dec 2025}
        - &a {name: 007, faction: Tide, cost: "1,200", rules: Élan 水, date: 1 Jan 2026}
        - *a
        """#

    private func translated() throws -> TemporaryFolder {
        try TemporaryFolder([
            "deck/t.json": """
            {"data": "d.csv", "join": {"data": "words-{{lang}}.json", "on": "id", "optional": true}, "name": "{{word}}",
             "variables": {"lang": "de"}, "size": [8, 8], "backgroundColor": "red"}
            """,
            "deck/d.csv": "id,word\n1,one\n2,two",
            "deck/words-de.json": #"[{"id": 2, "word": "zwei"}, {"id": 1, "word": "eins"}]"#,
            "deck/words-fr.json": #"[{"id": 1, "word": "un"}, {"id": 2, "word": "deux"}]"#,
            "deck/words-it.json": #"[{"id": 2, "word": "due"}]"#,
        ])
    }

    @Test(arguments: ["d.json", "d.yaml", "\(samples)/cards.xlsx", "\(samples)/cards.ods", "\(samples)/cards.fods"])
    func oneTableGivesTheSamePicturesInEveryFormat(data: String) throws {
        let template = #"""
            {"size": [300, 120], "lookups": {"l": "\#(samples)/cards.ods#Factions"}, "backgroundColor": "{{faction | l}}",
             "elements": [{"text": "{{name}} {{cost}} {{date}}\n{{{rules}}}"}]}
            """#
        let folder = try TemporaryFolder([
            "t.json": template, "d.csv": Self.csv, "d.json": Self.json, "d.yaml": Self.yaml,
        ])
        let run = try folder.run(
            "cardpress render t.json --data d.csv -o a && cardpress render t.json --data '\(data)' -o b && diff -r a b")
        #expect(run.status == 0, "\(run.errors)")
        #expect(folder.list("b").count == 4)
    }

    @Test(arguments: [("de", ["eins", "zwei"]), ("fr", ["deux", "un"]), ("it", ["due", "one"])])
    func aFolderIsDrawnInTheLanguageThatIsSet(language: String, names: [String]) throws {
        let folder = try translated()
        let run = try folder.run("cardpress render deck --set lang=\(language) -o out --strict")
        #expect(run.status == 0, "\(run.errors)")
        #expect(folder.list("out") == names.map { $0 + ".png" })
    }

    @Test func aJoinedFileIsNotWrittenOver() throws {
        let folder = try translated()
        try folder.run("mv deck/words-de.json deck/words.pdf && sed -i 's/words-{{lang}}.json/words.pdf/' deck/t.json")
        #expect(try folder.run("cardpress sheet deck/t.json -o deck/words.pdf").status != 0)
        #expect(try folder.text("deck/words.pdf").contains("zwei"))
    }
}
