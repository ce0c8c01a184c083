import Batch
import CardFormats
import CardPress
import Foundation
import Rendering
import Tables
import Testing

/// What a template's one text becomes for each record.
func texts(
    _ template: String, data: some Sequence<UInt8>, name: String = "data.csv", flags: String = "", keys: String = ""
) throws -> (all: [String], run: Sandbox.Run) {
    let box = try Sandbox(["card.json": #"{\#(keys) "elements": [{"text": "\#(template)"}]}"#])
    try box.write(String(name.prefix { $0 != "#" }), data)
    let run = try box.run("cardpress check card.json --json --data '\(name)' \(flags)")
    return (
        run.json["cards"]?.items?.compactMap { $0["sides"]?.items?.first?["elements"]?.items?.first?["text"]?.text }
            ?? [], run
    )
}

struct TableTests {
    @Test(arguments: [
        "\u{FEFF}Name,Qty\r\nÉ,007\r\n", "Name;Qty\nÉ;007", "sep=;\nName;Qty\nÉ;007", "name\tQTY\rÉ\t007\r",
        " Name , Qty \n\"É\",\"007\"",
        "My deck,\n,\nName,Qty\n\n,\nÉ,007\n,\n", "Deck; draft 2\nName|Qty\nÉ|007",
    ])
    func tablesAsPeopleSaveThem(text: String) throws {
        let found = try texts("{{Name}}/{{qty}}", data: text.utf8)
        #expect(found.all == ["É/007"] && found.run.status == 0)
    }

    @Test(arguments: ["", "sep=;\n"]) func decimalCommasSurvive(head: String) throws {
        #expect(try texts("{{a}}|{{b}}", data: (head + "a;b\n1,5;x").utf8).all == ["1,5|x"])
    }

    @Test(arguments: ["Big cat,,\nbig cat,b,c\nA,1,2", "Big cat\nbig cat,b\nA,1", "\"Big\ncat\",b\nA,1"])
    func theHeaderIsToldFromATitle(text: String) throws {
        #expect(try texts("{{big cat}}", data: text.utf8).all == ["A"])
    }

    @Test(arguments: ["up\tdown\nfront\tback\nin\tout", "Hund\tdog\nRücken\tspine, back\nEi\tegg"])
    func noQuizletRowIsTakenForAHeader(text: String) throws {
        #expect(
            try Sandbox(["q.txt": text]).run("cardpress check q.txt --json --strict").json["cards"]?.items?.count == 3)
    }

    @Test(arguments: [
        ("0.00_ ", "1.50"), (#"0.00_);[Red]\(0.00\)"#, "1.50"), ("000", "002"), ("0.0%", "150.0%"), ("h:mm", "12:00"),
    ])
    func numberFormats(code: String, shown: String) {
        let found = NumberFormat(code).show(1.5, startsIn1904: false)
        #expect(found.text == shown && found.note == nil)
    }

    @Test func quotesEncodingsAndFlags() throws {
        #expect(try texts("{{a}}", data: "a,b\n\"x, \"\"y\"\"\nz\",1".utf8).all == ["x, \"y\"\nz"])
        #expect(try texts("{{a}}", data: "a\tb\né\t1".data(using: .utf16)!).all == ["é"])
        let guessed = try texts("{{a}}", data: [97, 10, 0xE9])
        #expect(
            guessed.all == ["é"] && guessed.run.errors.contains("data.csv:2: warning")
                && guessed.run.errors.contains("Windows-1252"))
        #expect(try texts("{{a}}", data: [97, 10, 0xE9], flags: "--encoding windows-1251 --strict").all == ["й"])
        #expect(try texts("{{2}}", data: "a:b\nc:d".utf8, flags: "--no-header --separator :").all == ["b", "d"])
    }

    @Test(arguments: [
        ("a,b\n1,2,3", "data.csv:2: error"), ("a,b\n\"1,2\n3,4", "never closed"), ("a,A\n1,2", "more than one column"),
        ("b,c\n1,2", "the fields of data.csv are: b, c"), ("a\n", "no records"),
    ])
    func ambiguousTablesAreRefused(text: String, problem: String) throws {
        let run = try texts("{{a}}", data: text.utf8).run
        #expect(run.status == 1 && run.errors.contains(problem))
    }

    @Test func workbookCellsReadAsShown() throws {
        let book = try Data(contentsOf: URL(fileURLWithPath: samples + "/book.xlsx"))
        let found = try texts("{{v}}", data: book, name: "book.xlsx#cards")
        #expect(found.all == ["3", "007", "0.3", "25%", "1,234.50", "2024-02-29", "TRUE", "5"])
        #expect(found.run.errors.contains("book.xlsx:11: warning") && found.run.errors.contains("number format"))
        #expect(try texts("{{v}}", data: book, name: "book.xlsx").all == ["first sheet"])
    }
}

struct TemplateTests {
    @Test(arguments: [
        ("{{ NAME | upper }} {{@index | pad: 3}}/{{@total}}", "REX 001/2"),
        ("{{breed.name}}: {{parks.name}}", "Pug: A, B"), ("{{parks.name | join: ' / '}}", "A / B"),
        ("{{photo | default: 'none'}}", "none"), ("{{n | repeat: '*'}}", "**"),
        ("{{words | split: ' ' | colours | join: '+'}}", "red+blue"),
        ("{{name | is: 'rex'}} {{name | is: words}}", "true false"), ("{{'{{'}}x}}", "{{x}}"),
        ("{{odd}}", #"<b>"{{name}}"#),
        ("<{{odd}}{{{odd}}}", #"&lt;&lt;b&gt;&quot;{{name}}<b>"{{name}}"#),
    ])
    func fieldsAndFilters(template: String, expected: String) throws {
        let data =
            #"[{"name": "Rex", "n": 2, "words": "fire water", "odd": "<b>\"{{name}}", "breed": {"name": "Pug"}, "parks": [{"name": "A"}, {"name": "B"}]}, {"photo": "p"}]"#
        #expect(
            try texts(
                template, data: data.utf8, name: "data.json",
                keys: #""lookups": {"colours": {"fire": "red", "water": "blue"}},"#
            ).all.first == expected)
    }

    @Test func conditionsAndEmptyImages() throws {
        let box = try Sandbox([
            "t.json":
                #"{"data": "d.csv", "elements": [{"id": "if", "text": "a", "if": "{{v}}"}, {"id": "unless", "text": "a", "unless": "{{v}}"}, {"image": "art/{{art}}.png"}]}"#,
            "d.csv": "v,art,n\n0,,1\n,,2\nFALSE,,3",
        ])
        let cards = try box.run("cardpress check t.json --json").json["cards"]!.items!
        #expect(
            cards.map { $0["sides"]!.items![0]["elements"]!.items!.map { $0["id"]?.text } } == [
                ["if"], ["unless"], ["unless"],
            ])
    }

    @Test func messagesNameTheRowAndTheTemplateOnce() throws {
        let box = try Sandbox([
            "t.json": #"{"data": "d.csv", "name": "{{n}}", "oops": 1, "backgroundColor": "{{c}}", "size": [9, 9]}"#,
            "d.csv": "n,c\nA,red\nB,rde\nC,blue",
        ])
        let run = try box.run("cardpress render t.json -o out")
        #expect(
            run.errors.contains(
                #"d.csv:3: error: card "B": backgroundColor: "rde" is not a colour; did you mean "red"? (template: t.json:1:66)"#
            ))
        #expect(
            run.status == 1 && run.errors.components(separatedBy: "oops").count == 2
                && box.list("out") == ["A.png", "C.png"])
    }
}

