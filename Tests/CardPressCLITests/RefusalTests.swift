import CardPressTestSupport
import Testing

/// A command line that is wrong ends with status 2, says why and writes nothing.
struct RefusalTests {
    private func expectRefusal(of words: String, saying message: String) throws {
        let folder = try TemporaryFolder(["a.json": redCard, "two.json": "[\(redCard), \(redCard)]"])
        let run = try folder.run("cardpress " + words)
        #expect(run.status == 2)
        #expect(run.errors.contains(message))
        #expect(folder.list() == ["a.json", "two.json"])
    }

    @Test(arguments: [
        ("", "no command"),
        ("rendr", #"did you mean "render""#),
        ("a.json", "did you mean `cardpress render a.json`"),
        ("render a.json --scal 2", "did you mean --scale"),
        ("render a.json -z", "see `cardpress render --help`"),
        ("render a.json --side", "write --side front|back|both"),
        ("render a.json -o --quiet", "-o needs a value"),
        ("render a.json --quiet=yes", "--quiet takes no value"),
        ("render a.json -j1 --jobs 2", "--jobs is given twice"),
    ])
    func wordsThatCannotBeParsed(words: String, message: String) throws {
        try expectRefusal(of: words, saying: message)
    }

    @Test(arguments: [
        ("render", "no input"),
        ("render b.json", "did you mean a.json"),
        ("render - --data -", "standard input is named twice"),
        ("render a.json --only x", "no card matches"),
        ("render a.json --fonts none", "no font at"),
        ("diff a.json", "two images"),
        ("diff none.png none.png", "cannot read none.png"),
        ("watch - -o out", "cannot be watched"),
        ("watch b.json -o out", "did you mean a.json"),
        ("init gam new", #"did you mean "game""#),
        ("fonts a.json", "takes no input"),
    ])
    func inputsThatAreMissingOrWrong(words: String, message: String) throws {
        try expectRefusal(of: words, saying: message)
    }

    @Test(arguments: [
        ("render a.json --jobs 0", "from 1"),
        ("render a.json --shard 0/2", "K/N"),
        ("render a.json --shard 3/2", "K/N"),
        ("render a.json --scale 0", "above 0"),
        ("render a.json --bleed -1mm", "such as 3mm"),
        ("render a.json --format gif", "use one of: png, jpeg, webp"),
        ("render a.json --root none", "a folder that exists"),
        ("render a.json --encoding none", "such as windows-1252"),
        ("test a.json --golden g --max-diff 101%", "0% to 100%"),
        ("test a.json --golden g --ignore 1,2,3", "four whole numbers"),
        ("sheet a.json -o x.pdf --gap 3", "unit"),
        ("sheet a.json -o x.pdf --paper 100x100", "use a4"),
    ])
    func valuesThatAreWrong(words: String, message: String) throws {
        try expectRefusal(of: words, saying: message)
    }

    @Test(arguments: [
        ("render a.json --quality 5", "JPEG"),
        ("render a.json -o x.jpg --compression small", "is for PNG and WebP files"),
        ("render a.json --scale 2 --width 9", "cannot go with --scale"),
        ("render a.json -o - --incremental", "cannot go with -o -"),
        ("render a.json -o x.png --gallery", "needs a folder"),
        ("render a.json --shard 1/2 --gallery", "needs the whole deck"),
        ("sheet a.json -o x.png --paper a4", "is for PDF sheets"),
        ("sheet a.json -o x.pdf --base-url here", "is for --tts"),
        ("sheet a.json -o x.pdf --back-offset 1mm,1mm", "needs --duplex"),
        ("sheet a.json -o x.pdf --paper card --gap 1mm", "cannot go with --paper card"),
        ("sheet a.json -o x.pdf --fold --side front", "cannot go with --fold"),
        ("sheet a.json -o x.pdf --paper card --max-ink 240", "add --cmyk"),
        ("sheet a.json -o out --tts --side front", "cannot go with --tts"),
    ])
    func optionsThatWouldHaveNoEffect(words: String, message: String) throws {
        try expectRefusal(of: words, saying: message)
    }

    @Test(arguments: [
        ("render two.json -o x.png", "2 pictures"),
        ("render a.json -o a.json/x", "cannot make the folder"),
        ("render a.json -o x.gif", "does not write .gif"),
        ("render a.json -o x.pdf", "use `cardpress sheet`"),
        ("render a.json -o x.png --format jpeg", "does not match"),
        ("test a.json", "test needs --golden"),
        ("test a.json --golden r/actual --report r", "would overwrite the goldens"),
        ("diff a.png b.png -o d.jpg", "is a PNG file"),
        ("sheet a.json -o out", "cannot tell what kind of sheet"),
        ("sheet a.json -o x.pdf --tts", "writes several files"),
        ("watch a.json -o x.png", "writes to a folder"),
    ])
    func outputsThatDoNotFit(words: String, message: String) throws {
        try expectRefusal(of: words, saying: message)
    }

    @Test func aRefusalIsInTheJSONToo() throws {
        let result = try TemporaryFolder().run("cardpress rendr --json").json()
        #expect(result["ok"]?.text == "false")
        #expect(result[path: "diagnostics.0.message"]?.text == #"unknown command "rendr""#)
    }
}
