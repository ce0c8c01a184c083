import CardPressGeometry
import Testing

struct BoxTests {
    @Test(
        arguments: [
            (#""size": [40, 20], "offset": [5, -6]"#, [40, 20], [5, -6]),
            (#""size": ["50%", "10%"], "offset": ["10%", "10%"]"#, [100, 10], [20, 10]),
            (#""size": ["1in", "36pt"], "position": [0, 10]"#, [100, 50], [-50, -15]),
            (#""offset": [1, 2]"#, [220, 120], [1, 2]),
        ] as [(String, Point, Point)])
    func aBoxIsInCardUnitsFromTheCentre(transform: String, size: Point, centre: Point) throws {
        let group = try group(of: #"{"color": "red", "transform": {\#(transform)}}"#)
        #expect(group.element?.size == size)
        #expect(group.transform.translation == centre)
    }

    @Test func textStaysOffTheBleed() throws {
        #expect(try group(of: #"{"text": "a"}"#).element?.size == [200, 100])
    }

    @Test func aBoxTurnsAboutItsCentre() throws {
        let group = try group(
            of: #"{"color": "red", "transform": {"size": [40, 20], "offset": [5, 0], "rotation": 90}}"#)
        #expect(group.transform([20, 0]) == [5, 20])
    }

    @Test func opacityAndShadowBelongToTheGroup() throws {
        let group = try group(of: #"{"text": "a", "opacity": 0.5, "shadow": {"radius": "10%", "offset": ["1%", 3]}}"#)
        #expect(group.opacity == 0.5)
        #expect(group.shadows.map(\.radius) == [10])
        #expect(group.shadows.map(\.offset) == [[2, 3]])
    }

    @Test func anElementThatFailsKeepsItsBoxAndStopsNoOther() throws {
        let layout = try layOut(#"{"image": "https://example.com/a.png"}, {"id": "b", "color": "red"}"#)
        let groups = layout.scene.nodes.compactMap(\.group)
        #expect(groups.map(\.element?.kind) == [.image, .shape])
        #expect(groups.map(\.children.count) == [0, 1])
        #expect(layout.diagnostics.map { $0.message.contains("is a URL") } == [true])
    }

    @Test func aCardsCutLineHasItsRoundCorners() throws {
        #expect(try layOut("").scene.cutLine.rect != nil)
        #expect(try layOut("", keys: #""cornerRadius": 5"#).scene.cutLine.rect == nil)
    }
}
