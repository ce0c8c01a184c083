import CardPressTestCards
import CardPressTestSupport
import Testing

/// cardpress replaces only what it wrote, or what the user names.
struct OwnershipTests {
    private static let listing = "find . ! -type d ! -name '.std*' -printf '%p %y %i %s\\n' | sort"

    /// It holds the card `owl.json`, and a `photo` that cardpress did not write.
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["owl.json": redCard, "cards/owl.json": redCard])
        try folder.write("photo", sample("linear.png"))
    }

    @Test(arguments: [
        ("cp photo owl.png", "render owl.json"),
        ("cp photo owl.png", "render cards"),
        ("cp photo owl.png", "render owl.json -o ."),
        ("cp photo owl.png; ln -s . here", "render . -o here --incremental"),
        ("cp photo owl.webp", "render owl.json -o . --format webp"),
        ("cp photo owl.png", "test owl.json --golden . --update"),
        ("cp photo owl.png", "watch owl.json -o ."),
        ("cp photo owl.png", "render owl.json -o new/.."),
        ("echo mine > index.html", "render cards -o new/.. --gallery"),
        ("echo mine > index.html", "test cards --golden g --update --report g/.."),
        ("ln -s photo owl.png", "render owl.json"),
        ("mkdir far; ln -s ../owl.json far; cp photo owl.png", "render far -o ."),
        ("cp photo owl-faces-1.png", "sheet owl.json --tts -o ."),
        ("echo mine > owl.tts.json", "sheet owl.json --tts -o ."),
        ("mkdir out; echo mine > out/index.html", "render owl.json -o out --gallery"),
        ("mkdir out; echo mine > out/index.html", "watch owl.json -o out"),
        ("mkdir out; echo mine > out/gallery-data.js", "watch owl.json -o out"),
        ("mkdir out; echo mine > out/index.html", "test owl.json --golden g --report out"),
        ("mkdir out; echo mine > out/index.html", "diff cards cards --report out"),
        ("mkdir -p out/actual; cp photo out/actual/other.png", "test owl.json --golden g --report out"),
        ("mkdir out far; ln -s ../far out/actual", "test owl.json --golden g --report out"),
        ("mkdir out; ln -s ../photo out/.cardpress-journal", "render owl.json -o out --incremental"),
    ])
    func aStrangersFileStopsTheRun(setUp: String, words: String) throws {
        let before = try folder.run(setUp + "; " + Self.listing).output
        let run = try folder.run("timeout 60 cardpress " + words)
        #expect(run.status == 2)
        #expect(run.errors.contains("which cardpress cannot tell for its own; delete it once if"))
        #expect(try folder.run(Self.listing).output == before)
    }

    @Test(arguments: [("owl.png", "-o owl.png"), ("cards/owl.png", "-o cards")])
    func whatTheUserNamesIsReplaced(path: String, flags: String) throws {
        #expect(try folder.run("cp photo \(path); cardpress render owl.json \(flags)").status == 0)
        #expect(try folder.bitmap(path)[0, 0] == .red)
    }

    @Test(arguments: [
        "render owl.json --gallery", "render owl.json --format jpeg", "render owl.json --format webp",
        "test owl.json --golden . --update --report .", "sheet owl.json --tts -o .",
    ])
    func whatItWroteIsReplaced(words: String) throws {
        try #require(folder.run("cardpress " + words).status == 0)
        #expect(try folder.run("sed -i s/red/blue/ owl.json; cardpress " + words).status == 0)
    }

    @Test func aPageWithNoMarkIsKnownByItsStyles() throws {
        let render = "cardpress render owl.json -o out --gallery"
        #expect(try folder.run("\(render); sed -i '/name=.generator/d' out/index.html; \(render)").status == 0)
        #expect(try folder.text("out/index.html").contains(#"<meta name="generator" content="cardpress">"#))
    }

    @Test func aReportOwnsTheScreenshotsInItsFolders() throws {
        let diff = "cardpress diff old new --update --report r"
        #expect(try folder.run("mkdir new; cp photo new/a.png; \(diff) && \(diff)").status == 0)
        #expect(try folder.read("r/actual/a.png") == sample("linear.png"))
    }

    @Test func aJournalsOtherNameIsNotWrittenTo() throws {
        let render = "cardpress render owl.json -o out --incremental"
        let run = try folder.run(
            "\(render); ln out/.cardpress-journal kept; cp kept copy; rm out/owl.png; \(render); cmp kept copy")
        #expect(run.status == 0)
    }
}
