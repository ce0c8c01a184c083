import CardPressFormats
import CardPressGeometry
import Testing

struct FontKeyTests {
    func fontNames(_ keys: String, cardKeys: String = #""dpi": 100"#) throws -> [String]? {
        try group(of: "{\(keys)}", keys: cardKeys).element?.text?.fonts.map(\.names.postScript)
    }

    @Test func aListOfFilesAndNamesIsInherited() throws {
        let names = try fontNames(#""text": "Ab""#, cardKeys: #""textFont": ["block-axes.ttf", "serif"]"#)
        // Only older versions of FreeType keep the space in this font's name.
        let unspaced = names?.map { String($0.filter { $0 != " " }) }
        #expect(unspaced == ["BlockAxes-Regular", "NotoSerif-Regular"])
    }

    @Test func theFirstFontThatIsKnownIsTheTextsOwn() throws {
        #expect(try fontNames(#""text": "a", "textFont": ["Nothing", "serif"]"#) == ["NotoSerif-Regular"])
    }

    @Test(arguments: [
        (#""textFont": "Zzz""#, ["unknown-font!"]), (#""textFont": ["Zzz", "Qqq"]"#, ["unknown-font!"]),
        (#""textFont": "Arial Narrow""#, ["unknown-font!"]), (#""textFont": ["Zzz", "serif"]"#, ["unknown-font"]),
        (#""textFont": "Cabin Thin""#, ["unknown-font"]), (#""textFont": "Georgia""#, ["unknown-font"]),
        (#""markup": true"#, ["unknown-font"]),
    ])
    func onlyATextFontOfWhichNothingIsFoundIsALack(keys: String, verdicts: [String]) throws {
        #expect(try layOut(#"{"text": "<span font='Zzz'>a</span>", \#(keys)}"#).verdicts == verdicts)
    }

    @Test(arguments: [
        (#""Arial""#, "Cabin-Regular"), (#""helvetica bold""#, "Cabin-Bold"), (#""Verdana""#, "Cabin-Regular"),
        (#""Times New Roman""#, "NotoSerif-Regular"), (#""TimesNewRomanPS-BoldItalicMT""#, "NotoSerif-BoldItalic"),
        (#""Courier New""#, "CourierPrime-Regular"), (#"["Zzz", "Georgia Italic"]"#, "NotoSerif-Italic"),
        (#"["Georgia", "Inter"]"#, "Inter-Regular"),
    ])
    func aCommonFontFallsBackOnItsClass(textFont: String, used: String) throws {
        #expect(try fontNames(#""text": "a", "textFont": \#(textFont)"#) == [used])
    }

    @Test func eachUnknownFontIsToldAtItsPlace() throws {
        let diagnostics = try layOut("{\"text\": \"a\", \"textFont\": [\n\"Zzz\",\n\"serif\",\n\"Qqq\"]}").diagnostics
        #expect(
            diagnostics.map(\.message) == [
                #"text elements[0]: unknown font "Zzz", so Noto Serif is used"#,
                #"text elements[0]: unknown font "Qqq", so it is passed over"#,
            ])
        #expect(diagnostics.map(\.location?.line) == [2, 4])
    }

    @Test(arguments: [
        (#""fontVariations": {"opsz": 9}"#, "the font Cabin has no axis \"opsz\"; it is not a variable font"),
        (#""fontVariations": {"opsz": 9}, "textFont": "block-axes.ttf""#, "it has wght (100 to 900), wdth (50 to 100)"),
        (#""fontFeatures": ["smcp", "onum", "ss01"]"#, #"the font Cabin has no feature "onum" or "ss01""#),
    ])
    func whatNoFontHasIsAWarning(keys: String, warning: String) throws {
        let diagnostics = try layOut(#"{"text": "A", \#(keys)}"#).diagnostics
        #expect(diagnostics.map { $0.description.contains(warning) } == [true])
    }

    @Test(arguments: [
        #""fontFeatures": ["-onum", "tnum"]"#, #""fontFeatures": ["onum"], "textFont": ["Cabin", "serif"]"#,
        #""fontVariations": {"wdth": 80}, "textFont": ["Cabin", "block-axes.ttf"]"#, #""fontWeight": 300"#,
    ])
    func whatIsHarmlessIsNoWarning(keys: String) throws {
        #expect(try layOut(#"{"text": "A", \#(keys)}"#).diagnostics.map(\.message) == [])
    }
}
