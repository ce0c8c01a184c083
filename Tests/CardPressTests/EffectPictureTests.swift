import CardPressTestCards
import CardPressTesting
import Testing

/// One small golden for each effect.
struct EffectPictureTests {
    private static let box = #""transform": {"size": [44, 44]}"#
    private static let picture = #""image": "quarters.jpg", "contentMode": "stretch", \#(box)"#
    private static let ball = #""shape": "circle", "color": {"linear": ["teal", "orange"]}, \#(box)"#

    private static let elements: [String: String] = [
        "tint": #"{"shape": "heart", "tint": {"linear": ["gold", "crimson"]}, \#(box)}"#,
        "duotone": #"""
        {"text": "♠", "textColor": "white", "backgroundColor": "black", "duotone": ["transparent", "orange"], \#(box)}
        """#,
        "saturation": #"{\#(ball), "saturation": 0.3}"#,
        "brightness": #"{\#(ball), "brightness": 1.6}"#,
        "contrast": #"{\#(ball), "contrast": 3}"#,
        "blur": #"{\#(picture), "blur": 3}"#,
        "mask": #"{\#(picture), "mask": {"text": "&"}}"#,
        "blend": #"{\#(picture)}, {"shape": "diamond", "color": "white", "blendMode": "difference"}"#,
        "shadows": #"""
        {\#(ball), "shadow": [{"color": "red", "radius": 0, "offset": [3, 3]}, {"color": "blue", "radius": 8}]}
        """#,
        "snap": #"""
        {"stack": "horizontal", "snap": true, "padding": 6.4, "elements": [
          {"each": 7, "color": {"linear": ["navy", "teal"], "angle": 90}, "grow": 1}]}
        """#,
    ]

    @Test(arguments: elements.keys.sorted()) func effectsLookRight(name: String) throws {
        expectGolden(try card(#require(Self.elements[name]), size: "[64, 64]"), named: "effect-\(name)")
    }
}
