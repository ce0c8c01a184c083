import CardPressTestCards
import CardPressTestSupport
import Testing

/// Outputs that are not plain files, and runs that cannot write them to the end.
struct WritingTests {
    private static let photoCard = #"{"elements": [{"image": "\#(samples)/quarters.jpg"}]}"#

    @Test func aNamedPipeIsWrittenToAndNotReplaced() throws {
        let folder = try TemporaryFolder(["a.json": redCard])
        try folder.run("mkfifo p.png; timeout 60 cat p.png > got & cardpress render a.json -o p.png; wait")
        #expect(try folder.run("test -p p.png").status == 0)
        #expect(try folder.bitmap("got")[0, 0] == .red)
    }

    @Test func aFullDiskFailsTheRunAndLeavesNoFile() throws {
        let folder = try TemporaryFolder(["a.json": Self.photoCard])
        let run = try folder.run("ulimit -f 4; cardpress render a.json -o out")
        #expect(run.status == 1)
        #expect(run.errors.contains("cannot write out/a.png"))
        #expect(try folder.run("ls -A out").output.isEmpty)
    }

    @Test func aDiskThatIsFullBeforeTheFirstCardFailsTheRunToo() throws {
        let render = "cardpress render a.json -o out --incremental"
        let run = try TemporaryFolder(["a.json": redCard]).run("\(render); (ulimit -f 0; \(render) 2>/dev/null)")
        #expect(run.status == 1)
    }

    @Test func aClosedPipeFailsTheRun() throws {
        let folder = try TemporaryFolder(["a.json": Self.photoCard])
        let run = try folder.run("set -o pipefail; cardpress render a.json -o - --scale 3 | true")
        #expect(run.status == 1)
        #expect(run.errors.contains("broken pipe"))
    }

    /// Reading a pipe that nobody writes to stands for work that would never end.
    @Test(arguments: [("render", "INT"), ("check", "TERM"), ("test --golden g", "TERM")])
    func aSignalEndsARunThatCannotStop(words: String, signal: String) throws {
        let run = try TemporaryFolder().run(
            """
            mkfifo card.json; set -m; timeout --foreground -s KILL 60 cardpress \(words) card.json --json &
            exec 3> card.json; kill -\(signal) $!; wait $!
            """)
        #expect(run.status == 130)
        #expect(try run.json()["ok"]?.text == "false")
    }

    @Test(arguments: [("INT", 130), ("KILL", 137)])
    func aStoppedRunLeavesWholeFilesAndResumes(signal: String, status: Int32) throws {
        let folder = try TemporaryFolder([
            "t.json": #"{"data": "d.csv", "size": [900, 900], "elements": [{"text": "{{n}}", "shadow": {}}]}"#,
            "d.csv": "n\n" + (1...300).map { "\($0)\n" }.joined(),
        ])
        let command = "cardpress render t.json -o out --incremental -j 2"

        // Without job control, a shell has its background commands ignore SIGINT.
        let stopped = try folder.run(
            """
            set -m; \(command) &
            \(waiting(until: "[ -e out/t-004.png ]"))
            kill -\(signal) $!; wait $!
            """)
        #expect(stopped.status == status)
        #expect(try folder.run("pngcheck -q out/*.png").status == 0)
        #expect(try !folder.run("ls -A out").output.contains("tmp"))

        let resumed = try folder.run(command + " --json")
        let unchanged = try #require(resumed.json()["unchanged"]?.text.flatMap { Int($0) })
        #expect(resumed.status == 0)
        #expect(unchanged >= 2)
        #expect(folder.list("out").count == 300)
    }
}
