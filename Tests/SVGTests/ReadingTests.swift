import CardPressGeometry
import CardPressSVG
import CardPressTestSupport
import Testing

struct ReadingTests {
    private static let leftHalf = #"<rect width="4" height="4" fill="red"/>"#
    private static let plain = String(decoding: svg(leftHalf), as: UTF8.self)

    @Test(arguments: [
        "\u{FEFF}" + plain,
        "\r\n  <?xml version=\"1.0\" encoding=\"windows-1252\"?>\r\n" + plain,
        "<!-- \(String(repeating: "A long licence. ", count: 200)) -->" + plain,
        #"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">"# + plain,
        #"<!DOCTYPE svg [<!ENTITY ink "red">]><svg viewBox="0 0 8 4"><rect width="4" height="4" fill="&ink;"/></svg>"#,
        #"<svg viewBox="0,0,8,4"><defs><rect id="a" width="4" height="4" fill="red"/></defs><use xlink:href="\#u{23}a"/></svg>"#,
        #"<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><s:rect width="4" height="4" fill="red"/></s:svg>"#,
        #"<svg viewBox="0 0 8 4"><style><![CDATA[svg > .a { fill: red }]]></style><rect class="a" width="50%" height="4"/></svg>"#,
        #"<svg viewBox="0 0 8 4" transform="rotate(180)"><rect x="4" width="4" height="4" fill="red"/></svg>"#,
    ])
    func itIsReadHoweverItWasSaved(text: String) throws {
        #expect(SVGText.isSVG(Array(text.utf8)))
        #expect(try draw(Array(text.utf8)).letters(inRow: 0) == "rrrr....")
    }

    @Test func theLibrariesThatDrewAreKnown() throws {
        _ = try draw(svg(Self.leftHalf))
        #expect(SVGDocument.loadedLibraryVersions.keys.sorted() == ["cairo", "librsvg", "pango"])
    }

    @Test func itMayBeInUTF16() throws {
        let bytes = Array(("\u{FEFF}" + Self.plain).utf16).withUnsafeBytes(Array.init)
        #expect(SVGText.isSVG(bytes))
        #expect(try draw(bytes).letters(inRow: 0) == "rrrr....")
    }

    @Test func itMayBeCompressed() throws {
        let bytes = try TemporaryFolder(["a.svg": Self.plain]).run("gzip -c a.svg").bytes
        #expect(SVGText.isSVG(bytes))
        #expect(try draw(bytes).letters(inRow: 0) == "rrrr....")
        #expect(throws: SVGProblem.self) { try SVGDocument(bytes.dropLast(12)) }
    }

    @Test(arguments: ["", "a <svg>", "<html><svg></svg></html>", "<?xml version='1.0'?><svgs/>"])
    func otherTextIsNotTakenForOne(text: String) {
        #expect(!SVGText.isSVG(Array(text.utf8)))
    }

    @Test(
        arguments: [
            (#"viewBox="5 5 8 4""#, [8, 4]),
            (#"width="1in" height="36pt""#, [96, 48]),
            (#"width="25.4mm" viewBox="0 0 8 4""#, [96, 48]),
            (#"height="10px" viewBox="0 0 8 4""#, [20, 10]),
            (#"width="100%" height="100%" viewBox="0 0 8 4""#, [8, 4]),
            ("", [4, 4]),
        ] as [(String, Point)])
    func theSizeComesFromTheRootOrElseTheContent(root: String, expected: Point) throws {
        let difference = try size(of: svg(Self.leftHalf, root: root)) - expected
        #expect((difference * difference).sum() < 1e-6)
    }

    @Test(arguments: [("xMidYMid", "..rrrr.."), ("xMaxYMin meet", "....rrrr"), ("none", "rrrrrrrr")])
    func theViewBoxLiesAsItsRuleSays(rule: String, expected: String) throws {
        let root = #"width="8" height="4" viewBox="0 0 4 4" preserveAspectRatio="\#(rule)""#
        #expect(try draw(svg(Self.leftHalf, root: root)).letters(inRow: 0) == expected)
    }

    @Test func onlyTheFontsOfTextAreNoted() throws {
        let content = """
            <title>x</title><rect style="font-family:Unused"/>
            <g font-family="'A B', serif"><text>a <tspan style="font: 700 12px/1.2 Inter">b</tspan></text></g>
            """
        let lettering = try notes(of: svg(content)).lettering.sorted { $0.key < $1.key }
        #expect(lettering.map(\.key.families) == [["A B", "serif"], ["Inter"]])
        #expect(lettering.map(\.key.weight) == [nil, 700])
        #expect(lettering.map(\.value) == [["a"], ["b"]])
    }
}
