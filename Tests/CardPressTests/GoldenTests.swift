import CardPressTesting
import Goldens
import Rendering
import Testing

struct GoldenTests {
    static let dragon =
        ##"{"size": [300, 200], "backgroundColor": "#eeeeee", "elements": [{"id": "panel", "color": "#ffddaa", "transform": {"size": [260, 160]}}, {"id": "gem", "shape": "circle", "color": "#2040a0", "transform": {"offset": [-80, 0], "size": [50, 50]}}, {"id": "cost", "text": "Cost 3", "textColor": "#102030", "fontSize": 30, "transform": {"offset": [50, 0], "size": [140, 60]}}]}"##

    func recorded() throws -> Sandbox {
        let box = try Sandbox(["dragon.json": Self.dragon])
        try #require(box.run("cardpress test dragon.json --golden g --update").status == 0)
        return box
    }

    @Test(arguments: [
        ("[-80, 0]", "[-79, 0]", #"shape "gem""#), ("[50, 0]", "[50, 1]", #"text "cost""#),
        ("Cost 3", "Cast 3", #"text "cost""#), ("#102030", "#102031", #"text "cost""#),
        ("#2040a0", "#2041a0", #"shape "gem""#), ("#ffddaa", "#feddaa", #"shape "panel""#),
        ("#eeeeee", "#eeeeef", "the background"),
    ])
    func aSmallChangeFailsAndIsNamed(old: String, new: String, culprit: String) throws {
        let box = try recorded()
        try box.write("dragon.json", Self.dragon.replacing(old, with: new).utf8)
        let run = try box.run("cardpress test dragon.json --golden g --json")
        #expect(run.status == 1 && run.errors.contains("dragon.png: ") && run.errors.contains(", under " + culprit))
        #expect(run.json["cards"]?.items?[0]["elements"]?.items?[0].text == culprit)
    }

    @Test(arguments: [
        ("rm g/dragon.png", "no golden"), ("truncate -s 200 g/dragon.png", "damaged PNG"),
        ("cardpress render dragon.json -o g --scale 2", "expected 600×400, got 300×200"),
        ("rm dragon.json", "no cards"),
    ])
    func aFailureNeverReadsAsSuccess(damage: String, said: String) throws {
        let run = try recorded().run("\(damage); cardpress test . --golden g")
        #expect(run.status == 1 && run.errors.contains(said))
    }

    @Test func goldensTravelAndOnlyUpdateWritesThem() throws {
        let box = try recorded()
        try box.run("cardpress render dragon.json -o g --compression small; cp g/dragon.png g/old.png")
        let run = try box.run(
            "LC_ALL=ja_JP.UTF-8 FONTCONFIG_FILE=/dev/null cardpress test dragon.json --golden g -j 5 --update")
        #expect(
            try run.status == 0 && run.errors.contains("old.png: no card has this golden")
                && box.read("g/dragon.png") == box.read("g/old.png"))
    }

    @Test func aFailureNamesChangedVersionsAndKeepsNamesAsText() throws {
        let box = try recorded()
        try box.write("g/.cardpress-versions.json", #"{"freetype": "1.0"}"#.utf8)
        try box.write(
            "dragon.json", Self.dragon.replacing("cost", with: "</script>&").replacing("Cost", with: "Lost").utf8)
        #expect(
            try box.run("cardpress test dragon.json --golden g --report r --junit r/j.xml").errors.contains(
                "freetype 1.0 → "))
        #expect(
            try box.text("r/j.xml").contains("&lt;/script&gt;&amp;")
                && box.text("r/index.html").split(separator: "</script>").count == 2)
        #expect(box.list("r") == ["actual", "difference", "expected", "index.html", "j.xml"])
    }

    @Test(arguments: [
        ("", 6), ("--threshold 3", 2), ("--threshold 3 --max-diff 2", 0), ("--max-diff 6%", 0), ("--max-diff 5%", 6),
        ("--ignore 0,0,2,2", 2), ("--ignore-antialiasing", 5),
    ])
    func tolerances(flags: String, failing: Int) throws {
        let box = try Sandbox()
        func base(_ x: Int, _ y: Int) -> RGBA { x < 5 ? white : x == 5 ? [100, 100, 100, 255] : black }
        try box.write("a.png", Bitmap(10, 10, base).png)
        try box.write(
            "b.png",
            Bitmap(10, 10) { x, y in
                x < 2 && y < 2
                    ? [252, 255, 255, 255]
                    : (x, y) == (5, 5) ? [140, 140, 140, 255] : (x, y) == (8, 8) ? red : base(x, y)
            }.png)
        let run = try box.run("cardpress diff a.png b.png -o d.png --json " + flags)
        #expect(
            run.status == (failing > 0 ? 1 : 0)
                && (failing == 0 || run.json["differingPixels"]?.text == String(failing)))
        #expect(try box.bitmap("d.png")[8, 8] == red)
    }

    @Test func alphaCountsButHiddenColourDoesNot() {
        let pair = [[[9, 9, 9, 0], [1, 2, 3, 254]], [[0, 0, 0, 0], [1, 2, 3, 255]]].map { (row: [RGBA]) in
            Bitmap(2, 1) { x, _ in row[x] }
        }
        #expect(
            Comparison(expected: pair[0], actual: pair[1], tolerance: Tolerance()).description
                == "1 pixel differs (50.00%) in 1×1 at 1,0")
    }

    @Test func theHelperRecordsOnlyWhenAskedAndNamesItsFiles() throws {
        let box = try Sandbox()
        var golden = Golden(named: "a", beside: box.path + "/Test.swift", tolerance: Tolerance())
        golden.isRecording = false
        #expect(golden.failure(ofPNG: PixelTests.noise.png)?.contains("no golden") == true)
        golden.isRecording = true
        #expect(golden.failure(ofPNG: PixelTests.noise.png) == nil && box.list("Goldens") == ["a.png"])
        golden.isRecording = false
        #expect(
            golden.failure(of: try card("", size: "[40, 24]"), renderer: nil)?.contains(
                "difference: \(box.path)/Goldens/a.diff.png") == true)
        #expect(box.list("Goldens") == ["a.actual.png", "a.diff.png", "a.png"])
    }

    @Test func theFailurePointsAtTheCaller() {
        withKnownIssue {
            expectGolden(png: [1], named: "none")
        } matching: {
            $0.sourceLocation?.fileID == #fileID && $0.sourceLocation?.line ?? 0 > 60
        }
    }
}
