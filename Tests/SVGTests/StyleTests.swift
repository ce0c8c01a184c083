import CardPressSVG
import Testing

struct StyleTests {
    /// Each sheet makes the first square red, and leaves the second blue.
    @Test(arguments: [
        "#a { fill: red }",
        "<![CDATA[<!-- .b { fill: green } --> #a { fill: red }]]>",
        "g > .b.c { fill: red } svg > .b { fill: green }",
        "rect:first-child { fill: red } rect:hover { fill: green }",
        "rect:nth-child(2n+1), nothing { fill: red }",
        "rect:nth-last-of-type(2) { fill: red }",
        "rect { fill: red } #a ~ rect { fill: blue }",
        "[class~='c'] { fill: red }",
        "rect:not([x]) { fill: red }",
        "#a { fill: red } .b.c { fill: green }",
        ".b { fill: red !important } #a { fill: green }",
        "/* #a { fill: green } */ .b { FILL: /* ; */ Red; fill: nonsense }",
        "@media screen { .b { fill: red } } @media print { rect { fill: green } }",
        ".b { fill: red } @media (prefers-color-scheme: dark) { .b { fill: green } }",
        "@keyframes spin { from { fill: green } } @font-face { src: url(a.woff) } .b { fill: red }",
        ":root { --ink: red } .b { fill: var(--ink) }",
        "g { --a: var(--b); --b: 255 } .b { fill: rgb(var(--a), 0, 0) }",
        ".b { fill: var(--unset, var(--neither, red)) }",
        ".b { fill: light-dark(red, green) }",
        ".b { fill: red; fill: color-mix(in srgb, red, red) }",
        ".b { fill: oklch(62.796% 0.25768 29.234) }",
        ".b { fill: red icc-color(press, 0, 1, 1, 0) }",
        ".b { color: red; fill: currentColor }",
        "g { color: red } .b { color: currentColor; fill: currentColor }",
        "g { visibility: HIDDEN } rect { visibility: Visible } .b { fill: red }",
    ])
    func aSheetIsAppliedAsInABrowser(sheet: String) throws {
        let squares = #"<rect id="a" class="b c" width="4" height="4"/><rect x="4" width="4" height="4"/>"#
        let file = svg("<g fill='blue'>\(squares)</g><style>\(sheet)</style>")
        #expect(try draw(file).letters(inRow: 2) == "rrrrbbbb")
        #expect(try notes(of: file).omissions == [])
    }

    @Test func eachUseHasItsOwnVariablesAndPaints() throws {
        let content = """
            <symbol id="a"><rect width="2" height="4" fill="var(--ink, context-stroke)"/></symbol>
            <use href="#a" style="--ink: red"/><use href="#a" x="2" style="--ink: blue"/>
            <use href="#a" x="4" stroke="red" stroke-width="0"/>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "rrbbrr..")
    }

    @Test func aPaintHasOneAddress() throws {
        let paint = String(repeating: "url(#a), ", count: 20_000)
        let content = """
            <linearGradient id="a"><stop stop-color="red"/></linearGradient><rect width="4" height="4" fill="\(paint)"/>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "rrrr....")
    }

    @Test(arguments: [
        (#"<rect width="8" height="4" display="NONE"/>"#, "........"),
        (#"<g fill-rule="evenodd"><path d="M0 0H6V4H0ZM2 0H4V4H2Z" fill="red" fill-rule="null"/></g>"#, "rr..rr.."),
        (
            #"<linearGradient id="Ink"><stop stop-color="red"/></linearGradient>"#
                + #"<rect width="4" height="4" fill="URL(#Ink)"/>"#, "rrrr...."
        ),
    ])
    func aKeywordHasAnyCaseAndAnUnknownOneIsPassedOver(content: String, row: String) throws {
        #expect(try draw(svg(content)).letters(inRow: 2) == row)
    }

    @Test(arguments: [("Regular", false), ("Normal", false), ("ITALIC", true), ("oblique 10deg", true)])
    func onlyASlantedStyleIsItalic(style: String, isItalic: Bool) throws {
        let lettering = try notes(of: svg("<text font-style='\(style)'>a</text>")).lettering
        #expect(lettering.keys.map(\.isItalic) == [isItalic])
    }

    @Test func aSelectorCanLookIntoAStyle() throws {
        let content = """
            <style>[style*="opacity"] { fill: red }</style><rect width="4" height="4" style="opacity: 1"/>
            """
        #expect(try draw(svg(content)).letters(inRow: 2) == "rrrr....")
    }
}
