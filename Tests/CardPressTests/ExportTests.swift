import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ExportTests {
    private let renderer: Renderer

    init() throws {
        renderer = try makeRenderer()
    }

    @Test(arguments: [PictureFormat.png, .jpeg(), .webp(), .webp(quality: 100)], [PictureSize.width(30), .scale(0.3)])
    func formatAndSizeAreChosenForEachCall(format: PictureFormat, size: PictureSize) throws {
        let picture = try renderer.export(card(#"{"color": "red"}"#, size: "[100, 200]"), as: format, size: size)
        let bitmap = try Bitmap(file: picture.bytes)
        #expect([picture.width, picture.height, bitmap.width, bitmap.height] == [30, 60, 30, 60])
        #expect(bitmap[15, 30].isNear(.red))
    }

    @Test func warningsComeWithTheBytes() throws {
        #expect(
            try renderer.export(card(#"{"text": "a", "textFont": "Georgia"}"#)).warnings.map(\.code) == [.unknownFont])
    }

    @Test func theBackCanBeAskedFor() throws {
        let card = try card("", keys: #""back": {"backgroundColor": "blue"}"#)
        #expect(try renderer.pixels(of: card, side: .back)[50, 50] == .blue)
        #expect(message { try renderer.export(Card(), side: .back) }.contains("the card has no back"))
    }

    @Test func aFontMayComeFromMemory() throws {
        let font = try sample("block.ttf")
        let card = try card(#"{"text": "A", "textFont": "Block Plain"}"#)
        let picture = try makeRenderer { $0.fontFiles = [font] }.bitmap(card)
        #expect(picture.box() == [0, 0, 50, 100])
        #expect(message { try makeRenderer { $0.fontFiles = [font, [1]] } }.contains("fontFiles[1] is damaged"))
    }

    @Test func aBitmapMayBeAnImage() throws {
        let pixels = try Bitmap(width: 2, height: 1, rgba: [255, 0, 0, 255, 0, 0, 255, 128])
        let card = try Card(size: CardSize(width: 2, height: 1), background: .color(.clear)) {
            ImageElement(try ImageSource(pixels))
        }
        #expect(try renderer.bitmap(card) == pixels)
    }

    @Test(arguments: [(2, 2), (0, 0), (-1, -1), (.max, .max)])
    func aBitmapNeedsItsBytes(width: Int, height: Int) {
        #expect(throws: CardError.self) { try Bitmap(width: width, height: height, rgba: [0, 0, 0, 0]) }
    }

    @Test func theLayoutComesAsValues() throws {
        let elements = """
            {"stack": "vertical", "padding": 10, "elements": [
              {"id": "rules", "text": "AA AA A", "textFont": "block-axes.ttf", "fontSize": 20, "alignment": "left"}]}
            """
        let measured = try renderer.measure(card(elements), size: .scale(2))
        let rules = try #require(measured[id: "rules"])
        #expect(measured.elements.map(\.kind) == [.group, .text])
        #expect([measured.width, rules.depth] == [200, 1])
        #expect([rules.box.x, rules.box.y, rules.box.width, rules.box.height] == [20, 20, 160, 80])
        #expect(rules.text?.lines == ["AA", "AA A"])
        #expect(rules.text?.fontSize == 40)
    }

    @Test func twoPicturesCanBeCompared() throws {
        let plain = try renderer.png(card(""))
        let dotted = try renderer.export(card(#"{"color": "black", "transform": {"size": [4, 2]}}"#), as: .webp()).bytes
        let comparison = try PictureComparison(expected: plain, actual: dotted)
        #expect(!comparison.isMatch)
        #expect(comparison.differingPixels == 8)
        #expect(comparison.bounds == [48, 49, 4, 2])
        #expect(try Bitmap(file: comparison.differencePNG())[50, 50] == .red)
        #expect(try PictureComparison(expected: plain, actual: dotted, tolerance: Tolerance(maxPixels: 8)).isMatch)
        #expect(throws: CardError.self) { try PictureComparison(expected: plain, actual: [1]) }
    }

    @Test func placeholdersAndGuidesAreOptions() throws {
        let draft = try card(#"{"image": "none.png"}"#)
        #expect(try makeRenderer { $0.drawsPlaceholders = true }.export(draft).warnings.map(\.code) == [.missingFile])
        #expect(try makeRenderer { $0.showsGuides = true }.png(card("")) != renderer.png(card("")))
    }

    @Test func balancedFilesAreSmallerAndHaveTheSamePixels() throws {
        let card = try Card(
            json: #"{"size": [600, 100], "elements": [{"text": "mill mill mill mill", "fontSize": 50}]}"#)
        var options = Renderer.Options()
        options.compression = .balanced
        let balanced = try Renderer(options: options).png(card)
        let fast = try Renderer().png(card)
        #expect(balanced.count < fast.count)
        #expect(try Bitmap(file: balanced).rgba == Bitmap(file: fast).rgba)
    }
}
