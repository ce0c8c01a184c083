import CardPressGeometry
import CardPressSVG
import CardPressTestSupport
import Testing

struct PartTests {
    private static let content = """
        <defs><rect id="defined" x="50" y="50" width="6" height="3" fill="blue"/><linearGradient id="fade"/></defs>
        <symbol id="boxed" viewBox="10 10 16 8"><rect x="10" y="10" width="8" height="8" fill="red"/></symbol>
        <symbol id="bare"><rect x="3" y="3" width="10" height="5" fill="red"/></symbol>
        <rect width="100" height="100" fill="blue"/>
        <g fill="red" transform="translate(20 30) scale(2)">
          <g id="sword"><rect width="1" height="2"/><rect x="3" width="1" height="2"/></g>
        </g>
        <g id="empty"/>
        """
    private let sheet = svg(content, root: #"viewBox="0 0 100 100""#)

    @Test(
        arguments: [
            ("sword", [8, 4], "rr....rr"),
            ("defined", [6, 3], "bbbbbbbb"),
            ("boxed", [16, 8], "rrrr...."),
            ("bare", [10, 5], "rrrrrrrr"),
        ] as [(String, Point, String)])
    func anElementIsDrawnAloneAndCropped(id: String, expectedSize: Point, row: String) throws {
        #expect(try size(of: sheet, id: id) == expectedSize)
        #expect(try draw(sheet, id: id).letters(inRow: 2) == row)
    }

    @Test(arguments: [#"style="display: none""#, #"display="none" width="0" height="0""#], ["boxed", "sword"])
    func aSpriteSheetMayBeHidden(root: String, id: String) throws {
        #expect(try draw(svg(Self.content, root: root), id: id).letters(inRow: 2).hasPrefix("rr"))
    }

    @Test(arguments: [("swrod", #"did you mean "sword"?"#), ("x", "use one of: defined, boxed, bare, sword, empty")])
    func anUnknownIDIsAnsweredWithThoseThereAre(id: String, hint: String) throws {
        let problem = try #require(throws: SVGProblem.self) { try size(of: sheet, id: id) }
        #expect(problem.failure(subject: "it").hint == hint)
    }

    @Test(
        arguments: [
            (#"<g transform="rotate(30)"><g transform="rotate(-30)"><rect width="8" height="4"/></g></g>"#, [8, 4]),
            (#"<circle r="4" transform="rotate(45)"/>"#, [8, 8]),
            (#"<circle r="4" fill="none" transform="rotate(45)"/><circle r="1"/>"#, [8, 8]),
            (#"<rect width="8" height="4" style="filter: drop-shadow(2px 3px 0 red)"/>"#, [10, 7]),
        ] as [(String, Point)])
    func theBoundsAreTightAndTakeInFilters(content: String, expected: Point) throws {
        #expect(try (size(of: svg("<g id='a'>\(content)</g>"), id: "a") - expected).length < 0.1)
    }

    @Test func aPartHasOnlyItsOwnNeeds() throws {
        let file = svg(Self.content + #"<text>a</text><image href="a.png"/><image href="data:image/png;base64,AAAA"/>"#)
        #expect(try notes(of: file, id: "sword").omissions == [])
        #expect(try notes(of: file, id: "sword").hasText == false)
    }

    @Test func aPartBringsWhatItRefersTo() throws {
        let content = """
            <style>#b + rect { fill: url(#paint) }</style><linearGradient id="paint" href="#stops"/>
            <g color="red"><linearGradient id="stops"><stop stop-color="currentColor"/></linearGradient></g>
            <rect id="b" width="9" height="9"/><rect id="a" width="8" height="4"/>
            """
        #expect(try draw(svg(content), id: "a").letters(inRow: 2) == "rrrrrrrr")
    }

    @Test(arguments: [
        svg(#"<symbol id="a"><circle r="1"/></symbol><defs><path id="b" d="M0 0H1V1Z"/></defs>"#),
        svg(#"<circle id="a" r="1"/><circle id="b" r="2"/>"#, root: #"style="display:none""#),
    ])
    func aWholeSpriteSheetIsAnsweredWithItsIDs(file: [UInt8]) throws {
        let problem = try #require(throws: SVGProblem.self) { try size(of: file) }
        #expect(problem.failure(subject: "it").hint == "add one of its ids to the path: #a, #b")
    }

    @Test(arguments: ["empty", "fade"]) func anElementThatShowsNothingIsRefused(id: String) {
        #expect(throws: SVGProblem.blankPart(id: id)) { try size(of: sheet, id: id) }
    }

    @Test func aPictureCountsForTheBounds() throws {
        let picture = #"x="1" width="6" height="3" href="\#(address(of: try sample("halves.jpg")))""#
        let file = svg(#"<image id="a" \#(picture)/><g id="b"><image \#(picture)/><rect width="1" height="1"/></g>"#)
        #expect(try size(of: file, id: "a") == Point(6, 3))
        #expect(try size(of: file, id: "b") == Point(7, 3))
    }
}
