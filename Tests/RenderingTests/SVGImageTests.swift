import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import CardPressTypesetting
import Testing

struct SVGImageTests {
    /// Red on the left and blue on the right.
    private static let halves = """
        <svg viewBox="0 0 2 1"><g opacity=".999"><rect id="left" width="1" height="1" fill="red"/>
        <rect id="right" x="1" width="1" height="1" fill="blue"/></g></svg>
        """

    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["a.svg": Self.halves])
    }

    private func inkBox(of text: String, fontSize: Int) throws -> [Int] {
        try folder.write("a.svg", "<svg viewBox='0 0 40 40' font-size='\(fontSize)'>\(text)</svg>".utf8)
        return try makeEngine().bitmap(card(#"{"image": "a.svg"}"#)).box()
    }

    private func card(_ elements: String, keys: String = #""dpi": 300"#) throws -> Card {
        let json = #"{"size": [40, 40], "backgroundColor": "white", \#(keys), "elements": [\#(elements)]}"#
        return try Card(json: json, folder: folder.path)
    }

    private func writeText(_ text: String, font: String) throws {
        let file = #"<svg viewBox="0 0 40 40"><text y="30" font-size="20" font-family="\#(font)">\#(text)</text></svg>"#
        try folder.write("text.svg", file.utf8)
    }

    @Test func aPartInPlaceLiesWhereItDoesOnThePage() throws {
        let part = try card(#"{"image": "a.svg#right", "inPlace": true}"#)
        #expect(try makeEngine().bitmap(part).box() == [20, 10, 20, 20])
    }

    @Test func theFirstOfAListThatExistsIsShown() throws {
        let list = try card(#"{"image": ["none.svg", "a.svg#right", "a.svg#left"]}"#)
        #expect(try makeEngine().bitmap(list)[20, 20] == .blue)
        #expect(message { try makeEngine().bitmap(card(#"{"image": ["b.png", "c.png"]}"#)) }.contains("c.png"))
    }

    @Test(
        arguments: [
            (#""contentMode": "fit""#, [0, 10, 20, 20]),
            (#""contentMode": "stretch""#, [0, 0, 20, 40]),
            (#""contentMode": "fill", "focus": [0, 0]"#, [0, 0, 40, 40]),
            (#""flip": "horizontal""#, [20, 10, 20, 20]),
            (#""transform": {"rotation": 90}"#, [10, 0, 20, 20]),
        ] as [(String, [Int])])
    func itIsPlacedAsABitmapIsAndStaysSharp(keys: String, redBox: [Int]) throws {
        var options = RenderOptions()
        options.size = .scale(3)
        let bitmap = try makeEngine().bitmap(card(#"{"image": "a.svg", \#(keys)}"#), options: options)
        #expect(bitmap.box { $0.isNear(.red) } == redBox.map { $0 * 3 })
        #expect(bitmap.pixels.allSatisfy { $0.isNear(.red) || $0.isNear(.blue) || $0 == .white })
    }

    @Test func aHugeOneIsDrawnOnlyWhereItShows() throws {
        let bitmap = try makeEngine().bitmap(card(#"{"image": "a.svg", "transform": {"size": [400000, 200000]}}"#))
        #expect(bitmap[18, 20].isNear(.red))
        #expect(bitmap[21, 20].isNear(.blue))
    }

    @Test(arguments: [
        #"{"image": "a.svg#right"}"#,
        #"{"text": ":b:", "fontSize": 30}"#,
        #"{"text": "<img src='a.svg#right'>", "markup": true, "fontSize": 30}"#,
        #"{"image": "data:image/svg+xml,%3Csvg viewBox='0 0 1 1'><path d='M0 0h1v1H0z' fill='%2300f'/></svg>"}"#,
    ])
    func itWorksWhereverAnImageDoes(element: String) throws {
        let bitmap = try makeEngine().bitmap(card(element, keys: #""icons": {":b:": "a.svg#right"}"#))
        #expect(bitmap[20, 20].isNear(.blue))
        #expect(bitmap.box { $0.isNear(.red) }.isEmpty)
    }

    @Test func theListHasTheRealFileAndAFileWithTheWholeNameWins() throws {
        let card = try card(#"{"image": "a.svg#right"}, {"image": "a.svg#left"}"#)
        #expect(ResolvedFace(card).files.map(\.path) == [folder["a.svg"]])

        try folder.write("a.svg#left", Bitmap(2, 2) { _, _ in .green }.png())
        #expect(ResolvedFace(card).files.map(\.path) == [folder["a.svg"], folder["a.svg#left"]])
        #expect(try makeEngine().bitmap(card)[20, 20] == .green)
    }

    @Test func anIconIsParsedOnceAndDrawnOnceForEachSizeAngleAndPhase() throws {
        let engine = try makeEngine()
        func show(x: Double, side: Int = 8, rotation: Int = 0) throws {
            let transform = #"{"size": [\#(side), \#(side)], "offset": [\#(x), 0], "rotation": \#(rotation)}"#
            _ = try engine.bitmap(card(#"{"image": "a.svg", "transform": \#(transform)}"#))
        }
        for x in -10...10 {
            try show(x: Double(x))
            try show(x: Double(x) + 0.25)
            try show(x: Double(x), side: 12)
            try show(x: Double(x), rotation: 30)
        }
        #expect(engine.drawingCounts.parsed == 1)
        #expect(engine.drawingCounts.drawn == 4)
    }

    @Test func whatWasDrawnBeforeChangesNoPixel() throws {
        let last = try card(#"{"image": "a.svg", "transform": {"rotation": 17}}"#)
        let engine = try makeEngine()
        _ = try engine.png(card(#"{"image": "a.svg#left"}, {"image": "a.svg", "transform": {"rotation": 50}}"#))
        #expect(try engine.png(last) == makeEngine().png(last))
    }

    @Test(arguments: ["block.ttf", "block.woff"]) func itsTextUsesTheCardsFonts(font: String) throws {
        let engine = try makeEngine()
        let family = try UserFonts(at: samples + "/" + font, files: FileSource()).entries[0].names.family
        try writeText("A", font: "Absent, " + family)
        let card = try card(#"{"image": "text.svg"}"#, keys: #""fonts": ["\#(samples)/\#(font)"]"#)

        // Its A is a bar one em high and half an em wide.
        #expect(try engine.bitmap(card).box().suffix(2) == [10, 20])
        #expect(engine.check(card, options: RenderOptions()).isEmpty)
    }

    @Test(arguments: ["serif", "Courier Prime", "Gill Sans"])
    func itsTextUsesTheBundledFontsAsACardsDoes(font: String) throws {
        try writeText("Wil", font: font)
        let drawn = try makeEngine().bitmap(card(#"{"image": "text.svg"}"#)).box()
        let set = try draw(#"{"text": "Wil", "fontSize": 20, "textFont": "\#(font)"}"#).box()
        #expect(abs(drawn[2] - set[2]) <= 1)
        #expect(abs(drawn[3] - set[3]) <= 1)
    }

    @Test func anInstalledFontIsFlagged() throws {
        try writeText("直", font: "serif")
        let face = try RenderEngine().layOut(card(#"{"image": "text.svg"}"#), options: RenderOptions())
        #expect(face.systemFonts.count == 1)
    }

    @Test func whatItWouldLackFailsTheCardButAnUnknownFontDoesNot() throws {
        let file = #"<svg viewBox="0 0 9 9"><image href="b.png"/><text font-family="Absent">直😀</text></svg>"#
        try folder.write("a.svg", file.utf8)
        let problems = try makeEngine().check(card(#"{"image": "a.svg"}"#), options: RenderOptions())
        try #require(problems.map(\.code) == [.leftOut, .unknownFont, .missingGlyph, .leftOut])
        #expect(problems.map(\.severity) == [.error, .warning, .error, .error])
        #expect(problems[0].message.contains(#"refers to "b.png", which is left out"#))
        #expect(problems[2].message.contains(#"no font has "直""#))
        #expect(problems[3].message.contains("😀"))
    }

    @Test(arguments: [
        ("font-family='Inter-BoldItalic'", "Inter-BoldItalic"),
        ("font-family='Noto Serif Bold' font-style='italic'", "NotoSerif-BoldItalic"),
        ("font-family='monospace' font-weight='bold'", "CourierPrime-Bold"),
        ("style='font: italic 20px Georgia'", "NotoSerif-Italic"),
    ])
    func itsTextGetsTheFaceThatACardsDoes(attributes: String, face: String) throws {
        func ink(_ bitmap: Bitmap) -> Double { bitmap.pixels.reduce(0) { $0 + Double(255 - $1.x) } }
        try folder.write(
            "a.svg", "<svg viewBox='0 0 40 40'><text y='30' font-size='20' \(attributes)>la</text></svg>".utf8)
        let drawn = try makeEngine().bitmap(card(#"{"image": "a.svg"}"#))
        let set = try makeEngine().bitmap(card(#"{"text": "la", "fontSize": 20, "textFont": "\#(face)"}"#))
        #expect(abs(ink(drawn) / ink(set) - 1) < 0.04)
    }

    @Test(
        arguments: [
            (#"<text x="10 20" y="20 30">AA</text>"#, [15, 20]),
            (#"<text x="10" y="20" dx="0 0 5"> A<tspan>AA</tspan></text>"#, [30, 10]),
            (#"<text x="10" y="20" style="text-transform: uppercase">a</text>"#, [5, 10]),
        ] as [(String, [Int])])
    func itsLettersLieWhereItSays(text: String, size: [Int]) throws {
        let family = try UserFonts(at: samples + "/block.ttf", files: FileSource()).entries[0].names.family
        try folder.write("a.svg", "<svg viewBox='0 0 40 40' font-size='10' font-family='\(family)'>\(text)</svg>".utf8)
        let card = try card(#"{"image": "a.svg"}"#, keys: #""fonts": ["\#(samples)/block.ttf"]"#)
        #expect(try makeEngine().bitmap(card).box().suffix(2) == size[...])
    }

    @Test(arguments: [
        "<text y='20' text-decoration='underline'>x</text>",
        "<text y='20' style='text-decoration-line: underline'>x</text>",
        "<text y='20' style='text-decoration: solid underline'><tspan text-decoration='none'>x</tspan></text>",
    ])
    func anUnderlineLiesBelowTheBaseline(text: String) throws {
        let box = try inkBox(of: text, fontSize: 30)
        #expect(box[1] + box[3] > 21)
    }

    @Test(arguments: [
        "<text y='20' dominant-baseline='middle'>x</text>",
        "<g dominant-baseline='middle'><text><tspan y='20'>x</tspan></text></g>",
        "<text y='20'><tspan alignment-baseline='middle'>x</tspan></text>",
    ])
    func aBaselineIsFollowed(text: String) throws {
        let box = try inkBox(of: text, fontSize: 40)
        #expect(abs(2 * box[1] + box[3] - 40) <= 1)
    }

    @Test(arguments: [
        (#""language": "de-CH""#, "fr", RGBA.red), (#""dpi": 300"#, "de", .red), (#""dpi": 300"#, "fr", .blue),
    ])
    func aSwitchFollowsTheCardsLanguage(keys: String, language: String, expected: RGBA) throws {
        let file = """
            <svg viewBox="0 0 1 1"><switch><rect systemLanguage="en, de" width="1" height="1" fill="red"/>
            <rect width="1" height="1" fill="blue"/></switch></svg>
            """
        try folder.write("a.svg", file.utf8)
        var options = RenderOptions()
        options.language = language
        #expect(try makeEngine().bitmap(card(#"{"image": "a.svg"}"#, keys: keys), options: options)[20, 20] == expected)
    }

    private func writeBlurredSquare() throws {
        let file = """
            <svg viewBox="0 0 40 40"><filter id="a" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="3"/>
            </filter><rect x="10" y="10" width="20" height="20" filter="url(#a)"/></svg>
            """
        try folder.write("a.svg", file.utf8)
    }

    @Test(arguments: [#""capInsets": 12"#, #""flip": "both""#, #""transform": {"rotation": 90}"#])
    func aFilterLooksTheSameSlicedOrTurnedByQuarters(keys: String) throws {
        try writeBlurredSquare()
        let plain = try makeEngine().bitmap(card(#"{"image": "a.svg"}"#))
        let other = try makeEngine().bitmap(card(#"{"image": "a.svg", \#(keys)}"#))
        #expect(zip(plain.pixels, other.pixels).allSatisfy { $0.isNear($1, by: 3) })
    }

    @Test func aFilterTurnsWithItsPicture() throws {
        try writeBlurredSquare()
        try folder.write("a.png", makeEngine().bitmap(card(#"{"image": "a.svg"}"#)).png())
        let turned = try ["a.svg", "a.png"].map { name in
            try makeEngine().bitmap(card(#"{"image": "\#(name)", "transform": {"rotation": 45}}"#))
        }
        #expect(zip(turned[0].pixels, turned[1].pixels).allSatisfy { $0.isNear($1, by: 3) })
    }

    @Test(arguments: [0, 34])
    func aHugeTileIsDrawnOnlyWhereItShows(rotation: Int) throws {
        let element =
            #"{"image": "a.svg", "contentMode": "tile", "tileSize": 30000, "transform": {"rotation": \#(rotation)}}"#
        #expect(try makeEngine().bitmap(card(element))[20, 20].isNear(.red))
    }

    @Test func largeTilesMeetWithNoSeam() throws {
        // The box starts 2,980 px left of the card, so a tile ends in the card's middle.
        let transform = #"{"size": [6000, 40]}"#
        let element = #"{"image": "a.svg", "contentMode": "tile", "tileSize": 3000, "transform": \#(transform)}"#
        let bitmap = try makeEngine().bitmap(card(element))
        #expect((0..<40).allSatisfy { bitmap[$0, 20].isNear($0 < 20 ? .blue : .red) })
    }

    @Test func oneThatFailsOnlyAtItsSizeIsStillPlaced() throws {
        let file = """
            <svg viewBox="0 0 1 1"><pattern id="a" width="9" height="9"/><rect width="1" height="1" fill="url(#a)"/></svg>
            """
        try folder.write("a.svg", file.utf8)
        let card = try card(#"{"image": "a.svg", "transform": {"size": [9000, 9000]}}"#)
        let error = try #require(throws: CardError.self) { try makeEngine().bitmap(card) }
        #expect(error.diagnostics.first?.message.contains("too much to draw") == true)
        #expect(error.diagnostics.first?.location?.line == 1)
    }
}
