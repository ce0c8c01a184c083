import CardPressTestCards
import CardPressTestSupport
import CardPressTesting
import Testing

/// Whole pictures against their goldens. Pixels whose values can be worked out are tested with their modules.
struct PictureTests {
    @Test(arguments: Shape.frames) func framesLookRight(frame: Shape) throws {
        let element =
            #"{"shape": "\#(frame)", "color": "gold", "border": {"width": 3}, "transform": {"size": [56, 56]}}"#
        expectGolden(try card(element, size: "[64, 64]"), named: "frame-\(frame)")
    }

    @Test(arguments: ["emoji", "markup", "effects"]) func specimensLookRight(name: String) throws {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        options.size = .scale(0.5)
        let card = try Card(contentsOfFile: "\(project)/fixtures/specimens/\(name).json")
        expectGolden(card, named: name, renderer: try Renderer(options: options))
    }

    @Test func cutTextEndsInAnEllipsis() throws {
        let element = #"{"text": "one two three four five six", "minFontSize": 20, "lineLimit": 2}"#
        expectGolden(try card(element), named: "ellipsis", allowed: [.textCut])
    }

    @Test func stacksLookRight() throws {
        let elements = """
            {"stack": "horizontal", "alignItems": "baseline", "elements": [
              {"text": "Owl", "fontSize": 28, "alignment": "left", "grow": 1},
              {"text": "Air", "padding": [8, 2], "cornerRadius": 12, "backgroundColor": "gold"}]},
            {"stack": "vertical", "grow": 1, "gap": 4, "padding": 6, "cornerRadius": 6, "backgroundColor": "ivory",
             "border": {"width": 1}, "elements": [
              {"text": "Draw two cards, then discard one.", "fontSize": 24},
              {"shape": "line", "color": "tan"},
              {"text": "It sees all."}]}
            """
        let keys = #""backgroundColor": "white", "stack": "vertical", "padding": 8, "gap": 4, "fontSize": 16"#
        expectGolden(try card(elements, size: "[160, 120]", keys: keys + #", "minFontSize": 6"#), named: "stacks")
    }

    @Test func bundledScriptsLookRight() throws {
        expectGolden(try card(#"{"text": "سلام עולם\nहिन्दी น้ำ\nΑθήνα Київ ♠⚄"}"#, size: "[240, 140]"), named: "scripts")
    }
}
