import CardPress
import Rendering
import Support
import Testing

struct ImageTests {
    func show(_ bytes: [UInt8], size: CardSize = CardSize(width: 32, height: 32)) throws -> Bitmap {
        try renderer.bitmap(
            Card(size: size, background: .color(.white), elements: [Element(.image(ImageElement(.bytes(bytes))))]))
    }

    /// The corners as shown, clockwise from the top left. Stored, they are red, blue, blue, green.
    @Test(arguments: zip(1...8, ["rbbg", "brgb", "bgrb", "gbbr", "rgbb", "grbb", "bbrg", "bbgr"]))
    func orientationIsApplied(value: UInt8, corners: String) throws {
        var jpeg = try Files.read(samples + "/quarters.jpg")
        jpeg.insert(
            contentsOf: [0xFF, 0xE1, 0, 30] + "Exif\0\0MM".utf8 + [
                0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, value, 0, 0,
            ], at: 2)
        let shown = try show(jpeg)
        #expect(shown.box { $0 != white } == (value < 5 ? [0, 8, 32, 16] : [8, 0, 16, 32]))
        let found = [shown[10, 10], shown[21, 10], shown[21, 21], shown[10, 21]].map {
            $0.x > 128 ? "r" : $0.y > 128 ? "g" : "b"
        }
        #expect(found.joined() == corners)
    }

    @Test(arguments: ["turned.png", "turned.webp"]) func otherFormatsAreTurnedToo(name: String) throws {
        let shown = try show(Files.read(samples + "/" + name))
        #expect(shown.box { $0 == red } == [8, 0, 16, 16] && shown.box { $0 == blue } == [8, 16, 16, 16])
    }

    @Test(
        arguments: [
            ("display-p3-16.png", [215, 93, 31, 255], 1), ("linear.png", [186, 186, 186, 255], 1),
            ("srgb-profile.png", [200, 101, 3, 255], 0), ("cmyk.jpg", red, 2),
        ] as [(String, RGBA, UInt8)])
    func colourIsConverted(name: String, expected: RGBA, slack: UInt8) throws {
        #expect(isNear(try show(Files.read(samples + "/" + name))[4, 16], expected, by: slack))
    }

    @Test(arguments: [
        ("GIF89a", "GIF"), ("....ftypheic", "HEIC"), ("....ftypavif", "AVIF"), ("<?xml?><svg>", "SVG"),
        ("version https://git-lfs.github.com", "git lfs pull"), ("", "empty"),
    ])
    func otherFilesAreNamed(content: String, name: String) {
        #expect(message { try show(Array(content.utf8)) }.contains(name))
    }

    @Test(arguments: ["turned.png", "halves.jpg", "turned.webp"]) func aTruncatedImageFailsItsCard(name: String) throws
    {
        let box = try Sandbox(["card.json": #"{"elements": [{"image": "cut"}]}"#])
        try box.write("cut", Files.read(samples + "/" + name).dropLast(name.hasSuffix("webp") ? 50 : 20))
        for command in ["check", "render"] {
            let run = try box.run("cardpress \(command) card.json")
            #expect(run.status == 1 && run.errors.contains("card.json:1:25: error") && run.errors.contains("damaged"))
        }
        #expect(box.list() == ["card.json", "cut"])
    }

    @Test func aFlippedBitIsNoticed() throws {
        var png = PixelTests.noise.png
        png[png.count / 2] ^= 1
        #expect(message { try show(png) }.contains("damaged PNG"))
    }

    @Test func anImageOverTheLimitIsRefusedFromItsHeader() {
        var png = PixelTests.noise.png
        png.replaceSubrange(16..<24, with: [0, 0, 0x50, 0, 0, 0, 0x50, 0])
        #expect(message { try show(png) }.contains("250 megapixels"))
    }

    @Test(arguments: [false, true]) func filesAreValidAndHoldThePixels(isSmall: Bool) throws {
        let (box, renderer) = (try Sandbox(), try makeRenderer { $0.prefersSmallFiles = isSmall })
        for (background, type) in [("teal", 2), ("#ff000080", 6)] {
            let card = try card(
                #"{"image": "quarters.jpg", "frame": "cloud"}, {"text": "Hi"}"#, size: "[203, 117]",
                #""backgroundColor": "\#(background)""#)
            let png = try renderer.png(card)
            try box.write("a.png", png)
            let report = try box.run("pngcheck -v a.png")
            #expect(
                report.status == 0 && report.output.contains("11811x11811 pixels/meter")
                    && report.output.contains("sRGB") && !report.output.contains("tIME"))
            #expect(png[25] == type)
            #expect(try box.bitmap("a.png") == renderer.bitmap(card))
        }
    }

    /// Grain with flat stretches of every length takes the coder that does not search for matches.
    @Test(arguments: 1...12) func grainSurvivesCompression(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let (width, grain, flat) = (
            Int.random(in: 500...700, using: &random), UInt8(seed * seed + 3),
            (0..<64).map { _ in Int.random(in: 0..<200, using: &random) }
        )
        let photo = Bitmap(width, 64) { x, y in
            x < flat[y] ? white : RGBA.random(in: 0...grain, using: &random) | [0, 0, 0, 255]
        }
        let size = CardSize(width: .pixels(Double(width)), height: 64)
        let png = try renderer.png(Card(size: size, elements: [Element(.image(ImageElement(.bytes(photo.png))))]))
        #expect(try Bitmap(file: png, name: "grain") == photo)
    }

    @Test func aPatternIsNotTakenForGrain() throws {
        let tiles = Bitmap(800, 64) { x, y in PixelTests.noise[x % 40, y % 24] }
        let card = Card(
            size: CardSize(width: 800, height: 64), elements: [Element(.image(ImageElement(.bytes(tiles.png))))])
        #expect(try renderer.png(card).count < 800 * 64 * 2)
    }

    @Test func alphaIsStraightAndOnlyThereWhenNeeded() throws {
        let clear = #""backgroundColor": "transparent""#
        #expect(try renderer.bitmap(card(##"{"color": "#ff000080"}"##, clear))[5, 5] == [255, 0, 0, 128])
        #expect(try renderer.png(card(#"{"shape": "circle", "transform": {"size": [300, 300]}}"#, clear))[25] == 2)
        #expect(isNear(try Bitmap(file: renderer.jpeg(card("", clear)), name: "jpeg")[5, 5], white))
    }
}
