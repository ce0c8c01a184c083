import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The `.rwcard` files of the Cards app, in both editions. One is read into the native card that draws the same.
package enum AppFormat {
    /// Those that the native format lacks, or reads in another way.
    private final class Keys: KeyTable {
        let backgroundColor = Key<Paint?>("backgroundColor", .appColor, "the colour behind the elements")
        let imageElements = Key<[Element]>("imageElements", .appElements(AppFormat.image), default: [], "the images")
        let textElements = Key<[Element]>("textElements", .appElements(AppFormat.text), default: [], "the texts")
        let imageFilename = Key<String>("imageFilename", .words, default: "", "the image's file")
        /// The two editions have different keys for the same number.
        let frameIndex = Key<Shape?>("frameIndex", .appFrame, "the number of its frame")
        let frame = Key<Shape?>("frame", .appFrame, "the number of its frame")
        let textColor = Key<Paint?>("textColor", .appColor, "the colour of the letters")
        let textFont = Key<String>("textFont", .words, default: "Gill Sans", "the name of the font")
    }

    /// In the order of the app's `frameIndex`.
    static let frames: [Shape] = Shape.frames.filter { $0 != .ellipse }

    /// What the app saves as the file name of an element that has no picture yet.
    private static let noPicture = "none"
    private static let keys = Keys()
    private static let ofCard = KeySet([Card.keys.id, keys.backgroundColor, keys.imageElements, keys.textElements])
    private static let ofElement: [AnyKey] = [Element.keys.id, Element.keys.transform]
    private static let ofImage = KeySet(ofElement, [keys.imageFilename, keys.frameIndex, keys.frame])
    private static let ofText = KeySet(ofElement, [TextElement.keys.text, keys.textColor, keys.textFont])

    package static func recognises(_ json: JSON) -> Bool {
        json["imageElements"] != nil || json["textElements"] != nil
    }

    /// The app draws all images and then all texts.
    static func card(_ json: JSON, log: ReadingLog) throws -> Card {
        let read = try ObjectReader(json, keys: ofCard, label: "", log: log).read()
        var card = Card(
            id: read[Card.keys.id], background: read[keys.backgroundColor],
            elements: read[keys.imageElements] + read[keys.textElements])
        card.values.stand(for: read)
        card.origin = log.origin
        card.origin.format = .app
        card.warnings = log.diagnostics.filter { $0.severity == .warning }
        return card
    }

    static func warnings(ofMissingPicturesIn card: Card) -> [Diagnostic] {
        guard card.origin.format == .app else { return [] }
        return card.elements.filter { $0.kind == .image && $0.image == nil }.map { element in
            let cause = "\(element.values.label) has no picture and is left out"
            let failure = Failure(.invalidValue, cause, hint: "give it one or delete it")
            return card.origin.diagnostic(.warning, failure, at: element.values.json.position)
        }
    }

    private static func image(_ json: JSON, label: String, log: ReadingLog) throws -> Element {
        let read = try ObjectReader(json, keys: ofImage, label: label, log: log).read()
        let name = read[keys.imageFilename]
        let shape = read[keys.frameIndex] ?? read[keys.frame]

        var image = ImageElement(name.isEmpty || name == noPicture ? nil : .file(name), frame: shape.map(Frame.shape))
        if shape == .hexagon || shape == .octagon { image.frameAnchor = .topLeft }
        return element(.image(image), from: read)
    }

    /// The app sets all text on one line, starting at one size and shrinking to a hundredth of it.
    private static func text(_ json: JSON, label: String, log: ReadingLog) throws -> Element {
        let read = try ObjectReader(json, keys: ofText, label: label, log: log).read()
        var text = TextElement(
            read[TextElement.keys.text], color: read[keys.textColor] ?? .black, font: read[keys.textFont], fontSize: 200
        )
        text.minFontSize = 2
        text.lineLimit = 1
        return element(.text(text), from: read)
    }

    private static func element(_ content: Element.Content, from read: KeyValues) -> Element {
        var element = Element(content, id: read[Element.keys.id], transform: read[Element.keys.transform])
        element.values.stand(for: read, renamed: [ImageElement.keys.image.name: keys.imageFilename])
        return element
    }
}

extension AppFormat {
    /// The card as the app saves it, in a form that both editions read. Whatever would not read back is refused, by
    /// the name of its key. The unknown keys of `source`, which the card was read from, are kept.
    package static func text(of card: Card, over source: String? = nil) throws -> String {
        let earlier = try source.map { try JSONParser.parse(TextFile(Blob(Array($0.utf8)), path: "card")) }
        let earlierElements = [keys.imageElements, keys.textElements].flatMap { earlier?[$0]?.items ?? [] }
        var images: [JSON] = []
        var texts: [JSON] = []
        for (index, element) in card.elements.enumerated() {
            let earlier = earlierElements.first { $0.position == element.values.json.position }
            switch element.kind {
            case .image where texts.isEmpty: images.append(json(ofImage: element, earlier: earlier))
            case .image: throw refusal("an image above a text (elements[\(index)])")
            case .text: texts.append(json(ofText: element, earlier: earlier))
            case let kind: throw refusal("a \(kind?.rawValue ?? "style") (elements[\(index)])")
            }
        }

        let json = object(
            ofCard, over: earlier,
            [
                (Card.keys.id, card.id.map(JSON.init)), (keys.backgroundColor, parts(of: card.background)),
                (keys.imageElements, JSON(images)), (keys.textElements, JSON(texts)),
            ])
        let lost = keysThatDiffer(card, try Self.card(json, log: ReadingLog(Origin())))
        guard lost.isEmpty else { throw refusal("these values of " + lost.joined(separator: ", ")) }
        return json.cardText(over: source)
    }

