import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct PlaceholderTests {
    private static let paper: RGBA = [0xE0, 0xE0, 0xE0, 255]

    private var options = RenderOptions()

    init() {
        options.drawsPlaceholders = true
    }

    @Test(arguments: [("[80, 30]", [10, 35, 80, 30]), (#"[40, "auto"]"#, [30, 30, 40, 40])])
    func itTakesTheElementsBox(size: String, expected: [Int]) throws {
        let card = try card(#"{"image": "absent.png", "transform": {"size": \#(size)}}"#)
        let bitmap = try makeEngine().bitmap(card, options: options)
        #expect(bitmap.box { $0 != .white } == expected)
        #expect(bitmap[expected[0] + 4, expected[1] + 3] == Self.paper)
    }

    @Test(arguments: [#"{"image": "absent.svg#a"}"#, #"{"text": "<img src='absent.svg#a'>", "markup": true}"#])
    func theErrorBecomesAWarning(element: String) throws {
        let problems = try makeEngine().check(card(element), options: options)
        #expect(problems.map(\.severity) == [.warning])
        #expect(problems.first?.message.hasSuffix("absent.svg, so a placeholder is drawn") == true)
        #expect(try makeEngine().check(card(element), options: RenderOptions()).map(\.severity) == [.error])
    }

    @Test(arguments: ["README.md", "../absent.png", ".", "https://example.invalid/a.png"])
    func whatIsWrongInAnotherWayStaysAnError(path: String) throws {
        let problems = try makeEngine(root: samples).check(card(#"{"image": "\#(path)"}"#), options: options)
        #expect(problems.map(\.severity) == [.error])
    }
}
