import CardPressRendering
import CardPressTestCards
import Testing

struct ShapePixelTests {
    private static let middle = #""transform": {"size": [60, 40]}"#
    /// Two squares that run the same way, one inside the other.
    private static let squares = "M0 0h3v3h-3z M1 1h1v1h-1z"

    @Test(arguments: ["M5 5h1v9z", "M0 0C0 4 8 4 8 0z", "M0 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0"])
    func aPathIsStretchedToItsBox(data: String) throws {
        #expect(try draw(#"{"path": "\#(data)", \#(Self.middle)}"#).box { $0 != .white } == [20, 30, 60, 40])
    }

    @Test(arguments: [("nonzero", RGBA.black), ("EvenOdd", .white)])
    func theFillRuleDecidesAHole(rule: String, centre: RGBA) throws {
        let picture = try draw(#"{"path": "\#(Self.squares)", "fillRule": "\#(rule)"}"#)
        #expect(picture[50, 50] == centre)
        #expect(picture[10, 10] == .black)
    }

    @Test(arguments: [#""elements": [], "backgroundColor": "black""#, #""text": "", "backgroundColor": "black""#])
    func aPathFramesAPanel(keys: String) throws {
        let picture = try draw(#"{\#(keys), "frame": {"path": "M0 0h1v1z"}}"#)
        #expect(picture[80, 20] == .black)
        #expect(picture[20, 80] == .white)
    }

    @Test func theBorderOfAClosedPathLiesInside() throws {
        let picture = try draw(#"{"path": "M0 0h1v1h-1z", "border": {"width": 4}, \#(Self.middle)}"#)
        #expect(picture.box() == [20, 30, 60, 40])
        #expect(picture[23, 50] == .black)
        #expect(picture[24, 50] == .white)
    }

    @Test func theBorderOfAnOpenPathFollowsIt() throws {
        let picture = try draw(#"{"path": "M0 0v1h1", "border": {"width": 4}, \#(Self.middle)}"#)
        #expect(picture.box() == [18, 28, 64, 44])
        #expect(picture[50, 50] == .white)
    }

    /// With n corners at a radius r, the area is n/2 r² sin(2π/n). A star's dents are at 0.382 r.
    @Test(arguments: [("polygon", 4, 5000.0), ("polygon", 6, 6495), ("star", 5, 2806), ("star", 6, 4330)])
    func regularShapesHaveTheirArea(shape: String, points: Int, area: Double) throws {
        let picture = try draw(#"{"shape": "\#(shape)", "points": \#(points)}"#)
        #expect(abs(picture.inkArea - area) < 5)
        #expect(picture[50, 5] == .black)
    }

    @Test func eachCornerHasItsRadius() throws {
        let picture = try draw(#"{"color": "black", "cornerRadius": [40, 0, 10, 0]}"#)
        #expect([picture[8, 8], picture[99, 0], picture[99, 99], picture[95, 95]] == [.white, .black, .white, .black])
        #expect(abs(10_000 - picture.inkArea - 1700 * (1 - .pi / 4)) < 3)
    }

    @Test func radiiThatOverlapShrinkAlike() throws {
        let large = try draw(#"{"color": "black", "cornerRadius": [150, 50, 0, 0]}"#)
        #expect(try large.pixels == draw(#"{"color": "black", "cornerRadius": [75, 25, 0, 0]}"#).pixels)
    }

    @Test func aCardsCornersHaveTheirRadii() throws {
        let picture = try makeEngine().bitmap(
            card("", keys: #""backgroundColor": "black", "cornerRadius": [0, 0, 80, 0]"#))
        #expect([picture[0, 0], picture[0, 99], picture[85, 85]] == [.black, .black, .zero])
        #expect(picture[99, 45].w < 255)
    }

    @Test(arguments: [1, 2])
    func aDashedLineHasItsLengths(scale: Int) throws {
        let line = #"{"shape": "line", "border": {"width": \#(2 * scale), "dash": [\#(6 * scale), \#(4 * scale)]}}"#
        let picture = try draw(line)
        #expect((0..<100).map { picture[$0, 50] } == (0..<100).map { $0 / scale % 10 < 6 ? .black : .white })
    }

    @Test func aDashedBorderStartsAtTheTopLeftAndLiesInside() throws {
        let picture = try draw(#"{"color": "red", "border": {"width": 2, "dash": 10}, \#(Self.middle)}"#)
        #expect([picture[29, 31], picture[30, 31], picture[25, 32], picture[25, 29]] == [.black, .red, .red, .white])
        #expect([picture[79, 35], picture[79, 45]] == [.black, .red])
    }

    @Test(arguments: ["[0, 0]", "[]"])
    func dashesOfNoLengthGiveAWholeLine(dash: String) throws {
        #expect(try draw(#"{"shape": "line", "border": {"width": 2, "dash": \#(dash)}}"#).inkArea == 200)
    }

    @Test func aDashedLineKeepsItsColourAndItsThickness() throws {
        let picture = try draw(#"{"shape": "line", "color": "red", "border": {"dash": [10, 10]}}"#)
        #expect((48...51).map { picture[5, $0] } == [.white, .red, .red, .white])
    }

    @Test func aRadialGradientRunsFromItsCentreToTheFarthestCorner() throws {
        let picture = try draw(#"{"color": {"radial": ["black", "white"], "center": [0, 0]}}"#)
        #expect(picture[0, 0].isNear([1, 1, 1, 255], by: 1))
        #expect(picture[49, 49].isNear([126, 126, 126, 255], by: 1))
        #expect(picture[99, 0].isNear([179, 179, 179, 255], by: 1))
    }

    @Test func ditherGivesTheLevelsBetween() throws {
        let picture = try draw(##"{"color": {"linear": ["#646464", "#656565"], "dither": true}}"##, size: "[8, 64]")
        for block in 0..<8 {
            let sum = picture.pixels[64 * block..<64 * block + 64].reduce(0) { $0 + Int($1.x) - 100 }
            #expect(abs(sum - (8 * block + 4)) <= 1)
        }
        #expect(picture.pixels.allSatisfy { $0.w == 255 })
    }
}

extension Bitmap {
    /// In pixels, of black on white.
    fileprivate var inkArea: Double { Double(pixels.reduce(0) { $0 + 255 - Int($1.x) }) / 255 }
}
