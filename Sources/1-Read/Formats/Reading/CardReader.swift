import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What could be read of a card, and what is wrong with it.
package struct ReadCard: Sendable {
    /// It must not be drawn if there are errors.
    package var card: Card?
    package var diagnostics: [Diagnostic]

    package init(card: Card?, diagnostics: [Diagnostic] = []) {
        self.card = card
        self.diagnostics = diagnostics
    }
}

/// Turns JSON into a `Card`, reporting every problem it can find.
package enum CardReader {
    /// The newest format version.
    package static let version: Int = 1

    private static let copies = 0.0...100_000
    private static let resolutions = 1.0...100_000

    package static func read(_ json: JSON, origin: Origin) -> ReadCard {
        let log = ReadingLog(origin)
        do {
            let card = try log.keepingWarnings(in: \Card.origin) {
                try AppFormat.recognises(json) ? AppFormat.card(json, log: log) : Self.card(json, log: log)
            }
            return ReadCard(card: card, diagnostics: log.diagnostics)
        } catch {
            log.fail(error, label: nil, at: json.position, provenance: json.provenance)
            return ReadCard(card: nil, diagnostics: log.diagnostics)
        }
    }

    package static func looksLikeCard(_ json: JSON) -> Bool {
        json[.elements] != nil || json.value(readAs: .backgroundColor) != nil || json[.include] != nil
            || AppFormat.recognises(json)
    }

    private static func card(_ json: JSON, isBack: Bool = false, log: ReadingLog) throws -> Card {
        try refuseNewerVersion(of: json)
        guard looksLikeCard(json) else { throw notACard(json) }

        // Each side has the limit to itself. An included file may make the card a template.
        log.elementCount = 0
        return try log.keepingPlaceholders(if: json.sets(.variables) || json.sets(.include)) {
            var card = try side(json, isBack: isBack, log: log)
            if log.keepsPlaceholders { card.origin.asRead = card.json }
            return card
        }
    }

    private static func side(_ json: JSON, isBack: Bool, log: ReadingLog) throws -> Card {
        let fields = try Fields(json, keys: .card, label: isBack ? Key.back.rawValue : "", log: log)
        _ = fields.read(.version) { try $0.asWholeNumber(in: 1...Double(version)) }

        var card = Card()
        card.origin = fields.origin(keeping: [.schema, .version, .data, .lookups])
        card.id = fields.read(.id) { try $0.asText() }
        card.background = fields.paint(.backgroundColor) ?? card.background
        card.name = fields.read(.name) { try $0.asText() }
        card.tags = fields.read(.tags, tags) ?? card.tags
        card.count = fields.read(.count) { try $0.asWholeNumber(in: copies) } ?? card.count
        card.size = fields.read(.size, size)
        card.dpi = fields.read(.dpi) { try $0.asNumber(in: resolutions) }
        card.bleed = fields.read(.bleed) { try $0.asSize() }
        card.cornerRadii = fields.read(.cornerRadius) { try $0.asCornerRadii() } ?? card.cornerRadii
        (card.frame, card.framePath) = fields.frame()
        card.snaps = fields.read(.snap) { try $0.asFlag() } ?? card.snaps
        card.textStyle = fields.textStyle()
        // A back inherits the language, and none of the other keys that style text.
        swap(&card.language, &card.textStyle.language)
        card.fonts = fields.read(.fonts) { try paths($0, in: fields) } ?? card.fonts
        _ = fields.read(.icons) { try addIcons($0, in: fields, to: &card) }
        if json.sets(.styles) { card.styles = fields.read(.styles) { try styles($0, origin: log.origin) } ?? [:] }
        if json.sets(.include) { card.includes = fields.read(.include) { try $0.asTextList() } ?? [] }
        if json.sets(.variables) { card.variables = fields.fieldValues(.variables) }
        card.arrangement = fields.arrangement()
        card.elements = ElementReader.elements(in: fields, arrangement: card.arrangement)
        card.back = fields.read(.back) { value in
            guard !isBack else { throw Failure(.invalidValue, "a back cannot have a back", hint: "remove it") }
            if let path = value.string { return .file(FilePath.join(fields.folder(of: value), path.trimmed)) }
            return .card(try log.keepingWarnings(in: \.origin) { try Self.card(value, isBack: true, log: log) })
        }
        return card
    }

    private static func refuseNewerVersion(of json: JSON) throws {
        guard let found = try? json[.version]?.asNumber(), found > Double(version) else { return }
        throw Failure(
            .invalidValue, "the card has format version \(found.plain), and this cardpress reads up to \(version)",
            hint: "update cardpress")
    }

    private static func notACard(_ json: JSON) -> Failure {
        let cause = #"this is not a card: it has neither "backgroundColor" nor "elements""#
        let wanted = [Key.elements.rawValue, Key.backgroundColor.rawValue]
        if let slip = json.members?.first(where: { $0.key.nearest(in: wanted) != nil }) {
            return Failure(.invalidValue, cause, hint: "check the spelling of \(slip.key.quoted)")
        }
        return Failure(
            .invalidValue, cause, hint: #"add one of them; if these are records, name the file as a template's "data""#)
    }

    /// A list, or one text with commas or semicolons between the tags.
    private static func tags(_ json: JSON) throws -> [String] {
        guard let text = json.string else { return try json.asTextList() }
        return text.split { $0 == "," || $0 == ";" }.map(\.trimmed).filter { !$0.isEmpty }
    }

    private static func size(_ json: JSON) throws -> CardSize {
        if let name = json.string { return try CardSize(parsing: name) }
        let pair = try json.asSizePair(standard: [CardSize.standard.width, CardSize.standard.height])
        return CardSize(width: pair.x, height: pair.y)
    }

    private static func addIcons(_ json: JSON, in fields: Fields, to card: inout Card) throws {
        guard let members = json.members, !members.contains(where: \.key.isEmpty) else {
            throw json.mismatch("tokens with their images", #"write {":gold:": "gold.png"}"#)
        }
        for member in members where !member.value.isNull {
            guard member.value.members != nil else {
                card.icons[member.key] = try member.value.asImageSource(in: fields.folder(of: member.value))
                continue
            }
            let label = "\(fields.label(of: .icons))[\(member.key.quoted)]"
            let icon = try Fields(member.value, keys: .icon, label: label, log: fields.log)
            guard icon.has(.image) else {
                throw Failure(.invalidValue, "the icon \(member.key.quoted) has no \"image\"", hint: "add that key")
            }
            card.icons[member.key] = icon.read(.image) { try $0.asImageSource(in: fields.folder(of: $0)) }
            let style = icon.iconStyle()
            card.iconStyles[member.key] = style == IconStyle() ? nil : style
        }
    }

    private static func paths(_ json: JSON, in fields: Fields) throws -> [String] {
        try (json.items ?? [json]).flatMap { item in
            try [item.asText().trimmed].filter { !$0.isEmpty }.map { FilePath.join(fields.folder(of: item), $0) }
        }
    }

    /// What is wrong inside a style is told where it is used, since that settles which keys it may have.
    private static func styles(_ json: JSON, origin: Origin) throws -> [String: Element] {
        var styles: [String: Element] = [:]
        for member in try json.asStyles() {
            let log = ReadingLog(origin)
            styles[member.key] = try log.keepingPlaceholders(if: true) {
                try ElementReader.element(member.value, label: "styles.\(member.key)", log: log)
            }
        }
        return styles
    }
}
