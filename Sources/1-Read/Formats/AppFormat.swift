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
        card.values.takePlace(of: read)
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
        element.values.takePlace(of: read, renamed: [ImageElement.keys.image.name: keys.imageFilename])
        return element
    }
}

extension AppFormat {
    /// The card as the app saves it. Whatever would not read back is refused, by the name of its key. Of the file that
    /// `present` was read from, all is kept that the card does not change.
    package static func text(of card: Card, over present: Card? = nil) throws -> String {
        let file = try present?.source.map { try JSONParser.parse(TextFile(Blob(Array($0.utf8)), path: "card")) }
        let written = [keys.imageElements, keys.textElements].flatMap { file?[$0]?.items ?? [] }.filter { !$0.isNull }
        let earlier = Array(zip(present?.elements ?? [], written))

        var images: [JSON] = []
        var texts: [JSON] = []
        for (index, element) in card.elements.enumerated() {
            let match = earlier.first { old, _ in
                old.kind == element.kind
                    && (old.id == nil ? old.values.json.position == element.values.json.position : old.id == element.id)
            }
            let json =
                match.map { $1.changed(from: Self.json(of: $0), to: Self.json(of: element)) } ?? Self.json(of: element)
            switch element.kind {
            case .image where texts.isEmpty: images.append(json)
            case .image: throw refusal("an image above a text (elements[\(index)])")
            case .text: texts.append(json)
            case let kind: throw refusal("a \(kind?.rawValue ?? "style") (elements[\(index)])")
            }
        }

        let lists = [
            JSON.Member(keys.imageElements.name, JSON(images)), JSON.Member(keys.textElements.name, JSON(texts)),
        ]
        var json = Self.json(of: card, and: lists)
        if let file, let present { json = file.changed(from: Self.json(of: present, and: []), to: json) }

        let lost = keysThatDiffer(card, try Self.card(json, log: ReadingLog(Origin())))
        guard lost.isEmpty else { throw refusal("these values of " + lost.joined(separator: ", ")) }
        return json.cardText(over: present?.source)
    }

    private static func json(of card: Card, and lists: [JSON.Member]) -> JSON {
        JSON(object: ["id": card.id?.json, "backgroundColor": parts(of: card.background)], and: lists)
    }

    /// In a form that both editions read. Lengths are bare numbers, so one that had a unit does not read back.
    private static func json(of element: Element) -> JSON {
        let frameIndex = frames.firstIndex { element.frame == .shape($0) }?.json
        let image = JSON(object: [
            "imageFilename": ImageElement.keys.image.json(in: element.values, nested: \.json),
            "frameIndex": frameIndex, "frame": frameIndex,
        ])
        let text = JSON(object: [
            "text": element.text.json, "textColor": parts(of: element.textColor),
            "textFont": element.textFont.names.first?.json,
        ])

        let size = element.transform.size ?? Pair(CardSize.standard.width, CardSize.standard.height)
        let offset = element.transform.offset
        let transform = JSON(object: [
            "size": [size.x.value, size.y.value].json, "offset": [offset.x.value, offset.y.value].json,
            "rotation": JSON(object: ["degrees": element.transform.rotation.json]),
        ])
        let own = element.kind == .image ? image : text
        return JSON(object: ["id": element.id?.json, "transform": transform], and: own.members ?? [])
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

    /// The app's files cannot tell a default that was set from one that was not. It sets `frameAnchor` by the frame.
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

extension JSON {
    /// This object, with only those members replaced in which `old` and `new` differ.
    fileprivate func changed(from old: JSON, to new: JSON) -> JSON {
        guard var members, let before = old.members, let after = new.members else { return new }
        for name in Set((before + after).map(\.key)).sorted() where old[name] != new[name] {
            let own = members.last { $0.key.folded == name.folded }
            members.removeAll { $0.key.folded == name.folded }
            guard let value = new[name] else { continue }
            members.append(
                Member(own?.key ?? name, own?.value.changed(from: old[name] ?? JSON(.null), to: value) ?? value))
        }
        return JSON(.object(members), at: position)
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
