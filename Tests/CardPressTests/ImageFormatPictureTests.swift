import CardPressTestCards
import CardPressTestSupport
import CardPressTesting
import Testing

struct ImageFormatPictureTests {
    @Test func anSVGLooksRight() throws {
        let elements = """
            {"image": "diamond.svg", "shadow": {"radius": 4}, "transform": {"size": [64, 64], "offset": [-40, 0], "rotation": -15}},
            {"text": "2 :star:", "fontSize": 32, "transform": {"size": [80, 64], "offset": [36, 0]}}
            """
        let keys = #""backgroundColor": "white", "icons": {":star:": "badge.svg#star"}"#
        expectGolden(try card(elements, size: "[160, 88]", keys: keys), named: "svg")
    }
}
