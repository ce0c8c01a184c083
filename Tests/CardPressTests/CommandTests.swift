import CardPress
import Rendering
import Testing

struct CommandTests {
    static let long = [
        "t.json": #"{"data": "d.csv", "size": [900, 900], "elements": [{"text": "{{n}}", "shadow": {}}]}"#,
        "d.csv": "n\n" + (1...300).map { "\($0)\n" }.joined(),
    ]

    @Test(arguments: [
        ("", "no command"), ("rendr", #"did you mean "render""#), ("render", "no input"),
        ("render b.json", "did you mean a.json"), ("render a.json --scal 2", "--scale"),
        ("render a.json --jobs 0", "from 1"), ("render a.json --shard 0/2", "K/N"),
        ("render a.json --only x", "no card matches"), ("render two.json -o x.png", "2 pictures"),
        ("render a.json --quality 5", "JPEG"), ("render a.json --fonts none", "no font at"),
        ("render a.json -o a.json/x", "cannot make the folder"), ("sheet a.json -o x.pdf --gap 3", "unit"),
    ])
    func badCommandsCannotStart(words: String, said: String) throws {
        let box = try Sandbox(["a.json": DeckTests.blank, "two.json": "[\(DeckTests.blank), \(DeckTests.blank)]"])
        let run = try box.run("cardpress " + words)
        #expect(run.status == 2 && run.errors.contains(said) && box.list() == ["a.json", "two.json"])
    }

    @Test func pipesFormatsAndSizes() throws {
        let box = try Sandbox(["a.json": DeckTests.blank])
        let run = try box.run("cardpress render - -o - --width 20 --quiet < a.json")
        #expect(try Bitmap(file: run.bytes, name: "output") == Bitmap(20, 20) { _, _ in red } && run.errors.isEmpty)
        try box.run("cardpress render a.json --format jpeg --scale 2 --bleed 1")
        #expect(try box.read("a.jpg").starts(with: [0xFF, 0xD8]) && box.bitmap("a.jpg").width == 20)
    }

    @Test func aNamedPipeIsWrittenToAndNotReplaced() throws {
        let box = try Sandbox(["a.json": DeckTests.blank])
        #expect(
            try box.run(
                "mkfifo p.png; timeout 60 cat p.png > got & cardpress render a.json -o p.png; wait; test -p p.png"
            ).status == 0)
        #expect(try box.bitmap("got")[0, 0] == red)
    }

    @Test func aFailedCardLeavesItsOlderPicture() throws {
        let box = try Sandbox(["a.json": "{", "b.json": DeckTests.blank, "out/a.png": "old"])
        let run = try box.run("cardpress render . -o out")
        #expect(
            try run.status == 1 && run.errors.contains("out/a.png is from an earlier run")
                && box.text("out/a.png") == "old" && box.list("out") == ["a.png", "b.png"])
    }

    @Test func aFullDiskAndAClosedPipeAreErrors() throws {
        let box = try Sandbox(["a.json": #"{"elements": [{"image": "\#(samples)/quarters.jpg"}]}"#])
        let full = try box.run("ulimit -f 4; cardpress render a.json -o out")
        #expect(
            try full.status == 1 && full.errors.contains("cannot write out/a.png")
                && box.run("ls -A out").output.isEmpty)
        let closed = try box.run("set -o pipefail; cardpress render a.json -o - --scale 3 | true")
        #expect(closed.status == 1 && closed.errors.contains("broken pipe"))
    }

    @Test(arguments: [("INT", 130), ("KILL", 137)]) func aStoppedRunLeavesWholeFilesAndResumes(
        signal: String, status: Int32
    ) throws {
        let box = try Sandbox(Self.long)
        let command = "cardpress render t.json -o out --incremental -j 2"
        #expect(
            try box.run(
                "set -m; \(command) & until [ -e out/t-004.png ]; do sleep 0.002; done; kill -\(signal) $!; wait $!"
            ).status == status)
        #expect(try box.run("pngcheck -q out/*.png && ! ls -A out | grep tmp").status == 0)
        let again = try box.run(command + " --json")
        #expect(again.status == 0 && Int(again.json["unchanged"]!.text!)! >= 2 && box.list("out").count == 300)
    }

    @Test(
        arguments: [
            #""elements": [{"image": "WHERE/p.png"}]"#, #""elements": [], "fonts": ["WHERE/f.ttf"]"#,
            #""elements": [{"text": "A", "textFont": "WHERE/f.ttf"}]"#,
            #""elements": [], "data": "WHERE/d.csv""#, #""elements": [], "back": "WHERE/b.json""#,
            #""elements": [{"text": "<img src='WHERE/p.png'>", "markup": true}]"#,
            #""elements": [{"text": ":a:"}], "icons": {":a:": "WHERE/p.png"}"#,
        ], ["..", "link"])
    func theRootHolds(keys: String, way: String) throws {
        let box = try Sandbox([
            "in/a.json": "{\"size\": [9, 9], \(keys.replacing("WHERE", with: way))}", "d.csv": "a\n1",
            "b.json": DeckTests.blank,
        ])
        try box.write("p.png", PixelTests.noise.png)
        #expect(
            try box.run("ln -s .. in/link; cp '\(samples)/block.ttf' f.ttf; cardpress check in/a.json --root .").status
                == 0)
        let run = try box.run("cardpress check in/a.json --root in")
        #expect(run.status == 1 && run.errors.contains("outside the root"))
    }

    @Test(arguments: ["collage", "game", "flashcards"]) func startersAreTheExamplesAndRenderCleanly(kind: String) throws
    {
        let box = try Sandbox()
        #expect(
            try box.run(
                "cardpress init \(kind) a && diff -r a '\(project)/fixtures/\(kind)' && cardpress render a -o a/out --strict --no-system-fonts"
            ).status == 0)
        #expect(try box.run("cardpress init \(kind) a").status == 2 && box.list("a/out").count >= 2)
    }

    @Test func checkShowsTheLayout() throws {
        let box = try Sandbox([
            "a.json":
                #"{"size": [200, 100], "elements": [{"text": "Hi", "textFont": "Papyrus", "fontSize": 10, "transform": {"offset": [10, 0], "size": [40, 20]}}]}"#
        ])
        let element = try box.run("cardpress check a.json --json --scale 2").json["cards"]!.items![0]["sides"]!.items![
            0]["elements"]!.items![0]
        #expect(element["box"]?.members?.map(\.value.text) == ["180", "80", "80", "40", "0"])
        #expect(
            ["font", "fontSize", "lines"].map { element[$0]?.text } == ["NotoSerif-Regular", "20", "1"]
                && box.list() == ["a.json"])
    }

    @Test func helpFontsAndCompletions() throws {
        let box = try Sandbox()
        for topic in ["render --help", "help man", "help bash", "help zsh", "help fish"] {
            #expect(try box.run("cardpress " + topic).output.contains("incremental"))
        }
        let completed = try box.run(
            #"eval "$(cardpress help bash)"; COMP_WORDS=(cardpress sheet --dup); COMP_CWORD=2; _cardpress; echo $COMPREPLY"#
        )
        #expect(completed.output == "--duplex\n")
        let fonts = try box.run("cardpress fonts --json --no-system-fonts --fonts '\(samples)/block.ttf'").json[
            "fonts"]!.items!
        #expect(fonts.prefix(2).map { $0["source"]?.text } == ["user", "bundled"])
    }
}
