import CardModel
import Support
import TextFormats

/// Turns JSON into a `Card`, reporting every problem it can find.
package enum CardReader {
    /// The newest format version.
    package static let version: Int = 1

    /// The card is what could be read; it must not be drawn if there are errors.
    package static func read(_ json: JSON, origin: Origin) -> (card: Card?, diagnostics: [Diagnostic]) {
        let reading = Reading(origin)
        do {
            let card =
                AppFormat.recognises(json)
                ? try AppFormat.read(json, reading: reading) : try card(json, label: "", reading: reading)
            return (card, reading.diagnostics)
        } catch {
            reading.report(.error, Failure(error).cause, hint: Failure(error).hint, at: json)
            return (nil, reading.diagnostics)
        }
    }

    package static func looksLikeCard(_ json: JSON) -> Bool {
        json["elements"] != nil || AppFormat.recognises(json)
            || json.members?.contains { $0.key.folded == "backgroundcolor" } == true
    }

    private static func card(_ json: JSON, label: String, reading: Reading) throws -> Card {
        if let found = try? json["version"]?.number(), found > Double(version) {
            throw Failure(
                "the card has format version \(found.plain), and this cardpress reads up to \(version)",
                hint: "update cardpress")
        }
        guard looksLikeCard(json) else {
            let slip = json.members?.first { $0.key.nearest(in: ["elements", "backgroundColor"]) != nil }
            throw Failure(
                "this is not a card: it has neither \"backgroundColor\" nor \"elements\"",
                hint: slip.map { "check the spelling of \($0.key.quoted)" }
                    ?? "add one of them; if these are records, name the file as a template's \"data\"")
        }
        let fields = try Fields(json, keys: .card, label: label, reading: reading)
        _ = fields.read("version") { try $0.whole(in: 1...Double(version)) }
        var card = Card(
            id: fields.read("id") { try $0.words() }, background: fields.paint("backgroundColor") ?? .cardYellow)
        card.origin = fields.origin(keeping: ["$schema", "version", "data", "lookups"])
        card.name = fields.read("name") { try $0.words() }
        card.tags =
            fields.read("tags") {
                try $0.string?.split { $0 == "," || $0 == ";" }.map(\.trimmed).filter { !$0.isEmpty } ?? $0.wordList()
            } ?? []
        card.count = fields.read("count") { try $0.whole(in: 0...100_000) } ?? 1
        card.size = fields.read("size") { value in
            if let name = value.string { return try CardSize(parsing: name) }
            let pair = try value.pair(isSize: true)
            return CardSize(width: pair.x, height: pair.y)
        }
        card.dpi = fields.read("dpi") { try $0.number(in: 1...100_000) }
        card.bleed = fields.read("bleed") { try $0.length(isSize: true) }
        card.cornerRadius = fields.read("cornerRadius") { try $0.length(isSize: true) } ?? 0
        card.language = fields.read("language") { try $0.words().trimmed }
        card.fonts = fields.read("fonts") { try $0.wordList() } ?? []
        card.icons = fields.read("icons", icons) ?? [:]
        card.elements = fields.elements("elements") { try element($0, label: $1, reading: reading) }
        card.back = fields.read("back") { value in
            guard label.isEmpty else { throw Failure("a back cannot have a back", hint: "remove it") }
            return try value.string.map { .file($0.trimmed) }
                ?? .card(Self.card(value, label: "back", reading: reading))
        }
        return card
    }

    private static func icons(_ json: JSON) throws -> [String: ImageSource] {
        guard let members = json.members, !members.contains(where: \.key.isEmpty) else {
            throw json.mismatch("tokens with their images", "write {\":gold:\": \"gold.png\"}")
        }
        return Dictionary(try members.map { ($0.key, try $0.value.imageSource()) }) { _, last in last }
    }

    private enum Kind: String, CaseIterable { case image, text, shape }

    static func element(_ json: JSON, label: String, reading: Reading) throws -> Element {
        guard json.members != nil else {
            throw json.mismatch("an element", "write an object such as {\"text\": \"Hello\"}")
        }
        let named = Kind.allCases.filter { json[$0.rawValue] != nil }
        let isShape = json["color"] != nil || json["border"] != nil
        guard
            let kind = try json["type"].map({ try $0.choice() })
                ?? (named.count == 1 ? named[0] : named.isEmpty && isShape ? Kind.shape : nil)
        else {
            throw Failure(
                "cannot tell what kind of element this is",
                hint: "give it exactly one of \"image\", \"text\" and \"shape\"")
        }
        let fields = try Fields(
            json, keys: kind == .image ? .image : kind == .text ? .text : .shape, label: label, reading: reading)
        guard kind == .shape || json[kind.rawValue] != nil else {
            throw Failure("it has no \"\(kind)\"", hint: "add that key")
        }
        let content: Element.Content =
            switch kind {
            case .image: .image(image(fields))
            case .text: .text(text(fields))
            case .shape:
                .shape(
                    ShapeElement(
                        fields.read("shape") { try $0.frame() } ?? .rectangle, color: fields.paint("color"),
                        cornerRadius: fields.read("cornerRadius") { try $0.length(isSize: true) }))
            }
        var element = Element(content, id: fields.read("id") { try $0.words() }, transform: fields.transform())
        element.origin = fields.origin(keeping: ["if", "unless"])
        element.isHidden = json["if"]?.isTrue == false || json["unless"]?.isTrue == true
        element.opacity = fields.read("opacity") { try $0.fraction() } ?? 1
        element.shadow = fields.object("shadow", keys: .shadow).map { fields in
            Shadow(
                color: fields.read("color") { try $0.color() } ?? Shadow().color,
                radius: fields.read("radius") { try $0.length(isSize: true) } ?? Shadow().radius,
                offset: fields.read("offset") { try $0.pair() } ?? Shadow().offset)
        }
        element.border = fields.object("border", keys: .border).map { fields in
            Border(
                color: fields.paint("color") ?? Border().color,
                width: fields.read("width") { try $0.length(isSize: true) } ?? Border().width)
        }
        return element
    }

    private static func image(_ fields: Fields) -> ImageElement {
        var image = ImageElement(
            fields.read("image") { try $0.imageSource() },
            contentMode: fields.read("contentMode") { try $0.choice() } ?? .fit,
            frame: fields.read("frame") { try $0.frame() })
        image.focus = fields.read("focus") { try SIMD2($0.both().0.fraction(), $0.both().1.fraction()) } ?? image.focus
        image.cornerRadius = fields.read("cornerRadius") { try $0.length(isSize: true) }
        image.flip = fields.read("flip") { try $0.choice() }
        return image
    }

    static func text(_ fields: Fields) -> TextElement {
        var text = TextElement(fields.read("text") { try $0.words() } ?? "")
        text.color = fields.paint("textColor") ?? text.color
        text.font = fields.read("textFont") { try $0.words().trimmed } ?? text.font
        text.fontSize = fields.read("fontSize") { try $0.length(isSize: true) }
        text.minFontSize = fields.read("minFontSize") { try $0.length(isSize: true) } ?? text.minFontSize
        text.lineLimit = fields.read("lineLimit") { try $0.whole(in: 1...1e9) }
        text.alignment = fields.read("alignment") { try $0.choice() } ?? text.alignment
        text.verticalAlignment = fields.read("verticalAlignment") { try $0.choice() } ?? text.verticalAlignment
        text.lineHeight = fields.read("lineHeight") { try $0.number(in: 0.1...10) }
        text.letterSpacing = fields.read("letterSpacing") { try $0.number(in: -1...10) } ?? 0
        text.language = fields.read("language") { try $0.words().trimmed }
        text.markup = fields.read("markup") { try $0.flag() } ?? false
        return text
    }
}
