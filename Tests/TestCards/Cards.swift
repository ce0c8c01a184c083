import CardPressFormats
import CardPressRendering
import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats

/// A card with these elements, whose paths start at the samples. `keys` are its other keys.
package func card(
    _ elements: String,
    size: String = "[100, 100]",
    keys: String = #""backgroundColor": "white""#
) throws -> Card {
    try Card(json: #"{"size": \#(size), \#(keys), "elements": [\#(elements)]}"#, folder: samples)
}

/// An engine that uses no installed font, so that a test is the same on every machine.
package func makeEngine(root: String? = nil, log: FileLog? = nil) throws -> RenderEngine {
    var setup = RenderOptions()
    setup.usesSystemFonts = false
    setup.root = root
    return try RenderEngine(setup, log: log)
}

extension JSON {
    package init(parsing bytes: some Sequence<UInt8>) throws {
        self = try JSONParser.parse(TextFile(Blob(Array(bytes)), path: "test.json"))
    }
}
