import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Turns JSON into a `Card`, reporting every problem that it can find.
///
/// Resolving hands it JSON from which styles and repeats are gone. It meets them only when a card is opened as a value.
/// It then passes over their placeholders, which are filled in when the card is drawn.
package enum CardReader {
    /// The newest format version.
    package static let version: Int = 1

    /// The card must not be drawn if there are errors.
    package static func read(_ json: JSON, origin: Origin)
        -> (card: Card?, diagnostics: [Diagnostic])
    {
        let log = ReadingLog(origin)
        do {
            let card = try AppFormat.recognises(json) ? AppFormat.card(json, log: log) : side(json, label: "", log: log)
            return (card, log.diagnostics + AppFormat.warnings(ofMissingPicturesIn: card))
        } catch {
            log.fail(error, label: nil, in: json)
            return (nil, log.diagnostics)
        }
    }

    /// The card, if it has no errors.
    package static func soundCard(_ json: JSON, origin: Origin) throws(CardError) -> Card {
        let (card, diagnostics) = read(json, origin: origin)
        guard let card, !diagnostics.hasErrors else { throw CardError(diagnostics) }
        return card
    }

    package static func looksLikeCard(_ json: JSON) -> Bool {
        json[Arrangement.keys.elements] != nil || json.value(readAs: Panel.keys.backgroundColor) != nil
            || json[Card.keys.include] != nil || AppFormat.recognises(json)
    }

    static func side(_ json: JSON, label: String, log: ReadingLog) throws -> Card {
        try refuseNewerVersion(of: json)
        guard looksLikeCard(json) else { throw notACard(json) }

        // Each side has the limit to itself.
        let frontCount = log.elementCount
        log.elementCount = 0
        defer { log.elementCount = frontCount }

        // An included file may make the card a template.
        return try log.keepingPlaceholders(if: json.sets(Card.keys.variables) || json.sets(Card.keys.include)) {
            Card(values: try ObjectReader(json, keys: .card, label: label, log: log).read(), origin: log.origin)
        }
    }

    /// Reads a list of elements, passing over nulls.
    static func elements(_ list: JSON, label: String, log: ReadingLog, read: (JSON, _ label: String) -> Element?) throws
        -> [Element]
    {
        guard let items = list.items else { throw list.mismatch("a list", "put the elements between [ and ]") }
        guard try log.admit(elements: items.count { !$0.isNull }) else { return [] }
        return items.enumerated().compactMap { index, item in item.isNull ? nil : read(item, "\(label)[\(index)]") }
    }

    /// If there is no telling what it is, that is logged, and it has no keys but those that it is written with.
    static func element(_ json: JSON, label: String, isInStack: Bool? = nil, log: ReadingLog) -> Element {
        log.depth += 1
        defer { log.depth -= 1 }
        do {
            guard log.depth <= Limit.nesting + 1 else { throw Limit.groupsTooDeep }
            guard json.members != nil else {
                throw json.mismatch("an element", #"write an object such as {"text": "Hello"}"#)
            }
            return try log.keepingPlaceholders(if: json.isUnresolvedElement) {
                let kind = log.keepsPlaceholders ? json.statedKind : try json.asElementKind()
                let reader = try ObjectReader(
                    json, keys: kind?.keys ?? .anyElement, label: label, isInStack: isInStack, log: log)
                let element = Element(values: reader.read(), kind: kind)
                if isInStack == false, element.grow > 0 || element.alignSelf != nil {
                    reader.warn(ofIdle: Flex.keys.grow, without: #"a "stack" around it"#)
                    reader.warn(ofIdle: Flex.keys.alignSelf, without: #"a "stack" around it"#)
                }
                return element
            }
        } catch {
            log.fail(error, label: label, in: json)
            return Element(values: KeyValues(.anyElement, json: json), kind: nil)
        }
    }

    private static func refuseNewerVersion(of json: JSON) throws {
        guard let found = try? json[Card.keys.version]?.asNumber(), found > Double(version) else { return }
        throw Failure(
            .invalidValue, "the card has format version \(found.plain), and this cardpress reads up to \(version)",
            hint: "update cardpress")
    }

    private static func notACard(_ json: JSON) -> Failure {
        let cause = #"this is not a card: it has neither "backgroundColor" nor "elements""#
        let wanted = [Arrangement.keys.elements.name, Panel.keys.backgroundColor.name]
        if let slip = json.members?.first(where: { $0.key.nearest(in: wanted) != nil }) {
            return Failure(.invalidValue, cause, hint: "check the spelling of \(slip.key.quoted)")
        }
        return Failure(
            .invalidValue, cause, hint: #"add one of them; if these are records, name the file as a template's "data""#)
    }
}

extension JSON {
    /// Whether this object has a style, a repeat or fields of its own, which only resolving can apply.
    package var isUnresolvedElement: Bool {
        sets(Element.keys.style) || sets(Element.keys.each) || sets(Element.keys.fields)
    }

    /// By `if` or `unless`. A null is a condition that is not met.
    package var isHiddenElement: Bool {
        self[Element.keys.if]?.isTrue == false || self[Element.keys.unless]?.isTrue == true
    }

    /// Nil unless the element's own keys settle its kind, whatever a style or a placeholder may bring.
    var statedKind: ElementKind? {
        guard let kind = try? asElementKind() else { return nil }
        return self[kind.key] != nil || self[ShapeElement.keys.path] != nil ? kind : nil
    }

    /// What `type` says, or else what the other keys imply.
    fileprivate func asElementKind() throws -> ElementKind {
        if let kind: ElementKind = try self[Element.keys.type]?.asChoice() {
            guard kind == .shape || self[kind.key] != nil else {
                throw Failure(.invalidValue, "it has no \(kind.key.name.quoted)", hint: "add that key")
            }
            return kind
        }

        let implied = ElementKind.allCases.filter { self[$0.key] != nil }
        if implied.count == 1 { return implied[0] }
        let ofShapes: [AnyKey] = [ShapeElement.keys.color, ShapeElement.keys.path, Element.keys.border]
        if implied.isEmpty, ofShapes.contains(where: { self[$0] != nil }) { return .shape }
        if implied.isEmpty, self[Arrangement.keys.stack] != nil || self["children"] != nil {
            throw Failure(.invalidValue, #"the group has no "elements""#, hint: "list what is inside it under that key")
        }

        var hint = "give it exactly one of " + ElementKind.allCases.map(\.key.name.quoted).joined(separator: ", ")
        if implied.isEmpty, self[Flex.keys.grow] != nil { hint += #"; an empty space is "elements": []"# }
        throw Failure(.invalidValue, "cannot tell what kind of element this is", hint: hint)
    }
}

extension ElementKind {
    /// The key that makes an element one of this kind.
    package var key: AnyKey {
        switch self {
        case .image: ImageElement.keys.image
        case .text: TextElement.keys.text
        case .shape: ShapeElement.keys.shape
        case .group: Arrangement.keys.elements
        }
    }

    package var keys: KeySet {
        switch self {
        case .image: .image
        case .text: .text
        case .shape: .shape
        case .group: .group
        }
    }
}
