import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Tokens, mirrored bleed and turned pictures.
struct FinishingTests {
    /// No two of its corners are alike, and it has soft edges and transparency.
    private static let uneven = """
        "size": [30, 20], "backgroundColor": {"linear": ["red", "#0000ff80"], "angle": 30},
        "elements": [{"id": "dot", "shape": "circle", "color": "lime", "transform": {"position": [1, 2], "size": [9, 7]}}]
        """

    private func draw(_ keys: String, adjust: (inout Renderer.Options) -> Void = { _ in }) throws -> Bitmap {
        var options = Renderer.Options()
        adjust(&options)
        return try Renderer(options: options).bitmap(Card(json: "{\(keys)}"))
    }

    @Test(arguments: [#""circle""#, #""hexagon""#, #"{"path": "M5 0 L10 5 L5 10 L0 5 Z"}"#])
    func aTokenIsClearOutsideItsFrame(frame: String) throws {
        let token = try draw(#""size": [40, 40], "backgroundColor": "red", "frame": \#(frame)"#)
        #expect([token[20, 20], token[3, 20], token[36, 20]] == [.red, .red, .red])
        #expect([token[2, 2].w, token[37, 2].w, token[2, 37].w, token[37, 37].w] == [0, 0, 0, 0])
    }

    @Test func aTokenWithBleedIsLeftForThePrinterToCut() throws {
        #expect(try draw(#""size": [40, 40], "bleed": 4, "backgroundColor": "red", "frame": "circle""#)[0, 0] == .red)
    }

    @Test func aBackHasTheMirrorImageOfItsFrontsFrame() throws {
        let card = try Card(
            json: """
                {"size": [40, 40], "frame": {"path": "M0 0 L9 0 L0 9 Z"}, "elements": [], "back": {"backgroundColor": "red"}}
                """)
        let back = try Renderer().pixels(of: card, side: .back)
        #expect([back[38, 30], back[1, 30]].map(\.w) == [255, 0])
        #expect(try Card(json: card.jsonText) == card)
    }

    @Test(arguments: [3, 45])
    func anExtendedBleedMirrorsTheCardAsItIsWithoutOne(bleed: Int) throws {
        let bare = try draw(Self.uneven)
        let extended = try draw(#""bleed": \#(bleed), "cornerRadius": 5, \#(Self.uneven)"#) { $0.extendsBleed = true }
        #expect([extended.width, extended.height] == [30 + 2 * bleed, 20 + 2 * bleed])

        func source(_ place: Int, side: Int) -> Int {
            place < 0 ? source(-1 - place, side: side) : place < side ? place : source(2 * side - 1 - place, side: side)
        }
        let expected = Bitmap(extended.width, extended.height) { x, y in
            bare[source(x - bleed, side: 30), source(y - bleed, side: 20)]
        }
        #expect(extended.rgba == expected.rgba)
    }

    @Test func extendingNoBleedIsWarnedOf() throws {
        var options = Renderer.Options()
        options.extendsBleed = true
        #expect(
            try Renderer(options: options).check(Card()).map(\.hint) == ["add `Renderer.Options.bleed` set to 0.125in"])
    }

    @Test func aTurnedPictureHasTheSamePixels() throws {
        let upright = try draw(Self.uneven)
        #expect(try draw(Self.uneven) { $0.rotation = .right }.rgba == Bitmap(20, 30) { upright[$1, 19 - $0] }.rgba)
        #expect(try draw(Self.uneven) { $0.rotation = .left }.rgba == Bitmap(20, 30) { upright[29 - $1, $0] }.rgba)
        let half = Bitmap(30, 20) { upright[29 - $0, 19 - $1] }
        #expect(try draw(Self.uneven) { $0.rotation = .upsideDown }.rgba == half.rgba)
    }

    @Test func aBackTurnsTheOppositeWay() throws {
        var options = Renderer.Options()
        options.rotation = .right
        let card = try Card(json: #"{"elements": [], "back": {\#(Self.uneven)}}"#)
        let back = try Renderer(options: options).pixels(of: card, side: .back)
        #expect(try back.rgba == draw(Self.uneven) { $0.rotation = .left }.rgba)
    }

    @Test func aWidthAndTheBoxesAreThoseOfTheTurnedPicture() throws {
        var options = Renderer.Options()
        options.rotation = .right
        options.size = .width(40)
        let measured = try Renderer(options: options).measure(Card(json: "{\(Self.uneven)}"))
        #expect([measured.width, measured.height] == [40, 60])

        // Upright, the dot's centre is at (11, 11).
        let box = try #require(measured[id: "dot"]?.box)
        #expect([box.x + box.width / 2, box.y + box.height / 2, box.rotation] == [29, 11, 90])
    }

    @Test func guidesShowOnACardOfTheirOwnColour() throws {
        let red = try draw(#""size": [200, 200], "bleed": 10, "backgroundColor": "red""#) { $0.showsGuides = true }
        #expect((7...12).map { red[$0, 100] } == [.red, .white, .red, .red, .white, .red])
    }

    @Test func aTokensSafeZoneFollowsItsOutline() throws {
        let keys = #""size": [200, 200], "dpi": 160, "frame": "circle", "backgroundColor": "black""#
        let token = try draw(keys) { $0.showsGuides = true }
        // 80 pixels from the centre, along a diagonal.
        #expect(token[43, 43] == [0, 128, 255, 255])
        #expect([token[100, 100], token[35, 35]] == [[0, 0, 0, 255], [0, 0, 0, 255]])
    }
}