struct DeckTests {
    static let blank = #"{"size": [8, 8], "backgroundColor": "red"}"#
    static let template =
        #"{"data": "d.csv", "name": "{{n}}", "tags": "{{t}}", "size": [90, 70], "back": "back.json", "elements": [{"image": "p.png"}, {"text": "{{n}} {{t}}"}]}"#

    func deck(_ rows: String = "n,t\nA,x\nB,y\nC,x\nD,y\nE,x") throws -> Sandbox {
        let box = try Sandbox([
            "deck/t.json": Self.template, "deck/d.csv": rows, "deck/back.json": #"{"elements": [{"text": "{{t}}"}]}"#,
        ])
        try box.write("deck/p.png", PixelTests.noise.png)
        return box
    }

    @Test(arguments: [
        ("a.json", "[\(blank), \(blank)]"), ("a.json", #"{"cards": [\#(blank), \#(blank)]}"#),
        ("a.jsonl", "\(blank)\n\n\(blank)\n"),
    ])
    func deckFiles(name: String, text: String) throws {
        let box = try Sandbox([name: text])
        #expect(
            try box.run("cardpress render \(name) -o out").status == 0 && box.list("out") == ["a-001.png", "a-002.png"])
    }

    @Test func aBadLineSpoilsNoOther() throws {
        let box = try Sandbox(["a.jsonl": "\(Self.blank)\n{\"size\": [8,\n\(Self.blank)\n"])
        let run = try box.run("cardpress render a.jsonl -o out")
        #expect(run.status == 1 && run.errors.contains("a.jsonl:2:1") && box.list("out") == ["a-001.png", "a-003.png"])
    }

