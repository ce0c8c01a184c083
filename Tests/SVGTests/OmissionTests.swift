import CardPressSVG
import Testing

struct OmissionTests {
    private static let square = #"<rect width="4" height="4""#
    private static let label = #"<foreignObject width="8" height="4"><div>Start</div></foreignObject>"#

    @Test(
        arguments: [
            (label, .textFeature("<foreignObject>")),
            ("<switch>\(label)</switch>", .textFeature("<foreignObject>")),
            ("<defs><g id='a'>\(label)</g></defs><use href='#a'/>", .textFeature("<foreignObject>")),
            (
                "<foreignObject width='8' height='4'><p style='background: red'/></foreignObject>",
                .feature("<foreignObject>")
            ),
            ("<flowRoot><flowPara>a</flowPara></flowRoot>", .textFeature("<flowRoot>")),
            ("<text><textPath href='#a'>a</textPath></text>", .textFeature("<textPath>")),
            ("<text textLength='8'><tspan>a</tspan></text>", .textFeature("textLength")),
            ("<text rotate='0 9'>ab</text>", .textFeature("rotate on its letters")),
            ("<g word-spacing='2'><text>a b</text></g>", .textFeature("word-spacing: 2")),
            (
                "<text style='font-feature-settings: \"liga\" 0'>a</text>",
                .textFeature("font-feature-settings: \"liga\" 0")
            ),
            ("<svg clip='rect(0, 2, 2, 0)'>\(square)/></svg>", .feature("clip: rect(0, 2, 2, 0)")),
            ("<text style='inline-size: 9px'>a b</text>", .textFeature("inline-size: 9px")),
            ("<text style='text-decoration: underline wavy'>a</text>", .textFeature("text-decoration: underline wavy")),
            (
                "<text style='writing-mode: vertical-rl; text-orientation: upright'>a</text>",
                .textFeature("text-orientation: upright")
            ),
            ("<style>g:has(rect) { fill: red }</style><g>\(square)/></g>", .feature(":has()")),
            ("<meshgradient id='a'/><g fill='url(#a)'>\(square)/></g>", .feature("<meshgradient>")),
            ("\(square) fill='var(--ink)'/>", .feature("fill: var(--ink)")),
            ("\(square) fill='url(a.svg#b)'/>", .outside("a.svg#b")),
            ("\(square) clip-path='circle(40%)'/>", .feature("clip-path: circle(40%)")),
            ("\(square) style='transform: rotateY(9deg)'/>", .feature("transform: rotateY(9deg)")),
            ("\(square) style='mix-blend-mode: plus-lighter'/>", .feature("mix-blend-mode: plus-lighter")),
            ("\(square) x='calc(1px + 2px)'/>", .feature("x: calc(1px + 2px)")),
            (
                "<style>@media (min-width: 9px) { rect { fill: red } }</style>\(square)/>",
                .feature("@media (min-width: 9px)")
            ),
            ("<style>@import 'theme.css';</style>\(square)/>", .outside("theme.css")),
            ("<?xml-stylesheet href='theme.css'?>\(square)/>", .outside("theme.css")),
            ("<image width='8' height='4' href='data:image/gif;base64,R0lGODlhAQABAAAAACw='/>", .embeddedPicture),
        ] as [(String, SVGNotes.Omission)])
    func whatWouldShowAndCannotBeDrawnIsNoted(content: String, expected: SVGNotes.Omission) throws {
        #expect(try notes(of: svg(content)).omissions == [expected])
    }

    @Test(
        arguments: [
            ("border: 1px solid red", "border: 1px solid red"),
            ("background: red; border-radius: 50%", "border-radius: 50%"),
            ("border: 0; border-radius: 4px", nil), ("border: medium none; background: red; border-radius: 0px", nil),
        ] as [(String, String?)])
    func aRootsBorderIsNotedIfItWouldShow(style: String, noted: String?) throws {
        let file = svg(Self.square + "/>", root: "viewBox='0 0 8 4' style='\(style)'")
        #expect(try notes(of: file).omissions == (noted.map { [.feature($0)] } ?? []))
    }

    @Test(arguments: [
        "<!-- <textPath> --><audio src='a.mp3'/><script>a()</script><metadata><text rotate='9'>a</text></metadata>",
        "<flowRoot><flowRegion><rect width='8' height='4'/></flowRegion><flowPara/></flowRoot>",
        "<foreignObject width='8' height='4'><div><span style='background: red'> </span></div></foreignObject>",
        "<foreignObject width='0' height='0'><div>a</div></foreignObject>",
        "<foreignObject width='8' height='4'><div style='backdrop-filter: blur(2px)'/></foreignObject>",
        "<switch>\(label)<text>Start</text></switch>",
        "<text><textPath href='#a'/></text>",
        "<text style='text-decoration: none solid #000; text-orientation: upright'>a</text>",
        "<text rotate='0' style='word-spacing: 0px; font-feature-settings: normal; inline-size: 0'>a</text>",
        "<text style='shape-inside: url(#a); white-space: pre'><tspan x='0' y='3'>a</tspan></text>",
        "\(square) style='word-spacing: 2px; vector-effect: none; transform-origin: center; color: var(--unused)'/>",
        "\(square) fill='url(a.svg#b) red'/>",
        "<style>@import url(https://fonts.googleapis.com/css2?family=Inter:wght@400;700);</style>\(square)/>",
        "<style>.unused { fill: var(--ink); clip-path: circle() }</style>\(square)/>",
        "<defs>\(label)<meshgradient id='a'/><image href='a.png'/></defs>\(square)/>",
        "<g display='none'>\(label)</g><g opacity='0'>\(label)</g><g visibility='hidden'>\(label)</g>",
        "<g clip-path='circle(40%)'/>",
        "<text word-spacing='2' style='font-feature-settings: \"kern\", \"liga\" 1'>Start</text>",
        "<svg clip='rect(auto, auto, auto, auto)'>\(square)/></svg>",
        "\(square) transform='scale(2 1)' stroke='red' stroke-width='0' vector-effect='non-scaling-stroke'/>",
        "<image x='9' width='8' height='4' href='sketch.png'/>",
        "<a href='https://example.com'>\(square)/></a>",
    ])
    func whatWouldNotShowIsNot(content: String) throws {
        #expect(try notes(of: svg(content)).omissions == [])
    }
}
