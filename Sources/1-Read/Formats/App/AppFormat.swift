import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The `.rwcard` files of the Cards app, in both editions. This file reads them.
package enum AppFormat {
    /// In the order of the app's `frameIndex`.
    static let frames: [Frame] = [
        .circle, .rectangle, .roundedRectangle, .heart, .lens, .chevron, .cone, .cloud, .diamond, .hexagon, .octagon,
    ]

    /// The app sets all text on one line, starting at this size and shrinking to a hundredth of it.
    private static let fontSize: Length = 200
    private static let minFontSize: Length = 2
    private static let defaultFont = "Gill Sans"
    /// What the app saves as the file name of an element that has no picture yet.
    private static let noPicture = "none"

    package static func recognises(_ json: JSON) -> Bool {
        json[.imageElements] != nil || json[.textElements] != nil
    }

    /// The app draws all images and then all texts.
    static func card(_ json: JSON, log: ReadingLog) throws -> Card {
        let fields = try Fields(json, keys: .appCard, label: "", log: log)
        let images = fields.elements(.imageElements) { try image($0, label: $1, log: log) }
        log.add(images.compactMap(warning(ofMissingPictureIn:)))
        let texts = fields.elements(.textElements) { try text($0, label: $1, log: log) }

        var card = Card(elements: images + texts)
        card.origin = origin(of: fields)
        card.id = fields.read(.id) { try $0.asText() }
        card.background = fields.read(.backgroundColor) { .color(try $0.asExtendedColor()) } ?? card.background
        return card
    }

    /// It is not kept with the element, which may be given a picture later.
    static func warning(ofMissingPictureIn element: Element) -> Diagnostic? {
        let origin = element.origin
        guard origin.format == .app, case .image(let image) = element.content, image.image == nil else { return nil }
        let cause = "\(origin.label ?? "an element") has no picture and is left out"
        return origin.diagnostic(
            .warning, Failure(.invalidValue, cause, hint: "give it one or delete it"), at: origin.node?.position)
    }

    private static func image(_ json: JSON, label: String, log: ReadingLog) throws -> Element {
        let fields = try Fields(json, keys: .appImage, label: label, log: log)
        var image = ImageElement(nil)
        if let name = fields.read(.imageFilename, { try $0.asText() }), !name.isEmpty, name != noPicture {
            image.image = .file(name)
        }

        // The two editions have different keys for the same number.
        let frameKey: Key = fields[.frameIndex] == nil ? .frame : .frameIndex
        image.frame = fields.read(frameKey) { try $0.asFrame() }
        if image.frame == .hexagon || image.frame == .octagon { image.frameAnchor = .topLeft }
        return element(.image(image), fields: fields)
    }

    private static func text(_ json: JSON, label: String, log: ReadingLog) throws -> Element {
        let fields = try Fields(json, keys: .appText, label: label, log: log)
        var text = TextElement(fields.read(.text) { try $0.asText() } ?? "")
        text.font = fields.read(.textFont) { try $0.asText() } ?? defaultFont
        text.color = fields.read(.textColor) { .color(try $0.asExtendedColor()) } ?? text.color
        text.fontSize = fontSize
        text.minFontSize = minFontSize
        text.lineLimit = 1
        return element(.text(text), fields: fields)
    }

    private static func element(_ content: Element.Content, fields: Fields) -> Element {
        var element = Element(content)
        element.origin = origin(of: fields)
        element.id = fields.read(.id) { try $0.asText() }
        element.transform = fields.transform()
        return element
    }

    private static func origin(of fields: Fields) -> Origin {
        var origin = fields.origin()
        origin.format = .app
        return origin
    }
}
