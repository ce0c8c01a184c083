import CardPress
import CardPressTestSupport
import Testing

/// The events of a run, pruning, reports and watching, through the public API alone.
struct RunTests {
    private struct Enough: Error {}

    private let folder: TemporaryFolder
    private let renderer: Renderer
    private var deck: Deck

    init() throws {
        folder = try TemporaryFolder([
            "deck/t.json": #"{"data": "d.csv", "name": "{{n}}", "size": [20, 20], "backgroundColor": "{{ink}}"}"#,
            "deck/d.csv": "n,ink\nA,red\nB,blue",
        ])
        renderer = try makeRenderer()
        deck = try Deck(paths: [folder["deck"]])
    }

    /// A word for each event.
    private func events<Picture, Outcome>(of job: DeckJob<Picture, Outcome>) throws -> [String] {
        var words: [String] = []
        try renderer.run(deck, job) { event in
            if case .started(let count, _) = event { words.append("started \(count)") }
            if case .card(let card) = event { words.append(card.name) }
            if case .deleted(let name) = event { words.append("deleted \(name)") }
            if case .finished = event { words.append("finished") }
        }
        return words
    }

    @Test func everyJobHasTheSameEvents() throws {
        let expected = ["started 2", "A", "B", "finished"]
        #expect(try events(of: .measure) == expected)
        #expect(try events(of: .export()) == expected)
        #expect(try events(of: .write(to: .folder(folder["out"]))) == expected)
        #expect(try events(of: .sheet(.contact, to: folder["all.png"])) == expected)
        #expect(try events(of: .pdf()) == expected)
        #expect(try events(of: .test(goldens: folder["goldens"])) == expected)
    }

    @Test func aListenersErrorEndsTheRunAsItIs() {
        #expect(throws: Enough.self) {
            try renderer.run(deck, .write(to: .folder(folder["out"]))) { _ in throw Enough() }
        }
        #expect(folder.list("out").isEmpty)
    }

    @Test func aTaskAwaitsTheOutcome() async throws {
        #expect(try await renderer.run(deck, .pdf()).starts(with: "%PDF-".utf8))
    }

    @Test func pruningDeletesOnlyItsOwnUnusedPictures() throws {
        _ = try renderer.write(deck, toFolder: folder["out"])
        try folder.write("out/mine.png", sample("halves.jpg"))
        try folder.write("deck/d.csv", "n,ink\nA,red".utf8)

        #expect(try renderer.run(deck, .write(to: .folder(folder["out"]))).remaining == ["B.png"])
        let pruning = DeckJob.write(to: .folder(folder["out"]), options: WriteOptions(prunes: true))
        #expect(try events(of: pruning) == ["started 1", "A", "deleted B.png", "finished"])
        #expect(folder.list("out") == ["A.png", "mine.png"])
    }

    @Test func pruningIsWithheldIfACardFails() throws {
        _ = try renderer.write(deck, toFolder: folder["out"])
        try folder.write("deck/d.csv", "n,ink\nA,red\nC,rde".utf8)
        let unused = try renderer.run(deck, .write(to: .folder(folder["out"]), options: WriteOptions(prunes: true)))
        #expect(unused.isPruningWithheld)
        #expect(folder.list("out") == ["A.png", "B.png"])
    }

    @Test mutating func pruningNeedsAnUpdateAndTheWholeDeck() throws {
        var options = GoldenOptions()
        options.prunes = true
        #expect(
            message { try events(of: .test(goldens: folder["g"], options: options)) }.contains(
                "needs `GoldenOptions.updates`"))

        options.updates = true
        deck.options.only = ["A"]
        #expect(message { try events(of: .test(goldens: folder["g"], options: options)) }.contains("the whole deck"))
        let pruning = DeckJob.write(to: .folder(folder["out"]), options: WriteOptions(prunes: true))
        #expect(message { try events(of: pruning) }.contains("the whole deck"))
    }

    @Test func theReportsAreTheCommands() throws {
        var options = GoldenOptions()
        options.reportFolder = folder["a"]
        options.junitFile = folder["a.xml"]
        options.markdownFile = folder["a.md"]
        let results = try renderer.run(deck, .test(goldens: folder["g"], options: options))

        let run = try folder.run(
            "cardpress test '\(folder["deck"])' --golden '\(folder["g"])' --report b --junit b.xml --markdown b.md --github"
        )
        for (own, commands) in [("a/index.html", "b/index.html"), ("a.xml", "b.xml"), ("a.md", "b.md")] {
            #expect(try folder.read(own) == folder.read(commands))
        }
        #expect(results.annotations.count == run.output.split(separator: "\n").count)
    }

    @Test func aFolderIsUpdatedAndPruned() throws {
        _ = try renderer.write(deck, toFolder: folder["old"])
        try folder.write("deck/d.csv", "n,ink\nA,lime".utf8)
        _ = try renderer.write(deck, toFolder: folder["new"])

        var options = GoldenOptions(updates: true)
        options.prunes = true
        let results = try renderer.compare(expectedFolder: folder["old"], actualFolder: folder["new"], options: options)
        #expect(results.tally == "0 matched, 0 failed, 1 updated, 1 deleted")
        #expect(try folder.read("old/A.png") == folder.read("new/A.png"))
    }

    @Test func aWatcherDrawsWhatASaveHasChanged() throws {
        let watcher = try DeckWatcher(deck, toFolder: folder["out"])
        try watcher.draw()
        try folder.write("deck/d.csv", "n,ink\nA,red\nB,green".utf8)
        watcher.waitForChange()

        var drawn: [String] = []
        try watcher.draw { event in
            if case .card(let card) = event, card.pictures[.front]?.isUnchanged == false { drawn.append(card.name) }
        }
        #expect(drawn == ["B"])
    }

    @Test mutating func aProgramsOwnNamesForOptionsReachItsErrors() throws {
        deck.options.only = ["Z"]
        #expect(message { try renderer.measure(deck) }.contains("no card matches `Deck.Options.only` set to Z"))
        let named = try makeRenderer { $0.optionNames = [.only: "PICK"] }
        #expect(message { try named.measure(deck) }.contains("no card matches PICK Z"))
    }
}
