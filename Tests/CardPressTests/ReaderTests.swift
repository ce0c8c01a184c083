import CardFormats
import CardPress
import Foundation
import Testing
import TextFormats

struct ReaderTests {
    @Test func jsonAsPeopleTypeIt() throws {
        let typed =
            "\u{FEFF}// a card\r\n{ \"BACKGROUND_COLOR\": \"Navy\", /* note */ \"Elements\": [{\"Text\": \"é\", \"FontSize\": \"12\", \"alignment\": \"LEFT\",},], }"
        let plain = try Card(
            json: #"{"backgroundColor": "navy", "elements": [{"text": "\u00e9", "fontSize": 12, "alignment": "left"}]}"#
        )
        let box = try Sandbox()
        for encoding in [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian] {
            try box.write("a.json", typed.data(using: encoding)!)
            #expect(try Card(contentsOfFile: box.path + "/a.json") == plain)
        }
    }

    @Test(
        arguments: [
            (#"{"elements": [}"#, "1:15: error: expected a value"),
            ("{\"name\": \"é\"\n  \"size\": 1}", "2:3: error: expected , or }"),
            (
                #"{"name": "é", "backgroundColor": [255, 128, 0]}"#,
                ##"1:34: error: backgroundColor: the parts of a colour run from 0 to 1; write "#ff8000""##
            ),
            (#"{"title": "x"}"#, "this is not a card"), (#"{"version": 2, "elements": []}"#, "format version 2"),
            (#"{"size": "pokr", "elements": []}"#, #"did you mean "poker"?"#),
            (#"{"elements": [{"image": "a", "frame": "hart"}]}"#, #"did you mean "heart"?"#),
            (#"{"elements": [{"text": "a", "fontSize": "1,5"}]}"#, "with a point"),
            (#"{"elements": [{"opacity": 1}]}"#, "what kind of element"),
            (String(repeating: "[", count: 200), "limit of 128"),
            ("{\"elements\": [" + String(repeating: "null,", count: 10_001) + "]}", "10,000 elements"),
            (#"{"size": [20000, 1], "elements": []}"#, "16,384"),
            (#"{"size": [11000, 11000], "elements": []}"#, "100 megapixels"),
            (#"{"elements": [{"image": "https://example.com/a.png"}]}"#, "is a URL"),
            ("{\"elements\": [{\"text\": \"" + String(repeating: "a", count: 100_001) + "\"}]}", "100,000 characters"),
        ].map { Mistake(json: $0, message: $1) })
    func mistakesAreExplained(mistake: Mistake) {
        let said = message { try renderer.png(Card(json: mistake.json)) }
        #expect(said.contains(mistake.message))
    }

    struct Mistake: CustomTestStringConvertible {
        let json: String
        let message: String
        var testDescription: String { message }
    }

    @Test func allProblemsAreReportedWithTheNearestKey() throws {
        let box = try Sandbox([
            "party.json":
                "{\"elements\": [\n  {\"text\": \"a\", \"textColour\": \"red\"},\n  {\"image\": \"art/dragn.png\"}, {\"color\": \"nope\"}]}",
            "art/dragon.png": "",
        ])
        let errors = try box.run("cardpress check party.json").errors
        #expect(
            errors.contains(
                #"party.json:2:17: warning: card "party": unknown key "textColour" in elements[0]; did you mean "textColor"?"#
            ))
        #expect(
            errors.contains("no image at art/dragn.png; did you mean art/dragon.png?")
                && errors.contains(#""nope" is not a colour"#))
    }

    @Test(arguments: [
        "#f80", "#FF8800", "#ff8800ff", "rgb(255, 136, 0)", "rgb(255 136 0 / 100%)", "hsl(32, 100%, 50%)",
    ])
    func colours(text: String) throws {
        #expect(try draw(#"{"color": "\#(text)"}"#)[0, 0] == [255, 136, 0, 255])
    }

    @Test(arguments: ["frameIndex", "frame"]) func theAppsFilesFollowItsRules(key: String) throws {
        let place = #""transform": {"size": [600, 600], "rotation": {"degrees": 0}, "offset": [0, 0]}"#
        let json =
            #"{"backgroundColor": [1.2, 1, 9, 1], "textElements": [], "imageElements": [{"imageFilename": "halves.jpg", "\#(key)": 10, \#(place)}, {"imageFilename": "none", \#(place)}]}"#
        let shown = try renderer.bitmap(Card(json: json, folder: samples))
        // The picture is 600 × 300 at x = 350, and its octagon sits at the left.
        #expect(
            shown[0, 0] == white && isNear(shown[360, 1000], red) && shown[660, 1000] == white
                && shown[500, 840] == white)
        let run = try Sandbox(["a.rwcard": json]).run("cardpress check a.rwcard")
        #expect(run.errors.contains("imageElements[1] has no picture"))
    }

    @Test(arguments: [
        "collage/birthday", "collage/coffee", "game/back", "specimens/effects", "specimens/markup", "specimens/frames",
    ])
    func savingAndCodingRoundTrip(name: String) throws {
        let card = try Card(contentsOfFile: "\(project)/fixtures/\(name).json")
        #expect(try Card(json: card.jsonText) == card)
        #expect(try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card)) == card)
    }

    @Test func theSchemaAndTheReaderAgree() throws {
        let schema = try JSONParser.parse(TextFile(.read(project + "/docs/card.schema.json"), path: "schema"))["$defs"]!
        let objects: [String: KeySet] = [
            "card": .card, "image": .image, "text": .text, "shape": .shape, "transform": .transform, "shadow": .shadow,
            "border": .border, "gradient": .gradient,
        ]
        for (name, keys) in objects {
            #expect(schema[name]?["properties"]?.members?.map(\.key).sorted() == keys.names.sorted())
        }
        let choices = [
            "frame": Frame.allCases.map(\.rawValue), "contentMode": ImageElement.ContentMode.allCases.map(\.rawValue),
            "flip": ImageElement.Flip.allCases.map(\.rawValue),
            "alignment": TextElement.Alignment.allCases.map(\.rawValue),
            "verticalAlignment": TextElement.VerticalAlignment.allCases.map(\.rawValue),
            "preset": CardSize.presets.compactMap(\.presetName),
        ]
        for (name, values) in choices {
            #expect(schema[name]?["anyOf"]?.items?.first?["enum"]?.items?.compactMap(\.text) == values)
        }
    }

    /// Whatever numbers a program sets, drawing gives pixels or an error, and what can be saved reads back the same.
    @Test(arguments: 1...150) func extremeNumbersNeverTrap(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let extremes = [0, 1, -1, 0.001, 1e-300, 0.5, 7, 30, 30, 55, 1e4, 1e9, -1e9, 1e18, 1e300, .infinity, .nan]
        func number() -> Double { extremes.dropLast(seed % 2 == 0 ? 0 : 2).randomElement(using: &random)! }
        func length() -> Length {
            [Length.pixels, Length.pixels, Length.percent, Length.inches].randomElement(using: &random)!(number())
        }
        func paint() -> Paint {
            .linear(
                [.white, Color(red: number(), green: 0, blue: 1, alpha: number())], angle: number(),
                stops: [number(), number()])
        }
        let frame = Frame.allCases.randomElement(using: &random)!
        var (image, text) = (
            ImageElement(
                .file(samples + "/halves.jpg"), contentMode: [.fit, .fill, .stretch][Int(seed % 3)], frame: frame),
            TextElement("Ab سل 🎲 c\nd", color: paint())
        )
        (image.focus, image.cornerRadius) = ([number(), number()], length())
        (text.fontSize, text.minFontSize, text.lineHeight, text.letterSpacing) = (
            seed % 3 == 0 ? nil : length(), length(), number(), number()
        )
        for content in [
            .image(image), .text(text),
            Element.Content.shape(ShapeElement(frame, color: paint(), cornerRadius: length())),
        ] {
            var element = Element(
                content,
                transform: Transform(
                    offset: seed % 4 == 0 ? [length(), length()] : [0, 0], size: [length(), length()],
                    rotation: number()))
            element.border = Bool.random(using: &random) ? Border(color: paint(), width: length()) : nil
            element.shadow = Bool.random(using: &random) ? Shadow(radius: length(), offset: [length(), length()]) : nil
            var card = Card(size: CardSize(width: 48, height: 40), background: paint(), elements: [element])
            card.cornerRadius = length()
            #expect(try renderer.bitmap(card).rgba.count == 48 * 40 * 4)
            if let again = try? Card(json: card.jsonText) { #expect(again == card) }
        }
    }
}
