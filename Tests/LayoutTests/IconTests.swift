import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene
import Testing

struct IconTests {
    func text(_ keys: String, options: String = #""size": 1"#, cardKeys: String = #""dpi": 100"#) throws -> SceneText {
        let icons = #""icons": {":x:": {"image": "x.png", \#(options)}}"#
        return try #require(group(of: "{\(keys)}", keys: "\(icons), \(cardKeys)").children.first?.text)
    }

    @Test func theSizeIsInFontSizes() throws {
        let picture = try text(#""text": ":x:", "fontSize": 20"#, options: #""size": 1.5"#).lines[0].pictures.first
        let size = try #require(picture?.image?.outline.path.bounds.size)
        #expect(abs(size.x - 60) < 1e-9)
        #expect(abs(size.y - 30) < 1e-9)
    }

    @Test func tokensStayTextWhereIconsAreNotShown() throws {
        let hidden = try text(#""text": "a:x:""#, cardKeys: #""showIcons": false"#).lines[0]
        #expect(hidden.runs.map(\.text) == ["a:x:"])
        #expect(hidden.pictures.isEmpty)

        let shown = try text(#""text": "a:x:", "showIcons": true"#, cardKeys: #""showIcons": false"#).lines[0]
        #expect(shown.pictures.count == 1)
    }

    @Test func theTextsTintIsItsPaintAtThatPlace() throws {
        let keys =
            #""text": ":x:<span color=white>:x:</span>", "markup": true, "textColor": {"linear": ["red", "blue"]}"#
        let text = try text(keys, options: #""tint": "text""#)
        let tints = text.lines.flatMap(\.pictures).map(\.group?.tint)
        #expect(tints.map { $0?.paint } == [text.paint.paint, .color(.white)])
        #expect(tints[0]?.bounds == text.paint.bounds)
    }

    @Test func aTintOfItsOwnSpansTheIcon() throws {
        let icon = try text(#""text": "a:x:", "lineLimit": 1"#, options: #""tint": "white""#).lines[0].pictures.first?
            .group
        #expect(icon?.tint?.paint == .color(.white))
        #expect(icon?.tint?.bounds == icon?.children.first?.image?.outline.path.bounds)
    }

    @Test(arguments: [#""white""#, #"{"linear": ["white", "red"]}"#])
    func aToneIsTheTextsFirstColour(paint: String) throws {
        let text = try text(#""text": ":x:", "textColor": \#(paint)"#, options: #""duotone": ["black", "text"]"#)
        #expect(text.lines[0].pictures.first?.group?.duotone == Duotone(dark: .black, light: .white))
    }
}
