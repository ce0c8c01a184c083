import CardPressTestCards
import CardPressTestSupport
import CardPressTesting
import Testing

/// One small golden for each option of text.
struct TextPictureTests {
    static let fonts: [(String, String)] = [
        ("font-list", #""text": "Owl Сова <b>Сова</b>", "markup": true, "textFont": ["Comic Neue", "serif"]"#),
        ("font-weight", #""text": "AA<b>A</b>", "markup": true, "textFont": "block-axes.ttf", "fontWeight": 150"#),
        ("font-features", #""text": "Act 1984", "textFont": "serif", "fontFeatures": ["smcp", "onum"]"#),
        ("font-variations", #""text": "AAA", "textFont": "block-axes.ttf", "fontVariations": {"wdth": 60}"#),
    ]

    static let blocks: [(String, String)] = [
        ("paragraphs", #""text": "<p>One<br>two<p>Three", "paragraphSpacing": 1"#),
        ("list-centred", #""text": "Choose:<ul><li>Rest<li>Draw a card<ul><li>or two</ul></ul>""#),
        ("list-numbered", #""text": "<ol start=9><li>Draw a card and show it.<li>Rest.</ol>", "alignment": "left""#),
        ("list-right-to-left", #""text": "<ol><li>שלום עולם שלום עולם<li>OK שלום</ol>", "alignment": "leading""#),
    ]

    static let icons: [(String, String)] = [
        ("icon-size", #""size": 2"#),
        ("icon-tint", #""tint": "text""#),
        ("icon-duotone", #""duotone": ["text", "white"]"#),
    ]

    @Test(arguments: fonts) func fontsLookRight(name: String, keys: String) throws {
        expectGolden(try card(#"{"fontSize": 24, \#(keys)}"#, size: "[190, 40]"), named: name)
    }

    @Test(arguments: blocks) func blocksLookRight(name: String, keys: String) throws {
        expectGolden(try card(#"{"fontSize": 18, "markup": true, \#(keys)}"#, size: "[150, 100]"), named: name)
    }

    @Test(arguments: icons) func iconsLookRight(name: String, options: String) throws {
        let keys =
            #""backgroundColor": "white", "icons": {":x:": {"image": "../../fixtures/specimens/icons/life.png", \#(options)}}"#
        let text =
            #"{"text": "Pay\n:x: or <span color=teal>:x:</span>\nto fly", "markup": true, "fontSize": 20, "textColor": "navy"}"#
        expectGolden(try card(text, size: "[120, 100]", keys: keys), named: name)
    }
}
