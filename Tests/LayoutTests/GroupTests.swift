import Testing

struct GroupTests {
    @Test(
        arguments: [
            (.shape, [60, 35, 80, 30]),
            (.shape.sized(#""50%", "50%""#), [80, 42.5, 40, 15]),
            (.shape.with(#""transform": {"size": [10, 10], "offset": [5, "10%"]}"#), [100, 48, 10, 10]),
            (.shape.with(#""transform": {"size": [10, 10], "position": [1, 2], "offset": [3, 4]}"#), [64, 41, 10, 10]),
        ] as [(Sketch, [Double])])
    func childrenArePlacedInTheBoxLessItsPadding(child: Sketch, box: [Double]) throws {
        #expect(try Sketch.group(child).sized("100, 50").with(#""padding": 10"#).laidOut().leafBoxes == [box])
    }

    @Test(
        arguments: [
            ("top-left", [100, 50]), ("top", [90, 50]), ("top-right", [80, 50]),
            ("left", [100, 45]), ("center", [90, 45]), ("right", [80, 45]),
            ("bottom-left", [100, 40]), ("bottom", [90, 40]), ("bottom-right", [80, 40]),
        ] as [(String, [Double])])
    func aPositionPlacesTheAnchor(anchor: String, corner: [Double]) throws {
        let transform = #""transform": {"size": [20, 10], "position": ["50%", "50%"], "anchor": "\#(anchor)"}"#
        #expect(try Sketch.shape.with(transform).laidOut().leafBoxes == [corner + [20, 10]])
    }

    @Test func anAutoGroupIsItsLargestChild() throws {
        let group = Sketch.group(.shape, .text(), .shape.sized(#""200%", 30"#)).auto
        #expect(try group.laidOut().leafBoxes == [[80, 35, 40, 30], [80, 35, 40, 30], [60, 35, 80, 30]])
    }

    @Test(
        arguments: [
            (.text(), [5, 5, 190, 20]),
            (.image, [5, 5, 190, 95]),
            (.shape.with(#""transform": {"position": [0, 0]}"#), [-10, -10, 220, 120]),
            (.shape.with(#""transform": {"position": ["50%", "50%"], "anchor": "center"}"#), [-10, -10, 220, 120]),
        ] as [(Sketch, [Double])])
    func onAStackedCardOnlyPositionedArtCoversTheBleed(element: Sketch, box: [Double]) throws {
        #expect(try element.laidOut(cardKeys: #""stack": "vertical", "padding": 5"#).leafBoxes == [box])
    }

    @Test func textsTakeTheKeysOfTheGroupsAroundThem() throws {
        let elements = #"{"fontSize": 30, "elements": [{"elements": [{"text": "A"}, {"text": "A", "fontSize": 10}]}]}"#
        #expect(try layOut(elements).fontSizes == [30, 10])
    }
}
