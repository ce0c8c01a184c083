import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

struct EngineTests {
    static let clear = #""backgroundColor": "transparent""#
    /// Where a PNG file says whether it is RGB (2) or RGBA (6).
    static let colorTypeOffset = 25

    @Test(arguments: PNGCompression.allCases, [("teal", 2), ("#ff000080", 6)] as [(String, UInt8)])
    func filesAreValidAndHoldThePixels(compression: PNGCompression, background: (color: String, type: UInt8))
        throws
    {
        let elements = #"{"image": "quarters.jpg", "frame": "cloud"}, {"text": "Hi"}"#
        let card = try card(elements, size: "[203, 117]", keys: #""backgroundColor": "\#(background.color)""#)
        var options = RenderOptions()
        options.compression = compression
        let png = try makeEngine().png(card, options: options)
        #expect(png[Self.colorTypeOffset] == background.type)
        #expect(try Bitmap(file: png, name: "png") == makeEngine().bitmap(card))

        let folder = try TemporaryFolder()
        try folder.write("a.png", png)
        let report = try folder.run("pngcheck -v a.png")
        #expect(report.status == 0)
        #expect(report.output.contains("11811x11811 pixels/meter"))
        #expect(report.output.contains("sRGB"))
        #expect(!report.output.contains("tIME"))
    }

    @Test func alphaIsStraight() throws {
        #expect(
            try makeEngine().bitmap(card(##"{"color": "#ff000080"}"##, keys: Self.clear))[5, 5] == [255, 0, 0, 128])
    }

    @Test func alphaIsLeftOutIfNoPixelNeedsIt() throws {
        let covered = try card(#"{"shape": "circle", "transform": {"size": [300, 300]}}"#, keys: Self.clear)
        #expect(try makeEngine().png(covered)[Self.colorTypeOffset] == 2)
    }

    @Test func oneEngineServesCallsWithDifferentOptions() throws {
        let card = try card(#"{"image": "quarters.jpg"}, {"text": "Hi", "shadow": {}}"#)
        var choices = Array(repeating: RenderOptions(), count: 4)
        choices[1].size = .width(37)
        choices[2].bleed = 3
        choices[3].showsGuides = true

        let shared = try makeEngine()
        for options in choices + choices {
            #expect(try shared.png(card, options: options) == makeEngine().png(card, options: options))
        }
    }

    @Test(arguments: [1.0, 0.9]) func cardsShareTheStripsOfTheLinesThatTheyShare(opacity: Double) throws {
        func strips(_ lastLine: String) throws -> [Digest] {
            let element =
                #"{"text": "A\nA\nA\n\#(lastLine)", "textFont": "block.ttf", "fontSize": 16, "lineHeight": 2, "alignment": "left", "opacity": \#(opacity)}"#
            let face = try makeEngine().layOut(card(element, size: "[100, 128]"), options: RenderOptions())
            return face.drawing.list.strips.map(\.digest)
        }
        // Each line is 32 px high, which is two strips.
        let isShared = try zip(strips("A"), strips("AA")).map { $0 == $1 }
        #expect(isShared == [true, true, true, true, true, true, false, false])
    }

    @Test(arguments: [60, 90]) func aJPEGDoesNotDependOnTheTilesThatItShares(quality: Int) throws {
        func file(x: Int, by engine: RenderEngine) throws -> [[UInt8]] {
            let dot = #"{"shape": "circle", "transform": {"size": [30, 30], "offset": [\#(x), 0]}}"#
            let face = try engine.layOut(
                card(#"{"image": "quarters.jpg"}, \#(dot)"#, size: "[1200, 64]"), options: .init())
            return try engine.file(of: face.drawing, as: .jpeg(quality: quality), options: RenderOptions())
        }
        let used = try makeEngine()
        for x in [-500, 0, 500, -120] {
            #expect(try file(x: x, by: used) == file(x: x, by: makeEngine()))
        }
    }

    @Test func tooManyElementsAreReportedAtTheirKey() throws {
        var crowded = try Card(json: "{\"size\": [9, 9],\n\"elements\": []}")
        crowded.elements = Array(repeating: Element(.shape(ShapeElement())), count: 10_001)
        #expect(try makeEngine().check(crowded, options: RenderOptions()).map(\.location?.line) == [2])
    }
}
