import CardPressFormats
import CardPressModel
import CardPressTestSupport
import Testing

struct AppFormatTests {
    static let transform = #""transform": {"size": [6, 5], "rotation": {"degrees": 3}, "offset": [1, 2]}"#

    func appCard(frameKey: String = "frameIndex", image: String = "a") throws -> (
        card: Card?, diagnostics: [Diagnostic]
    ) {
        try read(
            """
            {"backgroundColor": [1.2, 1, 9, 1],
             "textElements": [{"text": "Hi", \(Self.transform)}],
             "imageElements": [{"imageFilename": "\(image)", "\(frameKey)": 10, \(Self.transform)}]}
            """)
    }

    @Test(arguments: ["frameIndex", "frame"]) func bothEditionsAreRead(frameKey: String) throws {
        let card = try #require(appCard(frameKey: frameKey).card)
        var image = ImageElement("a", frame: .octagon)
        image.frameAnchor = .topLeft

        #expect(card.elements.map(\.kind) == [.image, .text])
        #expect(card.elements[0].content == .image(image))
        #expect(card.elements[0].transform == Transform(offset: [1, 2], size: [6, 5], rotation: 3))
        #expect(card.background == .color(Color(red: 1.2, green: 1, blue: 1)))
    }

    @Test func anElementWithNoPictureIsAWarning() throws {
        #expect(
            try appCard(image: "none").diagnostics.map(\.message) == ["imageElements[0] has no picture and is left out"]
        )
    }

    @Test func aCardIsWrittenAsItWasRead() throws {
        let card = try #require(appCard().card)
        #expect(try Card(json: AppFormat.text(of: card)) == card)
    }

    @Test func whatTheAppCannotHoldIsRefusedByName() throws {
        var card = try #require(appCard().card)
        card.dpi = 72
        card.elements[1].opacity = 0.5
        #expect(message { try AppFormat.text(of: card) }.contains("these values of dpi, elements[1].opacity"))

        card.elements.reverse()
        #expect(message { try AppFormat.text(of: card) }.contains("an image above a text"))
    }
}
