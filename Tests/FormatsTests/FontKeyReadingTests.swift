import CardPressFormats
import Testing

struct FontKeyReadingTests {
    func style(_ keys: String) throws -> TextStyle {
        try Card(json: #"{"elements": [], \#(keys)}"#).textStyle
    }

    @Test(arguments: [(#""Bold""#, 700), (#""normal""#, 400), (#""350""#, 350), ("900", 900)])
    func aWeightIsANumberOrAWord(json: String, weight: Int) throws {
        #expect(try style(#""fontWeight": \#(json)"#).fontWeight == weight)
    }

    @Test func featuresMayShareOneText() throws {
        #expect(try style(#""fontFeatures": "smcp, -liga,""#).fontFeatures == ["smcp", "-liga"])
    }

    @Test(arguments: [("smcp", "smcp", 1), ("+ss01", "ss01", 1), ("-liga", "liga", 0), ("salt = 2", "salt", 2)])
    func aFeatureHasATagAndAValue(text: String, tag: String, value: Int) throws {
        let setting = try FeatureSetting(parsing: text)
        #expect(setting.tag == tag)
        #expect(Int(setting.value) == value)
    }

    @Test(arguments: [
        (#""fontWeight": "heavy""#, #"write a number from 100 to 900, "normal" or "bold""#),
        (#""fontWeight": 50"#, "use a number from 100 to 900"),
        (#""fontFeatures": ["small-caps"]"#, #""small-caps" is not an OpenType feature; write a tag of four"#),
        (#""fontFeatures": ["="]"#, "is not an OpenType feature"),
        (#""fontFeatures": ["salt=x"]"#, #"write "salt=2""#),
        (#""fontFeatures": ["-salt=2"]"#, #"write "salt=2""#),
        (#""fontVariations": {"width": 80}"#, #""width" is not the tag of an axis"#),
        (#""fontVariations": ["wdth"]"#, #"write {"wdth": 80}"#),
    ])
    func aWrongValueIsAnErrorWithAMend(keys: String, message: String) throws {
        let diagnostics = try read(#"{"elements": [], \#(keys)}"#).diagnostics
        #expect(diagnostics.map(\.severity) == [.error])
        #expect(diagnostics.map { $0.description.contains(message) } == [true])
    }
}