    private static func json(ofImage image: Element, earlier: JSON?) -> JSON {
        let frameIndex = frames.firstIndex { image.frame == .shape($0) }.map(JSON.init)
        let name = ImageElement.keys.image.json(in: image.values, nested: \.json)
        let own = [(keys.imageFilename as AnyKey, name), (keys.frameIndex, frameIndex), (keys.frame, frameIndex)]
        return object(ofImage, over: earlier, own + commonMembers(of: image))
    }

    private static func json(ofText text: Element, earlier: JSON?) -> JSON {
        let own: [(AnyKey, JSON?)] = [
            (TextElement.keys.text, JSON(text.text)), (keys.textColor, parts(of: text.textColor)),
            (keys.textFont, text.textFont.names.first.map(JSON.init)),
        ]
        return object(ofText, over: earlier, own + commonMembers(of: text))
    }

    /// Lengths are written as bare numbers. One that had a unit does not read back the same, and so is refused.
    private static func commonMembers(of element: Element) -> [(AnyKey, JSON?)] {
        let transform = element.transform
        let size = transform.size ?? Pair(CardSize.standard.width, CardSize.standard.height)
        let written = JSON(object: [
            "size": JSON([size.x.value, size.y.value].map(JSON.init)),
            "offset": JSON([transform.offset.x.value, transform.offset.y.value].map(JSON.init)),
            "rotation": JSON(object: ["degrees": JSON(transform.rotation)]),
        ])
        return [(Element.keys.id, element.id.map(JSON.init)), (Element.keys.transform, written)]
    }

    private static func object(_ keys: KeySet, over earlier: JSON?, _ values: [(AnyKey, JSON?)]) -> JSON {
        let members = values.compactMap { key, value in value.map { JSON.Member(key.name, $0) } }
        let unknown = earlier?.members?.filter { keys.key(spelled: $0.key) == nil } ?? []
        return JSON(.object(members + unknown), at: earlier?.position ?? JSON.Position())
    }

    private static func parts(of paint: Paint) -> JSON? {
        guard case .color(let color) = paint else { return nil }
        return JSON(color.parts.map(JSON.init))
    }

    private static func keysThatDiffer(_ card: Card, _ copy: Card) -> [String] {
        var keys = keysThatDiffer(card.with(\.backgroundColor, card.background).values, copy.values)
        for (index, (element, elementCopy)) in zip(card.elements, copy.elements).enumerated() {
            keys += keysThatDiffer(element.values, elementCopy.values).map { "elements[\(index)].\($0)" }
        }
        return keys
    }

    /// The app's files cannot tell a default that was set from one that was not. Its way with a frame is its own.
    private static func keysThatDiffer(_ values: KeyValues, _ copy: KeyValues) -> [String] {
        func inFull(_ values: KeyValues) -> JSON {
            JSON(values.keys.all.map { $0.json(in: values, nested: inFull) ?? JSON(.null) })
        }
        let compared = copy.keys.all.filter { $0 != Arrangement.keys.elements && $0 != ImageElement.keys.frameAnchor }
        let differing = compared.filter { $0.json(in: values, nested: inFull) != $0.json(in: copy, nested: inFull) }
        let unread = values.readMembers.filter { $0.key == nil && !$0.member.value.isNull }.map(\.member.key)
        return Set(differing.map(\.name) + unread).sorted()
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

extension ValueKind<Paint> {
    /// The app's colours are extended sRGB. A part that the native format would take for a byte is drawn as 1 anyway.
    fileprivate static let appColor = ValueKind(form: .color) { json, _ in
        let parts = try json.asExtendedColor().parts.map { $0 < JSON.leastByteValue ? $0 : 1 }
        return .color(Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3]))
    } write: {
        paint.write($0, $1)
    }
}

extension ValueKind<Shape> {
    fileprivate static let appFrame = ValueKind(
        .number(), read: { try $0.asShape(among: Shape.frames) }, write: { JSON($0.rawValue) })
}

extension ValueKind<[Element]> {
    fileprivate static func appElements(_ read: @escaping @Sendable (JSON, String, ReadingLog) throws -> Element)
        -> ValueKind
    {
        ValueKind(form: .list(.anything)) { list, reader in
            try CardReader.elements(list, label: reader.label, log: reader.log) { json, label in
                do {
                    return try read(json, label, reader.log)
                } catch {
                    reader.log.fail(error, label: label, in: json)
                    return nil
                }
            }
        } write: { elements, nested in
            JSON(elements.map { nested($0.values) })
        }
    }
}
