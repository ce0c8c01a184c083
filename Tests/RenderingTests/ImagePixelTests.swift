import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ImagePixelTests {
    @Test(arguments: 0...3) func wholePixelsComeThroughExactly(quarterTurns: Int) throws {
        let shown = try show(Bitmap.noise.png(), size: [40, 24], rotation: Double(quarterTurns * 90))
        let turnedBack = Bitmap(40, 24) { x, y in
            switch quarterTurns {
            case 0: shown[30 + x, 38 + y]
            case 1: shown[61 - y, 30 + x]
            case 2: shown[69 - x, 61 - y]
            default: shown[38 + y, 69 - x]
            }
        }
        #expect(turnedBack == .noise)
    }

    @Test func transparentEdgesLeaveNoHalo() throws {
        let clear = #""backgroundColor": "transparent""#
        let disc = try makeEngine().png(
            card(#"{"shape": "circle", "color": "white"}"#, size: "[200, 200]", keys: clear))
        #expect(try Bitmap(file: disc, name: "disc")[0, 0] == .zero)
        #expect(try show(disc, size: [61, 61], rotation: 17).rgba.allSatisfy { $0 >= 254 })
    }

    @Test(arguments: [(0.31, 20.0), (0.5, 0), (0.13, 0), (0.07, 45), (0.6, 7)])
    func shrinkingDoesNotAlias(scale: Double, rotation: Double) throws {
        let chessboard = Bitmap(600, 600) { x, y in (x + y).isMultiple(of: 2) ? .black : .white }
        let side = Length.pixels(600 * scale)
        let shown = try show(chessboard.png(), size: [side, side], rotation: rotation, cardSide: 20)
        #expect(shown.pixels.allSatisfy { $0.isNear([128, 128, 128, 255], by: 3) })
    }

    @Test func enlargingIsSmooth() throws {
        let shown = try show(Bitmap(2, 1) { x, _ in x == 0 ? .black : .white }.png(), size: [100, 50])
        let errors = (25..<75).map { x in abs(Double(shown[x, 50].x) - (Double(x) - 24.5) * 5.1) }
        #expect(errors.allSatisfy { $0 <= 2 })
    }

    @Test func fittingLeavesTheRestOfTheBoxEmpty() throws {
        #expect(try draw(#"{"image": "halves.jpg"}"#).box { $0 != .white } == [0, 25, 100, 50])
    }

    @Test(arguments: [
        (#""contentMode": "fill""#, RGBA.red),
        (#""contentMode": "fill", "focus": [1, 0.5]"#, .blue),
        (#""contentMode": "stretch", "flip": "horizontal""#, .blue),
    ])
    func contentModesFocusAndFlip(keys: String, topLeft: RGBA) throws {
        #expect(try draw(#"{"image": "halves.jpg", \#(keys)}"#)[10, 2].isNear(topLeft))
    }

    /// The corners as shown, clockwise from the top left. Stored, they are red, blue, blue, green.
    @Test(arguments: zip(1...8, ["rbbg", "brgb", "bgrb", "gbbr", "rgbb", "grbb", "bbrg", "bbgr"]))
    func orientationIsApplied(orientation: UInt8, corners: String) throws {
        let exif: [UInt8] =
            "Exif\0\0MM".utf8 + [0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0]
        var jpeg = try sample("quarters.jpg")
        jpeg.insert(contentsOf: [0xFF, 0xE1, 0, 30] + exif, at: 2)
        let shown = try show(jpeg, cardSide: 32)

        let strongest = [shown[10, 10], shown[21, 10], shown[21, 21], shown[10, 21]].map { pixel in
            zip("rgb", [pixel.x, pixel.y, pixel.z]).max { $0.1 < $1.1 }!.0
        }
        #expect(String(strongest) == corners)
        #expect(shown.box { $0 != .white } == (orientation < 5 ? [0, 8, 32, 16] : [8, 0, 16, 32]))
    }

    @Test(arguments: ["turned.png", "turned.webp"]) func otherFormatsAreTurnedToo(name: String) throws {
        let shown = try show(sample(name), cardSide: 32)
        #expect(shown.box { $0 == .red } == [8, 0, 16, 16])
        #expect(shown.box { $0 == .blue } == [8, 16, 16, 16])
    }

    @Test func theAppsOctagonSitsAtTheLeftOfAWidePicture() throws {
        let json = """
            {"backgroundColor": [1.2, 1, 9, 1],
             "imageElements": [{"imageFilename": "halves.jpg", "frameIndex": 10, "transform": {"size": [600, 600]}}]}
            """
        // The picture is 600 × 300, with its left edge at x = 350.
        let shown = try makeEngine().bitmap(Card(json: json, folder: samples))
        #expect(shown[360, 1000].isNear(.red))
        #expect(shown[660, 1000] == .white)
        #expect(shown[500, 840] == .white)
    }

    @Test func aHugeImageCostsOnlyWhatShows() throws {
        let shown = try draw(
            #"{"image": "halves.jpg", "transform": {"size": [1e9, 1e9], "offset": [3e8, 0], "rotation": 1}}"#)
        #expect(shown[50, 50].isNear(.red))
    }
}
