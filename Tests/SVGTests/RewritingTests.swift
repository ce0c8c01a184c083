import CardPressPixels
import CardPressSVG
import CardPressTestSupport
import Testing

/// What some or all releases of librsvg would get wrong by themselves.
struct RewritingTests {
    private static let square = #"<rect width="2" height="4" fill="red""#
    private static let region = #"filterUnits="userSpaceOnUse" x="0" y="0" width="8" height="4""#

    @Test(arguments: [
        (
            #"<filter id="a" \#(region)><feDropShadow dx="4" dy="0" stdDeviation="0" flood-color="blue"/></filter>"#
                + #"\#(square) filter="url(#a)"/>"#, "rr..bb.."
        ),
        (
            #"<filter id="a" \#(region)><feOffset dx="3"/></filter><filter id="b" href="\#u{23}a"/>"#
                + #"\#(square) filter="url(#b)"/>"#, "...rr..."
        ),
        (#"\#(square) transform="rotate(180)" transform-origin="center"/>"#, "......rr"),
        (
            #"\#(square) x="2" style="transform: scale(2); transform-origin: right; transform-box: fill-box"/>"#,
            "rrrr...."
        ),
        (#"\#(square) style="translate: 25%"/>"#, "..rr...."),
        (#"\#(square) style="transform: translate(4px, 0)"/>"#, "....rr.."),
        (#"\#(square) style="transform: translate(4, 0)"/>"#, "rr......"),
        (#"\#(square) transform="translate(2)" style="transform: shift(4px)"/>"#, "..rr...."),
        (#"\#(square) x="0.25rem"/>"#, "....rr.."),
        (#"<g font-size="2"><rect x="1em" width="3ex" height="4" fill="red"/></g>"#, "..rrr..."),
        (#"<path d="M4 0V4" stroke="red" stroke-width="1em" font-size="2"/>"#, "...rr..."),
        (#"<svg x="1em" font-size="3">\#(square)/></svg>"#, "...rr..."),
        (#"<path d="M0 2H8" stroke="red" stroke-width="4" pathLength="4" stroke-dasharray="1"/>"#, "rr..rr.."),
        (
            #"<path d="M1 0V1" transform="scale(4)" stroke="red" stroke-width="2" vector-effect="non-scaling-stroke"/>"#,
            "...rr..."
        ),
        (
            #"<clipPath id="a"><rect x="1" width="9" height="4"/></clipPath>"#
                + #"<clipPath id="b" clip-path="url(#a)"><rect width="3" height="4"/></clipPath>"#
                + #"<rect width="8" height="4" fill="red" clip-path="url(#b)"/>"#, ".rr....."
        ),
        (
            #"<clipPath id="a"><path d="M0 0H4V4H0Z"/><path d="M2 0V4H6V0Z"/></clipPath>"#
                + #"<rect width="8" height="4" fill="red" clip-path="url(#a)"/>"#, "rrrrrr.."
        ),
        (
            #"<symbol id="a" viewBox="0 0 2 4" width="2" height="4">\#(square)/></symbol><use href="\#u{23}a"/>"#,
            "rr......"
        ),
        (#"<switch><foreignObject width="8" height="4">a</foreignObject>\#(square)/></switch>"#, "rr......"),
        (
            #"<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>\#(square)/></switch>"#,
            "........"
        ),
    ])
    func itIsDrawnAsInABrowser(content: String, row: String) throws {
        #expect(try draw(svg(content)).letters(inRow: 2) == row)
        #expect(try notes(of: svg(content)).omissions == [])
    }

    @Test(arguments: [
        (#"style="background-color: blue""#, "rrbbbbbb"),
        (#"style="background: #00f""#, "rrbbbbbb"),
        (#"style="transform: scaleX(-1)""#, "......rr"),
        (#"style="transform: translateX(50%)""#, "....rr.."),
        (#"clip-path="url(#a)""#, "r......."),
    ])
    func aRootHasItsOwnStyle(attributes: String, row: String) throws {
        let content = #"<clipPath id="a"><rect width="1" height="4"/></clipPath>\#(Self.square)/>"#
        let file = svg(content, root: #"viewBox="0 0 8 4" width="80" \#(attributes)"#)
        #expect(try draw(file).letters(inRow: 2) == row)
    }

    @Test(arguments: [3, 10, 25]) func aShapeSpreadsByAnyRadius(radius: Int) throws {
        let content = """
            <filter id="a" x="-50" y="-50" width="100" height="100"><feMorphology operator="dilate" radius="\(radius)"/>
            </filter><rect x="39" y="39" width="2" height="2" fill="red" filter="url(#a)"/>
            """
        let pixmap = try draw(svg(content, root: #"viewBox="0 0 80 80""#), width: 80, height: 80)
        #expect(pixmap.letters(inRow: 39 - radius).count { $0 == "r" } == 2 + 2 * radius)
        #expect(!pixmap.letters(inRow: 38 - radius).contains("r"))
    }

    @Test func aBlurStaysRoundOnATurnedShape() throws {
        let content = """
            <filter id="a" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="4"/></filter>
            <circle r="10" transform="rotate(45)" filter="url(#a)"/>
            """
        let pixmap = try draw(svg(content, root: #"viewBox="-30 -30 60 60""#), width: 60, height: 60)
        let edges = [pixmap[43, 30], pixmap[30, 43]].map { Int($0.alphaChannel) }
        #expect(edges.allSatisfy { (25...50).contains($0) })
    }

    @Test(arguments: [("de-AT", "rrrrrrrr"), ("EN", "bbbbbbbb"), ("fr", "........")])
    func aSwitchGoesByTheLanguage(language: String, row: String) throws {
        let content = """
            <switch><rect systemLanguage="de" width="8" height="4" fill="red"/>
            <rect systemLanguage="nl, en-GB" width="8" height="4" fill="blue"/></switch>
            """
        #expect(try draw(svg(content), language: language).letters(inRow: 2) == row)
    }

    /// Upright, each is red above and blue below.
    @Test(arguments: ["turned.png", "turned.webp", "turned.heic"])
    func aPictureInsideIsReadByItsBytesAndTurnedUpright(name: String) throws {
        let content = #"<image width="2" href="\#(address(of: try sample(name), type: "img/gif"))"/>"#
        let pixmap = try draw(svg(content), width: 32, height: 16)
        #expect(pixmap[4, 2].redChannel > 240)
        #expect(pixmap[4, 13].blueChannel > 240)
    }

    @Test func aPictureInsideHasItsColoursConverted() throws {
        let content = #"<image width="8" height="4" href="\#(address(of: try sample("linear.png")))"/>"#
        #expect(try draw(svg(content))[4, 2].redChannel == 186)
    }

    @Test(arguments: ["halves.jpg", "turned.png"]) func aDamagedPictureInsideIsAnError(name: String) throws {
        let content = #"<image width="8" height="4" href="\#(address(of: try sample(name).dropLast(24)))"/>"#
        let problem = try #require(throws: SVGProblem.self) { try notes(of: svg(content)) }
        #expect(problem.failure(subject: "it").cause.hasPrefix("a picture inside it is a damaged"))
    }

    @Test func aDrawingInsideAnotherKeepsItsStylesAndIDsToItself() throws {
        let inner = svg(
            #"<style>rect { fill: red }</style><defs><rect id="a" width="4" height="4"/></defs><use href="\#u{23}a"/>"#)
        let content = """
            <g stroke="blue"><image x="4" width="4" height="2" y="1" href="\(address(of: inner, type: "image/svg+xml"))"/></g>
            <rect id="a" width="1" height="4" fill="blue"/>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "b...rr..")
    }

    @Test(arguments: [10, 45, 128]) func noColourOfATurnedBlurExceedsItsAlpha(degrees: Int) throws {
        let content = """
            <filter id="a"><feGaussianBlur stdDeviation="1"/></filter>
            <circle cx="30" cy="30" r="12" fill="none" stroke="#ccc" stroke-width="2" stroke-dasharray="2 4"
                opacity="0.6" transform="rotate(\(degrees) 30 30) scale(0.5 0.7)" filter="url(#a)"/>
            """
        let pixmap = try draw(svg(content, root: #"viewBox="0 0 100 100""#), width: 200, height: 200)
        let pixels = (0..<pixmap.count).map { pixmap.pixels[$0] }
        #expect(pixels.contains { $0 != 0 })
        #expect(pixels.count { max($0.redChannel, $0.greenChannel, $0.blueChannel) > $0.alphaChannel } == 0)
    }

    @Test(arguments: ["skewX(89.999)", "matrix(1 1 1 1 0 0)"])
    func aFilterOnAFlattenedShapeDoesNotFailTheRest(transform: String) throws {
        let content = """
            <filter id="a"><feOffset/></filter><rect width="4" height="4" transform="\(transform)" filter="url(#a)"/>
            <rect width="8" height="4" fill="red"/>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "rrrrrrrr")
    }

    @Test func turnsThatCancelMoveNothingEvenFarAway() throws {
        // Newer versions of librsvg draw nothing from much further away.
        let far = 1 << 22
        let content = """
            <g transform="translate(-\(far))"><g transform="rotate(30)"><g transform="rotate(-20)">
            <g transform="rotate(-10)">\(Self.square) transform="translate(\(far))"/></g></g></g></g>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "rr......")
    }
}
