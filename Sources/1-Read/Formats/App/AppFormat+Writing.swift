import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension AppFormat {
    /// The card as the app saves it, in a form that both editions read.
    /// Whatever would not read back is refused, by the name of its key.
    package static func json(of card: Card) throws -> JSON {
        var images: [JSON] = []
        var texts: [JSON] = []
        for (index, element) in card.elements.enumerated() {
            switch element.content {
            case .image(let image):
                guard texts.isEmpty else { throw refusal("an image above a text (elements[\(index)])") }
                images.append(json(of: image, in: element))
            case .text(let text):
                texts.append(json(of: text, in: element))
            case .shape:
                throw refusal("a shape (elements[\(index)])")
            case .group:
                throw refusal("a group (elements[\(index)])")
            case .styled:
                throw refusal("a style (elements[\(index)])")
            }
        }

        var object = ObjectWriter()
        object.add(.id, card.id)
        object.add(.backgroundColor, colorParts(of: card.background))
        object.add(.imageElements, images)
        object.add(.textElements, texts)
        object.addOtherKeys(of: card.origin)

        let lost = keysThatDiffer(card, try Self.card(object.json, log: ReadingLog(Origin())))
        guard lost.isEmpty else { throw refusal("these values of " + lost.joined(separator: ", ")) }
        return object.json
    }

    private static func json(of image: ImageElement, in element: Element) -> JSON {
        let frameIndex = image.frame.flatMap(frames.firstIndex)
        var object = ObjectWriter()
        object.add(.imageFilename, image.image?.json ?? JSON(.null))
        object.add(.frameIndex, frameIndex)
        object.add(.frame, frameIndex)
        addCommonKeys(of: element, to: &object)
        return object.json
    }

    private static func json(of text: TextElement, in element: Element) -> JSON {
        var object = ObjectWriter()
        object.add(.text, text.text)
        object.add(.textColor, colorParts(of: text.color))
        object.add(.textFont, text.font)
        addCommonKeys(of: element, to: &object)
        return object.json
    }

    /// Lengths are written as bare numbers. One that had a unit does not read back the same, and so is refused.
    private static func addCommonKeys(of element: Element, to object: inout ObjectWriter) {
        let size = element.transform.size ?? Pair(CardSize.standard.width, CardSize.standard.height)
        let offset = element.transform.offset
        var transform = ObjectWriter()
        transform.add(.size, [size.x.value, size.y.value])
        transform.add(.offset, [offset.x.value, offset.y.value])
        transform.add(.rotation, JSON(object: ["degrees": JSON(element.transform.rotation)]))

        object.add(.id, element.id)
        object.add(.transform, transform.json)
        object.addOtherKeys(of: element.origin)
    }

    private static func colorParts(of paint: Paint) -> [Double]? {
        guard case .color(let color) = paint else { return nil }
        return color.parts
    }

    private static func keysThatDiffer(_ card: Card, _ copy: Card) -> [String] {
        var keys = keysThatDiffer(card.json, copy.json).filter { $0 != Key.elements.rawValue }
        for (index, (element, elementCopy)) in zip(card.elements, copy.elements).enumerated() {
            // The app's way with a frame is its own to choose.
            let lost = keysThatDiffer(withDefaults(element), withDefaults(elementCopy)).filter {
                $0 != Key.frameAnchor.rawValue
            }
            keys += lost.map { "elements[\(index)].\($0)" }
        }
        return keys
    }

    /// The app's files cannot tell a default that was set from one that was not.
    private static func withDefaults(_ element: Element) -> JSON {
        guard case .text(var text) = element.content else { return element.json }
        var full = element
        text.style = text.styleWithDefaults
        full.content = .text(text)
        return full.json
    }

    private static func keysThatDiffer(_ object: JSON, _ copy: JSON) -> [String] {
        let members = (object.members ?? []) + (copy.members ?? [])
        return Set(members.map(\.key)).filter { object[$0]?.digest != copy[$0]?.digest }.sorted()
    }

    private static func refusal(_ what: String) -> Failure {
        Failure(
            .invalidValue, "a .rwcard file cannot hold \(what)",
            hint: """
                it has images, then texts with fontSize 200, minFontSize 2 and lineLimit 1, each with a size in pixels; \
                save anything else as a native card
                """)
    }
}
