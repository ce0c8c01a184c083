import CardPressTestSupport
import Foundation
import Testing

/// Runs commands with random outputs among strangers' files and links. None of those is harmed unless it was named.
struct HarmPropertyTests {
    private static let commandsPerFolder = 12

    @Test(arguments: 1...16 as ClosedRange<UInt64>)
    func noFileIsHarmedThatWasNeitherNamedNorItsOwn(seed: UInt64) throws {
        var scene = try Scene(seed: seed)
        var statuses: Set<Int32> = []

        for _ in 0..<Self.commandsPerFolder {
            let command = try scene.nextCommand()
            let run = try scene.folder.run(command.line)
            statuses.insert(run.status)
            #expect((0...2).contains(run.status), "\(command.line): \(run.errors)")

            let harmed = scene.strangers.filter { path, content in scene.content(of: path) != content }.keys
            #expect(harmed.filter { !command.named.contains($0) } == [], "\(command.line)")
            for path in harmed {
                scene.strangers[path] = nil
            }
        }
        #expect(statuses.contains(0), "no command got to write anything")
    }
}

/// A deck in `deck`, and strangers' files in and around it under the names that cardpress uses.
private struct Scene {
    /// A line of shell, and the paths that it lets cardpress replace whoever wrote them.
    struct Command {
        var line: String
        var named: Set<String> = []
    }

    /// `linked` is a link to `out`.
    private static let places = [".", "deck", "out", "linked", "out/sub", "new"]
    private static let strangersPlaces = [".", "deck", "out", "out/sub"]
    private static let cardNames = ["Ant", "Bee", "bee", "Cod"]
    private static let strangersNames = [
        "Ant.png", "Bee.png", "Cod.png", "Ant-back.png", "Ant.jpg", "Bee.webp", "holiday.png", "index.html",
        "gallery-data.js", "actual/Ant.png", "expected/Bee.png", "difference/Cod.png", "deck.pdf", "t-faces-1.png",
        "t.tts.json", "notes.md",
    ]
    private static let template = #"""
        {"data": "d.csv", "name": "{{n}}", "size": [20, 20], "backgroundColor": "{{c}}", "back": {"elements": []}}
        """#

    let folder: TemporaryFolder
    /// The content of each, by its path.
    var strangers: [String: [UInt8]] = [:]
    private var random: Seeded
    private var names: [String] = []

    init(seed: UInt64) throws {
        random = Seeded(state: seed)
        folder = try TemporaryFolder(["deck/t.json": Self.template, "far/precious": "mine", "out/sub/.keep": ""])
        try folder.link("linked", to: "out")
        var paths = ["deck/t.json", "far/precious", "linked"]

        for place in Self.strangersPlaces {
            for name in Self.strangersNames + [".cardpress-journal"] where chance(oneIn: 6) {
                let path = Self.path(name, in: place)
                try folder.write(path, sample("linear.png"))
                paths.append(path)
                guard name.hasPrefix(".") || chance(oneIn: 3) else { continue }
                try folder.remove(path)
                try folder.link(path, to: folder[pick(["far/precious", "far/absent"])])
            }
        }
        for path in paths + ["far/absent"] {
            strangers[path] = content(of: path)
        }
    }

    /// Where a link leads, or else a file's bytes. It is empty if there is nothing.
    func content(of path: String) -> [UInt8] {
        let target = try? FileManager.default.destinationOfSymbolicLink(atPath: folder[path])
        return target.map { Array($0.utf8) } ?? (try? folder.read(path)) ?? []
    }

    /// It also gives the deck other rows.
    mutating func nextCommand() throws -> Command {
        names = [Self.cardNames[0], pick(Array(Self.cardNames.dropFirst()))]
        let rows = names.map { "\($0),\(pick(["red", "blue"]))\n" }
        try folder.write("deck/d.csv", ("n,c\n" + rows.joined()).utf8)

        let place = pick(Self.places)
        switch Int.random(in: 0..<7, using: &random) {
        case 0, 1: return render(in: place)
        case 2, 3: return test(in: place)
        case 4: return watch(in: place)
        case 5: return tabletop(in: place)
        default:
            let file = Self.path(pick(["deck.pdf", "holiday.png"]), in: place)
            return Command(line: "cardpress sheet deck/t.json -o \(file)", named: [file])
        }
    }

    private mutating func render(in place: String) -> Command {
        let suffix = pick(["png", "png", "jpg", "webp"])
        let line = "cardpress render deck/t.json --format \(suffix)" + some(["--gallery", "--incremental"])
        guard !chance(oneIn: 5) else { return Command(line: line) }
        return Command(line: "\(line) -o \(place)" + some(["--prune"]), named: pictures(in: place, suffix: suffix))
    }

    private mutating func test(in place: String) -> Command {
        let line = "cardpress test deck/t.json --golden \(place)" + some(["--report \(pick(Self.places))"])
        var command = Command(line: line)
        if chance(oneIn: 3) {
            let summary = Self.path("notes.md", in: pick(Self.places))
            command = Command(line: "\(line) --markdown \(summary)", named: [summary])
        }
        guard !chance(oneIn: 4) else { return command }
        command.line += " --update" + some(["--prune"])
        command.named.formUnion(pictures(in: place, suffix: "png"))
        return command
    }

    /// It is stopped after its first round, unless it has refused to start.
    private func watch(in place: String) -> Command {
        let hasEnded = "grep -qsE 'Wrote|error' .log"
        return Command(
            line: "rm -f .log; cardpress watch deck/t.json -o \(place) 2>.log & "
                + waiting(until: hasEnded) + "; grep -q Watching .log && kill $!; wait $!",
            named: pictures(in: place, suffix: "png"))
    }

    private func tabletop(in place: String) -> Command {
        let files = place == "deck" ? [] : ["t-faces-1.png", "t.tts.json"].map { Self.path($0, in: place) }
        return Command(line: "cardpress sheet deck/t.json --tts -o \(place)", named: Set(files))
    }

    /// Naming a folder names the deck's pictures in it, unless it is the deck's own folder.
    private func pictures(in place: String, suffix: String) -> Set<String> {
        guard place != "deck" else { return [] }
        return Set(names.flatMap { [$0, $0 + "-back"] }.map { Self.path("\($0).\(suffix)", in: place) })
    }

    private static func path(_ name: String, in place: String) -> String {
        place == "." ? name : "\(place == "linked" ? "out" : place)/\(name)"
    }

    private mutating func chance(oneIn count: Int) -> Bool {
        Int.random(in: 0..<count, using: &random) == 0
    }

    private mutating func pick(_ choices: [String]) -> String {
        choices[Int.random(in: choices.indices, using: &random)]
    }

    private mutating func some(_ flags: [String]) -> String {
        flags.filter { _ in chance(oneIn: 2) }.map { " " + $0 }.joined()
    }
}
