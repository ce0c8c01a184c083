import CardPressDecoders
import CardPressSVG
import CardPressSupport
import CardPressTestSupport
import Testing

struct LimitTests {
    private func problem(with file: [UInt8], side: Int = 8) throws -> SVGProblem {
        try #require(throws: SVGProblem.self) { try draw(file, width: side, height: side) }
    }

    @Test func damageIsGivenItsLine() throws {
        #expect(try problem(with: Array("\n<svg>\n<g></svg>".utf8)) == .damaged(detail: "line 3: mismatched tag"))
        #expect(try problem(with: Array("<svg><g>".utf8)) == .damaged(detail: "line 1: it ends too soon"))
    }

    @Test func entitiesCannotMultiply() throws {
        let entities = (1...9).map { "<!ENTITY e\($0) '\(String(repeating: "&e\($0 - 1);", count: 10))'>" }
        let first = "<!ENTITY e0 '\(String(repeating: "a", count: 1000))'>"
        let file = "<!DOCTYPE svg [\(first)\(entities.joined())]><svg><g class='&e9;'/></svg>"
        #expect(
            try problem(with: Array(file.utf8)) == .damaged(detail: "line 1: its entities multiply beyond the limit"))
    }

    @Test func usesCannotMultiply() throws {
        let groups = (1...9).map { "<g id='g\($0)'>\(String(repeating: "<use href='#g\($0 - 1)'/>", count: 10))</g>" }
        #expect(try problem(with: svg("<g id='g0'/>" + groups.joined())) == .tooManyUses)
    }

    @Test func depthCountsReferencesToo() throws {
        let nested = String(repeating: "<g>", count: 300) + String(repeating: "</g>", count: 300)
        let chained = (0..<300).map { "<use id='u\($0)' href='#u\($0 + 1)'/>" }.joined()
        #expect(try problem(with: svg(nested)) == .tooDeep)
        #expect(try problem(with: svg(chained)) == .tooDeep)
    }

    @Test(arguments: [
        #"<filter id="a"><feTurbulence numOctaves="9"/><feTurbulence numOctaves="9"/><feDisplacementMap/><feDisplacementMap/><feDisplacementMap/></filter><rect width="8" height="4" filter="url(#a)"/>"#,
        #"<filter id="a"><feMorphology radius="90000"/></filter><style>[r]{filter:url(#a)}</style><circle r="9"/>"#,
        #"<filter id="a">\#(String(repeating: "<feOffset/>", count: 4000))</filter><circle r="1" filter="url(#a)"/>"#,
        #"<path d="M0 0H90000" stroke="red" stroke-dasharray=".001"/>"#,
        #"<text font-size="1e9">a</text>"#,
        #"<text transform="scale(1e6)">a</text>"#,
        #"<pattern id="a" width="1" height="1"><rect/></pattern><rect width="8000" height="4000" fill="url(#a)"/>"#,
        #"<pattern id="a" width="200" height="200"><rect/></pattern><rect width="8" height="4" fill="url(#a)"/>"#,
        String(repeating: "<g opacity='.9'>", count: 200) + String(repeating: "</g>", count: 200),
    ])
    func costlyEffectsAreRefused(content: String) throws {
        #expect(try problem(with: svg(content), side: 2000) == .tooCostly(width: 2000, height: 2000))
    }

    @Test(arguments: ["polygon points='", "path d='M"])
    func aLongPathIsRefusedOnlyIfItIsTangled(opening: String) throws {
        var random = Seeded(state: 1)
        let heights = (0..<12_000).map { _ in Double.random(in: 0...4, using: &random) }
        let scribble = zip(heights.shuffled(using: &random), heights).map { "\(2 * $0) \($1)" }
        let chart = heights.enumerated().map { "\(Double($0) / 1500) \($1)" }
        let files = [scribble, chart].map { svg("<\(opening)\($0.joined(separator: " "))'/>") }
        #expect(try problem(with: files[0]) == .tooCostly(width: 8, height: 8))
        #expect(try draw(files[1])[4, 1] != 0)
    }

    @Test func octavesThatCannotBeSeenAreNotWorkedOut() throws {
        func noise(octaves: Int) throws -> [UInt8] {
            let filter = #"<filter id="a"><feTurbulence baseFrequency=".2" numOctaves="\#(octaves)"/></filter>"#
            return try draw(svg(filter + #"<rect width="8" height="4" filter="url(#a)"/>"#)).copyOfBytes()
        }
        #expect(try noise(octaves: 2_000_000_000) == noise(octaves: 12))
        #expect(try noise(octaves: 12) != noise(octaves: 1))
    }

    @Test func aFilterIsChargedByItsRegion() throws {
        func file(side: Int) -> [UInt8] {
            let kernel = String(repeating: "1 ", count: 20 * 20)
            let step = #"<feConvolveMatrix order="20" kernelMatrix="\#(kernel)"/>"#
            return svg(
                """
                <filter id="a">\(step)\(step)</filter>
                <rect width="\(side)" height="\(side)" filter="url(#a)"/>
                """, root: #"viewBox="0 0 900 900""#)
        }
        #expect(try draw(file(side: 40), width: 900, height: 900)[20, 20] == .opaqueBlack)
        #expect(try problem(with: file(side: 900), side: 900) == .tooCostly(width: 900, height: 900))
    }

    @Test(arguments: [(3, 0, 0), (3, 4, 0), (0, 0, 0), (21, 441, 1)])
    func aKernelThatLibrsvgCannotTakeChangesNothing(order: Int, cells: Int, omissions: Int) throws {
        let step = #"<feConvolveMatrix order="\#(order)" kernelMatrix="\#(String(repeating: "1 ", count: cells))"/>"#
        let file = svg(#"<filter id="a">\#(step)</filter><rect width="4" height="4" fill="red" filter="url(#a)"/>"#)
        #expect(try draw(file).letters(inRow: 2) == "rrrr....")
        #expect(try notes(of: file).omissions.count == omissions)
    }

    @Test func aDrawingInsideAnotherIsHeldToTheSameLimits() throws {
        let inner = svg(#"<path d="M0 0H90000" stroke="red" stroke-dasharray=".001"/>"#)
        let file = svg(#"<image width="8" height="4" href="\#(address(of: inner))"/>"#)
        #expect(try problem(with: file) == .tooCostly(width: 8, height: 8))
    }

    @Test func variablesCannotMultiply() throws {
        let variables = (1...40).map { "--v\($0):var(--v\($0 - 1))var(--v\($0 - 1));" }.joined()
        let file = svg(#"<rect width="8" height="4" style="--v0:;\#(variables)fill:var(--v40)"/>"#)
        #expect(try notes(of: file).omissions == [.feature("fill: var(--v40)")])
    }

    @Test func aSizeMustBeInRange() throws {
        let file = svg("", root: #"width="1e300" height="1""#)
        #expect(try problem(with: file) == .damaged(detail: "its size is out of range"))
        #expect(try problem(with: svg("", root: "")) == .blank)
    }

    @Test func anEmbeddedPictureIsDrawnUnlessItIsHuge() throws {
        func file(holding jpeg: [UInt8]) -> [UInt8] {
            svg(#"<image width="8" height="4" href="data:image/jpeg;base64,\#(Base64.encode(jpeg))"/>"#)
        }
        var jpeg = try sample("halves.jpg")
        #expect(try draw(file(holding: jpeg))[1, 2].redChannel > 240)

        // The frame's marker is followed by its length, its precision, and then the height and the width.
        let sides = try #require(jpeg.firstRange(of: [0xFF, 0xC0])).upperBound + 3
        jpeg.replaceSubrange(sides..<sides + 4, with: [0x30, 0, 0x30, 0])
        #expect(try problem(with: file(holding: jpeg)) == .tooManyEmbeddedPixels)
    }

    @Test func noOtherFileIsOpened() throws {
        let square = #"<rect id="a" width="8" height="4" fill="red"/>"#
        let folder = try TemporaryFolder(["a.css": "rect { fill: red }", "a.xml": square])
        try folder.write("a.svg", svg(square))
        let picture = samples + "/halves.jpg"
        let content = """
            <style>@import url("file://\(folder["a.css"])");</style>
            <rect width="4" height="4" fill="blue"/>&outside;
            <image width="8" height="4" href="\(picture)"/>
            <use href="file://\(folder["a.svg"])#a"/>
            <xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="\(folder["a.xml"])"/>
            """
        let file = Array(#"<!DOCTYPE svg [<!ENTITY outside SYSTEM "\#(folder["a.xml"])">]>"#.utf8) + svg(content)

        #expect(try draw(file).letters(inRow: 2) == "bbbb....")
        let named = [picture, "file://\(folder["a.svg"])#a", folder["a.xml"], "file://\(folder["a.css"])"]
        #expect(try notes(of: file).omissions == named.map(SVGNotes.Omission.outside))
    }
}
