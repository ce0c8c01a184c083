import CardPressTesting
import CardTestSupport
import TestSupport
import Testing

/// Whole pictures against their goldens. Pixels whose values can be worked out are tested with their modules.
struct PictureTests {
    @Test(arguments: Frame.allCases) func framesLookRight(frame: Frame) throws {
        let element =
            #"{"shape": "\#(frame)", "color": "gold", "border": {"width": 3}, "transform": {"size": [56, 56]}}"#
        expectGolden(try card(element, size: "[64, 64]"), named: "frame-\(frame)")
    }

    @Test(arguments: ["emoji", "markup", "effects"]) func specimensLookRight(name: String) throws {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        options.scale = 0.5
        let card = try Card(contentsOfFile: "\(project)/fixtures/specimens/\(name).json")
        expectGolden(card, named: name, renderer: try Renderer(options: options))
    }

    @Test func cutTextEndsInAnEllipsis() throws {
        let element = #"{"text": "one two three four five six", "minFontSize": 20, "lineLimit": 2}"#
        expectGolden(try card(element), named: "ellipsis")
    }

    @Test func bundledScriptsLookRight() throws {
        expectGolden(try card(#"{"text": "سلام עולם\nहिन्दी น้ำ\nΑθήνα Київ ♠⚄"}"#, size: "[240, 140]"), named: "scripts")
    }
}
