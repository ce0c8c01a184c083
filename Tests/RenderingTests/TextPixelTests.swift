import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// In `block.ttf`, an `A` is a bar one em high and half an em wide, on an advance of one em.
struct TextPixelTests {
    func drawBlocks(_ keys: String) throws -> Bitmap {
        try draw(#"{"textFont": "block.ttf", \#(keys)}"#)
    }

    @Test(arguments: [
        (#""text": "AA""#, [0, 25, 75, 50]),
        (#""text": "A", "fontSize": 20"#, [40, 40, 10, 20]),
        (#""text": "A", "fontSize": 20, "alignment": "left", "verticalAlignment": "top""#, [0, 0, 10, 20]),
        (#""text": "A", "fontSize": 20, "alignment": "trailing", "verticalAlignment": "bottom""#, [80, 80, 10, 20]),
        (#""text": "AA", "fontSize": 20, "letterSpacing": 1"#, [20, 40, 50, 20]),
        (#""text": "A A AAAA", "fontSize": 20, "alignment": "justified""#, [0, 30, 90, 40]),
        (#""text": "A", "fontSize": 20, "border": {"width": 4}"#, [36, 36, 18, 28]),
    ])
    func inkLiesWhereTheKeysSay(keys: String, box: [Int]) throws {
        #expect(try drawBlocks(keys).box() == box)
    }

    @Test func glyphsPiledOnOneSpotDrawAsOne() throws {
        func pile(_ count: Int) throws -> Bitmap {
            try drawBlocks(#""text": "\#(String(repeating: "A", count: count))", "fontSize": 40, "letterSpacing": -1"#)
        }
        #expect(try pile(9000) == pile(1))
    }

    @Test func noLinesStrokeCoversAnothersLetters() throws {
        let shown = try drawBlocks(#""text": "A\nA", "fontSize": 20, "textColor": "red", "border": {"width": 8}"#)
        #expect((30..<70).allSatisfy { shown[45, $0] == .red })
    }

    @Test func rightToLeftRunsAreReordered() throws {
        let shown = try draw(#"{"text": "abc <span color=red>א</span>בג", "markup": true}"#, size: "[300, 80]")
        let others = shown.box { $0 == .black }
        #expect(shown.box { $0 == .red }[0] >= others[0] + others[2])
    }

    @Test func iconsScaleWithTheText() throws {
        let keys = #""backgroundColor": "white", "icons": {":x:": "halves.jpg"}"#
        let shown = try makeEngine().bitmap(card(#"{"text": ":x:", "fontSize": 20}"#, keys: keys))
        #expect(shown.box { $0.y < 128 }.suffix(2) == [40, 20])
    }

    @Test(arguments: [
        ("Block Web", 50), ("BlockTwo-Regular", 50), ("Block Variable", 50), ("Block Variable Bold", 80),
        ("Block Variable Black", 100),
    ])
    func aCardsFontsAreFoundByName(name: String, width: Int) throws {
        let card = try card(
            #"{"text": "A", "textFont": "\#(name)"}"#, keys: #""backgroundColor": "white", "fonts": ["."]"#)
        let engine = try makeEngine()
        #expect(engine.check(card, options: RenderOptions()) == [])
        #expect(try engine.bitmap(card).box() == [0, 0, width, 100])
    }

    @Test func aDamagedFontIsAnError() {
        let said = message { try makeEngine().png(card("", keys: #""fonts": ["halves.jpg"]"#)) }
        #expect(said.contains("halves.jpg is damaged or not a font"))
    }

    /// The bar covers columns 30 to 49 and rows 30 to 69.
    @Test(arguments: [
        (#""text": "A", "textColor": "transparent""#, RGBA.white),
        (##""text": "A", "textColor": "#ff000080""##, RGBA(255, 127, 127, 255)),
        (#""text": "A", "textColor": {"linear": ["transparent", "transparent"]}"#, RGBA.white),
        (#""text": "<span color=transparent>A</span>", "markup": true"#, RGBA.white),
        (#""text": "A", "textColor": "transparent", "shadow": {"radius": 0}"#, RGBA.white),
    ])
    func aBorderDoesNotShowThroughItsLetters(keys: String, inside: RGBA) throws {
        let shown = try drawBlocks(#"\#(keys), "fontSize": 40, "border": {"width": 4}"#)
        #expect([25, 26, 29, 30, 49, 50].map { shown[$0, 50] } == [.white, .black, .black, inside, inside, .black])
    }

    @Test func noLinesStrokeShowsThroughAnothersLetters() throws {
        let shown = try drawBlocks(
            #""text": "A\nA", "fontSize": 20, "textColor": "transparent", "border": {"width": 8}"#)
        #expect((30..<70).allSatisfy { shown[45, $0] == .white })
    }

    /// The bar starts in the middle of column 30.
    @Test func noBackgroundShowsBetweenABorderAndItsLetter() throws {
        let keys = ##""text": "A", "fontSize": 39, "textColor": "#000000fe", "border": {"width": 4}"##
        #expect(try drawBlocks(keys)[30, 50].isNear(.black))
    }

    @Test(arguments: [
        ("block-family.ttc", "A", 50), ("block-family.ttc", "<b>A</b>", 80), ("block-variable.ttf", "<b>A</b>", 80),
    ])
    func aFontFileGivesItsRegularFaceAndItsOwnBold(file: String, text: String, width: Int) throws {
        #expect(try draw(#"{"text": "\#(text)", "markup": true, "textFont": "\#(file)"}"#).box() == [0, 0, width, 100])
    }

    @Test func aFontThatDrawsNothingIsAWarning() throws {
        let card = try card(#"{"text": "A", "textFont": "block-colr1.ttf"}"#)
        let said = try makeEngine().check(card, options: RenderOptions())
        #expect(said.map(\.severity) == [.warning])
        #expect(said.map { $0.message.contains("Block Painted has glyphs in a format that cannot be drawn") } == [true])
    }

    @Test func aLigatureInTwoColoursHasTheShapeAndTheBorderOfAPlainOne() throws {
        func ligature(_ text: String) throws -> Bitmap {
            let keys = #""markup": true, "textFont": "serif", "textColor": "red", "border": {"width": 2}"#
            return try draw(#"{"text": "\#(text)", \#(keys)}"#)
        }
        let plain = try ligature("fi")
        let divided = try ligature("f<span color=blue>i</span>")
        #expect(divided.box { $0 == .red }[0] == plain.box { $0 == .red }[0])
        #expect(divided.box { $0 == .blue }[0] == 50)
        #expect(divided.pixels.map(\.y) == plain.pixels.map(\.y))
    }
}