    @Test(arguments: [
        ("--only 2-3 --side front", ["B.png", "C.png"]), ("--only tag:Y --side back", ["B-back.png", "D-back.png"]),
        ("--only '[a]*'", ["A-back.png", "A.png"]),
    ])
    func selecting(flags: String, files: [String]) throws {
        let box = try deck()
        #expect(try box.run("cardpress render deck -o out \(flags)").status == 0 && box.list("out") == files)
        #expect(try box.bitmap("out/" + files[0]).width == 90)
    }

    @Test func aCardsBytesAreTheSameHoweverItIsRun() throws {
        let box = try deck()
        let run = try box.run(
            """
            set -e; cardpress render deck -o one -j 1; cardpress render deck -o many -j 7
            for k in 1 2 3; do cardpress render deck -o shards --shard $k/3 --json | grep -c '"path"'; done
            for n in A B C D E; do LC_ALL=tr_TR.UTF-8 FONTCONFIG_FILE=/dev/null cardpress render deck -o alone --only $n -j 3; done
            diff -r one many; diff -r one shards; diff -r one alone
            """)
        #expect(run.status == 0 && run.output == "4\n4\n2\n" && box.list("one").count == 10)
    }

    @Test func collidingNamesStopTheRunBeforeAnyFile() throws {
        let box = try deck("n,t\nOk,x\nElf,x\nelf,y\nELF,x")
        let run = try box.run("cardpress render deck -o out --shard 1/4")
        #expect(
            run.status == 2 && run.errors.contains("d.csv:4") && run.errors.contains("d.csv:3")
                && box.list() == ["deck"])
    }

    @Test(arguments: [
        "render cat.json", "render cat.json -o ./cat.png", "render . -o link", "test cat.json --golden . --update",
        "sheet cat.json -o cat.png",
    ])
    func anInputIsNeverOverwritten(command: String) throws {
        let box = try Sandbox(["cat.json": #"{"elements": [{"image": "cat.png"}]}"#])
        try box.write("cat.png", PixelTests.noise.png)
        let run = try box.run("ln -s . link; cardpress " + command)
        #expect(try run.status == 2 && run.errors.contains("overwrite") && box.read("cat.png") == PixelTests.noise.png)
    }

    @Test func aBrokenTemplatesBackIsNoCardAndMutualBacksAreCards() throws {
        let broken = try deck("x\n1")
        #expect(try broken.run("cardpress render deck -o out").status == 1 && broken.list("out").isEmpty)
        let mutual = try Sandbox([
            "a.json": #"{"elements": [], "back": "b.json"}"#, "b.json": #"{"elements": [], "back": "a.json"}"#,
        ])
        #expect(
            try mutual.run("cardpress render . -o out --side front").status == 0
                && mutual.list("out") == ["a.png", "b.png"])
    }

    @Test func namesFromDataStayInTheFolder() throws {
        let box = try deck("n,t\n../up,x\na/b:c,x")
        try box.run("cardpress render deck -o out --side front")
        #expect(box.list("out") == ["---up.png", "a-b-c.png"])
    }

    @Test func incrementalRunsDrawOnlyWhatChanged() throws {
        let box = try deck()
        func written(_ flags: String = "") throws -> String? {
            try box.run("cardpress render deck -o out --incremental --json \(flags)").json["written"]?.text
        }
        #expect(try [written(), written()] == ["10", "0"])
        try box.run("sed -i s/B,y/B,z/ deck/d.csv; rm out/C.png; echo > out/D.png; touch deck/p.png")
        #expect(try written() == "4")
        try box.write("deck/p.png", Bitmap(4, 4) { _, _ in red }.png)
        #expect(try written() == "5")
        try box.write("deck/back.json", Self.blank.utf8)
        #expect(try [written(), written("--scale 2"), written()] == ["5", "10", "10"])
        #expect(try box.run("cardpress render deck -o fresh && diff -r -x '.*' out fresh").status == 0)
    }

    @Test func flashcardsNeedNoTemplate() throws {
        let box = try Sandbox([
            "a.json": #"[{"prompt": " uno ", "answer": "one <1>"}, {"prompt": "dos", "answer": " "}]"#,
            "quizlet.txt": "uno\tone <1>\n", "t.csv": "Term,Definition\nuno,one <1>",
            "anki.txt":
                "#separator:tab\n#html:true\n#deck column:1\nSpanish\t<div><blink>uno</blink></div>[sound:a.mp3]\t\"one &lt;1&gt;<br>\"\n",
            "own.csv": "es,en,n\nuno,one,1",
        ])
        let run = try box.run(
            "cardpress render a.json quizlet.txt t.csv anki.txt -o out && cardpress render own.csv --front es --back '{{en}} &lt;{{n}}>' -o out"
        )
        #expect(run.status == 0 && run.errors.contains("the back is blank") && box.list("out").count == 10)
        #expect(try Set(box.list("out").map { try box.read("out/" + $0) }).count == 2)
        #expect(try box.run("cardpress render own.csv").errors.contains("--front"))
    }

    @Test func theLibraryStreamsResultsAndCanBeCancelled() throws {
        let cards = try (0..<60).map { try card($0 == 1 ? #"{"image": "none.png"}"# : #"{"text": "\#($0)"}"#) }
        let run = renderer.render(Deck(cards))
        let results = Array(run)
        #expect(
            run.total == 60 && run.completed == 60 && results[2].name == "card-003" && results[1].pngs.isEmpty
                && !results[1].diagnostics.isEmpty)
        #expect(try results[59].pngs[.front] == makeRenderer().png(cards[59]))
        let short = renderer.render(Deck(cards))
        for _ in short where short.completed == 3 { short.cancel() }
        #expect(short.completed == 3)
    }

    @Test func oneRendererServesManyThreads() async throws {
        let card = try Card(contentsOfFile: project + "/fixtures/specimens/markup.json")
        let (shared, expected) = (try makeRenderer(), try renderer.png(card))
        try await withThrowingTaskGroup { group in
            for _ in 0..<8 { group.addTask { try shared.png(card) } }
            for try await png in group { #expect(png == expected) }
        }
    }
}
