import CardModel
import CardTestSupport
import Rendering
import Testing

struct ShapePixelTests {
    @Test func anEdgeBlendsByHowMuchOfAPixelItCovers() throws {
        let shown = try draw(#"{"shape": "rectangle", "transform": {"position": [10.5, 0], "size": [10, 100]}}"#)
        #expect([9, 10, 11].map { shown[$0, 5] } == [.white, [128, 128, 128, 255], .black])
    }

    @Test func opacityBlendsAsInBrowsers() throws {
        #expect(try draw(#"{"color": "red", "opacity": 0.5}"#)[5, 5] == [255, 127, 127, 255])
    }

    @Test(
        arguments: [
            (.circle, 0.785398), (.ellipse, 0.785398), (.diamond, 0.5), (.chevron, 0.75), (.lens, 0.333333),
            (.hexagon, 0.649519), (.octagon, 0.707107), (.cone, 0.642699), (.roundedRectangle, 0.94635),
        ] as [(Frame, Double)])
    func framesHaveTheirArea(frame: Frame, share: Double) throws {
        let area = try draw(#"{"shape": "\#(frame)"}"#).pixels.reduce(0) { $0 + Double(255 - $1.x) / 255 }
        #expect(abs(area / 10_000 - share) < 0.002)
    }

    @Test func aBorderLiesInside() throws {
        let shown = try draw(
            #"{"color": "red", "border": {"color": "blue", "width": 5}, "transform": {"size": [60, 60]}}"#)
        #expect([19, 20, 24, 25].map { shown[$0, 50] } == [.white, .blue, .blue, .red])
    }

    @Test func aBorderLeavesNoFringe() throws {
        let shown = try draw(#"{"shape": "circle", "color": "black", "border": {"color": "white", "width": 5}}"#)
        #expect(shown.box { $0 != .white } == [5, 5, 90, 90])
    }

    @Test(arguments: [0, 49, 99]) func aLinearGradientSpansTheBox(x: Int) throws {
        let shown = try draw(#"{"color": {"linear": ["black", "white"], "angle": 90}}"#)
        #expect(abs(Double(shown[x, 7].x) - (Double(x) + 0.5) * 2.55) <= 1.5)
    }

    @Test func equalStopsMakeAHardEdge() throws {
        let shown = try draw(#"{"color": {"linear": ["red", "blue"], "stops": [0.3, 0.3]}}"#)
        #expect(shown.box { $0 == .red } == [0, 0, 100, 30])
    }

    @Test func aRadialGradientEndsAtTheCorners() throws {
        #expect(try draw(#"{"color": {"radial": ["black", "white"]}}"#)[99, 50].isNear([179, 179, 179, 255]))
    }

    @Test(arguments: [4, 20]) func aShadowIsGaussian(radius: Int) throws {
        let shadow = #""shadow": {"color": "black", "radius": \#(radius), "offset": [50, 0]}"#
        let shown = try draw(
            #"{"color": "red", \#(shadow), "transform": {"position": [-500, -500], "size": [500, 1000]}}"#)

        // One standard deviation from the edge, 15.9% of the shadow is left.
        let deviation = radius / 2
        let level = (Int(shown[49 + deviation, 50].x) + Int(shown[50 + deviation, 50].x)) / 2
        #expect((211...218).contains(level))
        #expect(shown[0, 50] == .black)
        #expect(shown[99, 50] == .white)
    }

    @Test func bleedPutsTheTrimOnWholePixels() throws {
        let keys = #""backgroundColor": "white", "bleed": "0.125in", "cornerRadius": 50"#
        let trim = #"{"color": "black", "transform": {"size": ["100%", "3.5in"]}}"#
        let shown = try makeEngine().bitmap(card(trim, size: #""poker""#, keys: keys))
        #expect(shown.box { $0 != .white } == [37, 37, 750, 1050])
    }

    @Test func aHugeShapeCostsOnlyWhatShows() throws {
        let shown = try draw(#"{"shape": "circle", "transform": {"size": [1e9, 1e9], "position": [50, -499999950]}}"#)
        #expect(shown.box() == [50, 0, 50, 100])
    }
}
