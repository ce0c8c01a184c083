import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import Testing

struct AttributionTests {
    /// A gem and a cost on a panel, which leaves a margin of background.
    private static let dragon = """
        {"id": "panel", "color": "#ffddaa", "transform": {"size": [260, 160]}},
        {"id": "gem", "shape": "circle", "color": "#2040a0", "transform": {"offset": [-80, 0], "size": [50, 50]}},
        {"id": "cost", "text": "Cost 3", "textColor": "#102030", "fontSize": 30,
         "transform": {"offset": [50, 0], "size": [140, 60]}}
        """

    /// Draws a card of these elements as it is, and again with `changes` made to its text, and compares the two.
    private func comparison(
        _ elements: String = dragon,
        changes: KeyValuePairs<String, String>,
        tolerance: Tolerance = Tolerance()
    ) throws -> PictureComparison {
        let engine = try makeEngine()
        let options = RenderOptions()
        func layOut(_ edit: (String) -> String) throws -> LaidOutFace {
            let card = try card(
                edit(elements), size: edit("[300, 200]"), keys: edit(##""backgroundColor": "#eeeeee""##))
            return try engine.layOut(card, options: options)
        }

        let before = try layOut { $0 }
        let after = try layOut { text in changes.reduce(text) { $0.replacing($1.key, with: $1.value) } }
        return PictureComparison(
            expected: try engine.bitmap(of: before.drawing, options: options),
            actual: try engine.bitmap(of: after.drawing, options: options),
            tolerance: tolerance,
            layout: after)
    }

    private func square(_ id: String, x: Int = 0, side: Int = 10, color: String = "red") -> String {
        #"{"id": "\#(id)", "color": "\#(color)", "transform": {"offset": [\#(x), 0], "size": [\#(side), \#(side)]}}"#
    }

    @Test(arguments: [
        ("[-80, 0]", "[-79, 0]", #"shape "gem""#),
        ("[50, 0]", "[50, 1]", #"text "cost""#),
        ("Cost 3", "Cast 3", #"text "cost""#),
        ("Cost 3", "3", #"text "cost""#),
        ("#102030", "#102031", #"text "cost""#),
        ("#2040a0", "#2041a0", #"shape "gem""#),
        ("#ffddaa", "#feddaa", #"shape "panel""#),
        ("#eeeeee", "#eeeeef", "the background"),
    ])
    func aSmallChangeFailsAndIsNamed(old: String, new: String, element: String) throws {
        let comparison = try comparison(changes: [old: new])
        #expect(!comparison.isMatch)
        #expect(comparison.elementsUnderChanges.first == element)
        #expect(comparison.description.contains(", under " + element))
    }

    @Test(arguments: [
        ("red", "blue", #"shape "gem""#),
        ("Cost", "Cast", "text elements[0].elements[1].elements[0]"),
        ("ivory", "gold", #"group "panel""#),
    ])
    func aChangeInsideAGroupIsNamed(old: String, new: String, element: String) throws {
        let panel = """
            {"id": "panel", "stack": "vertical", "padding": 20, "gap": 20, "backgroundColor": "ivory", "elements": [
              \(square("gem")), {"elements": [{"text": "Cost", "fontSize": 30}]}]}
            """
        #expect(try comparison(panel, changes: [old: new]).elementsUnderChanges.first == element)
    }

    @Test func theMostChangedComesFirstAndEqualsGoByName() throws {
        let squares = [square("b", x: -100), square("a"), square("c", x: 100, side: 20)]
        let comparison = try comparison(squares.joined(separator: ","), changes: ["red": "blue"])
        #expect(comparison.elementsUnderChanges == [#"shape "c""#, #"shape "a""#, #"shape "b""#])
    }

    @Test func ofTwoElementsOfOneSizeTheUpperIsNamed() throws {
        let squares = [square("lower", color: "green"), square("upper")]
        let comparison = try comparison(squares.joined(separator: ","), changes: ["red": "blue"])
        #expect(comparison.elementsUnderChanges == [#"shape "upper""#])
    }

    @Test func aClusterThatNoElementHoldsIsShared() throws {
        let squares = [square("small", x: -20, side: 20), square("large", x: 20, side: 60)]
        let comparison = try comparison(squares.joined(separator: ","), changes: ["red": "blue"])
        #expect(comparison.elementsUnderChanges == [#"shape "large""#, #"shape "small""#])
    }

    @Test func theDescriptionNamesOnlySix() throws {
        let squares = (0..<8).map { square("\($0)", x: 36 * $0 - 132, side: 4) }
        let comparison = try comparison(squares.joined(separator: ","), changes: ["red": "blue"])
        #expect(comparison.elementsUnderChanges.count == 8)
        #expect(comparison.description.hasSuffix(#"shape "4", shape "5" and 2 more"#))
    }

    @Test func nothingIsNamedForAMatch() throws {
        #expect(
            try comparison(changes: ["Cost": "Cast"], tolerance: Tolerance(maxPercent: 50)).elementsUnderChanges.isEmpty
        )
    }

    @Test func nothingIsNamedForAnotherSize() throws {
        #expect(try comparison(changes: ["[300, 200]": "[310, 200]"]).elementsUnderChanges.isEmpty)
    }
}
