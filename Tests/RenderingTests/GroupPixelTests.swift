import CardPressTestCards
import Testing

struct GroupPixelTests {
    private static let middle = #""transform": {"size": [40, 40]}"#
    /// It reaches out of a group in the middle, to the left and the right.
    private static let bar = #"{"color": "blue", "transform": {"size": [80, 10]}}"#

    @Test(arguments: [(false, [10, 45, 80, 10]), (true, [30, 45, 40, 10])])
    func clipCutsTheChildrenToThePanel(clips: Bool, box: [Int]) throws {
        #expect(try draw(#"{"clip": \#(clips), \#(Self.middle), "elements": [\#(Self.bar)]}"#).box() == box)
    }

    @Test(arguments: [(false, RGBA.blue), (true, .red)])
    func aBorderLiesOverTheChildrenOnlyIfItClips(clips: Bool, edge: RGBA) throws {
        let keys = #""clip": \#(clips), "border": {"color": "red", "width": 4}, \#(Self.middle)"#
        let picture = try draw(#"{\#(keys), "elements": [\#(Self.bar)]}"#)
        #expect(picture[31, 50] == edge)
        #expect(picture[50, 31] == .red)
    }

    @Test func aGroupFadesAsOne() throws {
        let picture = try draw(#"{"opacity": 0.5, "elements": [{"color": "red"}, \#(Self.bar)]}"#)
        #expect(picture[50, 50].isNear([128, 128, 255, 255]))
    }

    @Test func aGroupCastsOneShadowUnderAllItsChildren() throws {
        let shadow = #""shadow": {"color": "black", "radius": 0, "offset": [0, 10]}"#
        let picture = try draw(#"{\#(shadow), "elements": [{"color": "red", \#(Self.middle)}, \#(Self.bar)]}"#)
        #expect(picture[50, 60] == .red)
        #expect(picture[15, 60] == .black)
    }

    @Test func aGroupTurnsItsChildrenAboutItsCentre() throws {
        let child = #"{"color": "black", "transform": {"size": [20, 10], "offset": [30, 0]}}"#
        #expect(try draw(#"{"transform": {"rotation": 90}, "elements": [\#(child)]}"#).box() == [45, 70, 10, 20])
    }

    @Test func aPillIsItsTextWithItsPadding() throws {
        let picture = try draw(
            """
            {"text": "AA", "textFont": "block.ttf", "fontSize": 20, "lineHeight": 1, "padding": [10, 5],
             "backgroundColor": "blue", "cornerRadius": 15, "transform": {"size": ["auto", "auto"]}}
            """)
        #expect(picture.box() == [20, 35, 60, 30])
        #expect(picture[21, 36] == .white)
    }

    @Test(arguments: [("vertical", [0, 49, 100, 2]), ("horizontal", [49, 0, 2, 100])])
    func aLineRunsAcrossItsStack(axis: String, box: [Int]) throws {
        let stack = #"{"stack": "\#(axis)", "justifyContent": "center", "elements": [{"shape": "line"}]}"#
        #expect(try draw(stack).box() == box)
    }

    @Test func aHiddenChildLeavesNoGap() throws {
        let square = #""color": "black", "transform": {"size": [10, 10]}"#
        let children = #"{\#(square)}, {\#(square), "if": false}, {\#(square)}"#
        #expect(try draw(#"{"stack": "vertical", "gap": 5, "elements": [\#(children)]}"#).box() == [0, 0, 10, 25])
    }
}
