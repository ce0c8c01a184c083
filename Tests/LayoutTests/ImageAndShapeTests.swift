import CardPressGeometry
import CardPressScene
import Testing

struct ImageAndShapeTests {
    /// The image is 40 × 20, and its box 80 × 80.
    func image(_ keys: String) throws -> SceneImage {
        try #require(group(of: #"{"image": "a", "transform": {"size": [80, 80]}, \#(keys)}"#).children.first?.image)
    }

    @Test(
        arguments: [("fit", [2, 2], [80, 40]), ("fill", [4, 4], [80, 80]), ("stretch", [2, 4], [80, 80])]
            as [(String, Point, Point)])
    func contentModesScaleThePicture(mode: String, scale: Point, visible: Point) throws {
        let image = try image(#""contentMode": "\#(mode)""#)
        #expect(image.placement == Affine(scale: scale))
        #expect(image.outline.path.bounds == Rect(centred: visible))
    }

    @Test(arguments: [(0.625, -20.0), (1, -40), (0, 40)])
    func theFocusMovesThePictureNoFurtherThanItCoversTheBox(focus: Double, offset: Double) throws {
        #expect(try image(#""contentMode": "fill", "focus": [\#(focus), 0]"#).placement.translation == [offset, 0])
    }

    @Test func flippingMirrorsThePicture() throws {
        #expect(try image(#""flip": "vertical""#).placement == Affine(scale: [2, -2]))
    }

    @Test func aBorderIsClippedTogetherWithWhatItFrames() throws {
        let framed = try #require(group(of: #"{"image": "a", "frame": "circle", "border": {}}"#).children.first?.group)
        #expect(framed.clips.count == 1)
        #expect(framed.children.map { $0.image != nil } == [true, false])
    }

    @Test func aShapeWithABorderAndNoColourIsHollow() throws {
        let framed = try #require(group(of: #"{"border": {"color": "white"}}"#).children.first?.group)
        #expect(framed.children.map(\.path?.paint.paint) == [.color(.white)])
    }

    @Test(arguments: [#""image": "a""#, #""color": "red""#]) func anEmptyBoxShowsNothing(content: String) throws {
        #expect(try group(of: #"{\#(content), "transform": {"size": [0, 10]}}"#).children.isEmpty)
    }
}
