import CardPressFormats
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

struct PatternPixelTests {
    /// 12 × 12: red corners of 4 × 4, blue edges and a green middle.
    private static let plate = """
        <svg viewBox="0 0 12 12"><path fill="red" d="M0 0H12V12H0z"/>
        <path fill="blue" d="M4 0H8V12H4z M0 4H12V8H0z"/><path fill="lime" d="M4 4H8V8H4z"/></svg>
        """

    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["plate.svg": Self.plate])
        try folder.write("plate.png", Self.plate(12, 12).png())
        try folder.write("noise.png", Bitmap.noise.png())
    }

    private static func plate(_ width: Int, _ height: Int, corner: Int = 4) -> Bitmap {
        Bitmap(width, height) { x, y in
            let isMiddle = [(corner..<width - corner).contains(x), (corner..<height - corner).contains(y)]
            return [RGBA.red, .blue, .green][isMiddle.count { $0 }]
        }
    }

    private func card(_ keys: String, size: [Int]) throws -> Card {
        try Card(
            json: #"{"size": \#(size), "backgroundColor": "white", "elements": [{\#(keys)}]}"#, folder: folder.path)
    }

    private func draw(_ keys: String, size: [Int]) throws -> Bitmap {
        try makeEngine().bitmap(card(keys, size: size))
    }

    @Test func tilesStartAtTheTopLeft() throws {
        let picture = try draw(#""image": "noise.png", "contentMode": "tile""#, size: [101, 61])
        #expect(picture == Bitmap(101, 61) { Bitmap.noise[$0 % 40, $1 % 24] })
    }

    @Test(arguments: ["6", "[6, 6]", #"["auto", 6]"#, #""20%""#])
    func aDrawnTileIsSharpAtItsSize(size: String) throws {
        let picture = try draw(#""image": "plate.svg", "contentMode": "tile", "tileSize": \#(size)"#, size: [30, 20])
        let tile = Self.plate(6, 6, corner: 2)
        #expect(picture == Bitmap(30, 20) { tile[$0 % 6, $1 % 6] })
    }

    @Test(arguments: ["plate.png", "plate.svg"]) func cornersKeepTheirSize(file: String) throws {
        #expect(try draw(#""image": "\#(file)", "capInsets": 4"#, size: [50, 21]) == Self.plate(50, 21))
    }

    @Test func cornersShrinkTogetherInASmallBox() throws {
        let picture = try draw(#""image": "plate.svg", "capInsets": 4"#, size: [20, 4])
        #expect(picture == Bitmap(20, 4) { x, _ in (2..<18).contains(x) ? .blue : .red })
    }

    /// The white card would show in every channel, and no two of the plate's colours add up to more than one.
    @Test(arguments: ["plate.png", "plate.svg"], [0, 20]) func slicesLeaveNoSeam(file: String, rotation: Int) throws {
        let transform = #""transform": {"size": [24.6, 24.6], "rotation": \#(rotation)}"#
        let picture = try draw(#""image": "\#(file)", "capInsets": 4, \#(transform)"#, size: [15, 15])
        let wide = try draw(#""image": "\#(file)", "capInsets": 4, \#(transform)"#, size: [19, 19])
        for pixel in picture.pixels + wide.pixels {
            #expect(Int(pixel.x) + Int(pixel.y) + Int(pixel.z) <= 258)
        }
    }

    @Test(arguments: [(6, 0), (7, 1)]) func insetsBeyondThePictureAreAWarning(inset: Int, count: Int) throws {
        let card = try card(#""image": "plate.png", "capInsets": \#(inset)"#, size: [40, 40])
        let engine = try makeEngine()
        #expect(engine.check(card, options: RenderOptions()).count { $0.message.contains("12 × 12 px") } == count)
        #expect(try engine.bitmap(card)[0, 0] == .red)
    }

    @Test func pixelArtIsEnlargedInBlocks() throws {
        let picture = try draw(#""image": "noise.png", "interpolation": "none""#, size: [120, 72])
        #expect(picture == Bitmap(120, 72) { Bitmap.noise[$0 / 3, $1 / 3] })
    }
}
