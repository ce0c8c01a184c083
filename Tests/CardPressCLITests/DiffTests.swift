import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// `a.png` is white and black with a grey edge between. Six pixels of `b.png` differ: the four at the top left by
/// three levels, one on the edge, and one that is red.
struct DiffTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
        try folder.write("a.png", Bitmap(10, 10, pixel: Self.original).png())
        try folder.write("b.png", Bitmap(10, 10, pixel: Self.changed).png())
    }

    private static func original(x: Int, y: Int) -> RGBA {
        switch x {
        case ..<5: .white
        case 5: [100, 100, 100, 255]
        default: .black
        }
    }

    private static func changed(x: Int, y: Int) -> RGBA {
        switch (x, y) {
        case (..<2, ..<2): [252, 255, 255, 255]
        case (5, 5): [140, 140, 140, 255]
        case (8, 8): .red
        default: original(x: x, y: y)
        }
    }

    @Test(arguments: [
        ("", 6),
        ("--threshold 3", 2),
        ("--max-diff 5%", 6),
        ("--ignore 0,0,2,2", 2),
        ("--ignore 0,0,2,2 --ignore 5,5,1,1", 1),
        ("--ignore-antialiasing", 5),
    ])
    func whatIsOutsideTheToleranceFails(flags: String, differing: Int) throws {
        let run = try folder.run("cardpress diff a.png b.png -o d.png --json " + flags)
        #expect(run.status == 1)
        #expect(try run.json()["differingPixels"]?.text == String(differing))
        #expect(try folder.bitmap("d.png")[8, 8] == .red)
    }

    @Test(arguments: ["--threshold 3 --max-diff 2", "--max-diff 6%"])
    func whatIsWithinTheTolerancePassesAndIsStillShown(flags: String) throws {
        let run = try folder.run("cardpress diff a.png b.png -o d.png " + flags)
        #expect(run.status == 0)
        #expect(run.errors.hasSuffix(", within the tolerance\n"))
        #expect(try folder.bitmap("d.png")[8, 8] == .red)
    }

    @Test func theJSONHasNeitherCardsNorElements() throws {
        let keys = try folder.run("cardpress diff a.png b.png --json").json().members?.map(\.key)
        #expect(keys == ["version", "ok", "differingPixels", "percent", "bounds", "expectedSize", "actualSize"])
    }

    @Test func anImageMayComeFromAPipe() throws {
        #expect(try folder.run("cat a.png | cardpress diff - a.png").status == 0)
    }
}
