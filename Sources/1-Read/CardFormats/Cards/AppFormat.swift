import CardModel
import Support
import TextFormats

/// The `.rwcard` files of the Cards app, in both editions.
package enum AppFormat {
    package static func recognises(_ json: JSON) -> Bool { json["imageElements"] != nil || json["textElements"] != nil }

    static func read(_ json: JSON, reading: Reading) throws -> Card {
        let fields = try Fields(json, keys: .appCard, label: "", reading: reading)
        func element(_ content: Element.Content, _ fields: Fields) -> Element {
            var element = Element(content, id: fields.read("id") { try $0.words() }, transform: fields.transform())
            element.origin = fields.origin()
            return element
        }
        let images = fields.elements("imageElements") { json, label in
            let fields = try Fields(json, keys: .appImage, label: label, reading: reading)
            let name = fields.read("imageFilename") { try $0.words() }.flatMap { $0 == "none" || $0.isEmpty ? nil : $0 }
            if name == nil {
                reading.report(
                    .warning, "\(label) has no picture and is left out", hint: "give it one or delete it", at: json)
            }
            var image = ImageElement(
                name.map { .file($0) },
                frame: fields.read(fields["frameIndex"] == nil ? "frame" : "frameIndex") { try $0.frame() })
            image.anchorsPolygonsTopLeft = image.frame == .hexagon || image.frame == .octagon
            return element(.image(image), fields)
        }
        let texts = fields.elements("textElements") { json, label in
            let fields = try Fields(json, keys: .appText, label: label, reading: reading)
            var text = TextElement(fields.read("text") { try $0.words() } ?? "", fontSize: 200)
            text.font = fields.read("textFont") { try $0.words() } ?? "Gill Sans"
            text.color = .color(fields.read("textColor") { try $0.color(isExtended: true) } ?? .black)
            (text.minFontSize, text.lineLimit) = (2, 1)
            return element(.text(text), fields)
        }
        var card = Card(id: fields.read("id") { try $0.words() }, elements: images + texts)
        card.background = fields.read("backgroundColor") { .color(try $0.color(isExtended: true)) } ?? card.background
        card.origin = fields.origin()
        return card
    }

    /// The card as the app saves it, in a form that both editions read.
    /// Whatever would not read back is refused, by the name of its key.
    package static func json(of card: Card) throws -> JSON {
        func color(_ paint: Paint) -> JSON? {
            if case .color(let color) = paint { JSON(color.parts.map(JSON.init)) } else { nil }
        }
        var (images, texts) = ([JSON](), [JSON]())
        for (index, element) in card.elements.enumerated() {
            let pair = { (pair: Pair) in JSON([JSON(pair.x.value), JSON(pair.y.value)]) }
            let transform = JSON(object: [
                "size": pair(element.transform.size ?? [1300, 2000]), "offset": pair(element.transform.offset),
                "rotation": JSON(object: ["degrees": JSON(element.transform.rotation)]),
            ])
            let common =
                (JSON(object: ["id": element.id.map(JSON.init), "transform": transform]).members ?? [])
                + element.origin.otherKeys
            switch element.content {
            case .image(let image):
                guard texts.isEmpty else { throw refusal("an image above a text (elements[\(index)])") }
                let frame = image.frame.flatMap { Frame.allCases.prefix(11).firstIndex(of: $0) }.map(JSON.init)
                images.append(
                    JSON(
                        object: [
                            "imageFilename": image.image?.json ?? JSON(.null), "frameIndex": frame, "frame": frame,
                        ], and: common))
            case .text(let text):
                texts.append(
                    JSON(
                        object: ["text": JSON(text.text), "textColor": color(text.color), "textFont": JSON(text.font)],
                        and: common))
            case .shape: throw refusal("a shape (elements[\(index)])")
            }
        }
        let json = JSON(
            object: [
                "id": card.id.map(JSON.init), "backgroundColor": color(card.background), "imageElements": JSON(images),
                "textElements": JSON(texts),
            ],
            and: card.origin.otherKeys)
        let again = try read(json, reading: Reading(Origin()))
        var lost = zip(card.elements, again.elements).enumerated().flatMap { index, pair in
            differingKeys(pair.0.json, pair.1.json).map { "elements[\(index)].\($0)" }
        }
        lost = differingKeys(card.json, again.json).filter { $0 != "elements" } + lost
        guard lost.isEmpty else { throw refusal("these values of " + lost.joined(separator: ", ")) }
        return json
    }

    private static func differingKeys(_ a: JSON, _ b: JSON) -> [String] {
        Set(((a.members ?? []) + (b.members ?? [])).map(\.key)).filter { a[$0]?.digest != b[$0]?.digest }.sorted()
    }

    private static func refusal(_ what: String) -> Failure {
        Failure(
            "a .rwcard file cannot hold \(what)",
            hint:
                "it has images, then texts with fontSize 200, minFontSize 2 and lineLimit 1, each with a size in pixels; save anything else as a native card"
        )
    }
}
