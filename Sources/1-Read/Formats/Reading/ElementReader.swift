import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Turns JSON into an `Element`.
///
/// Resolving hands it JSON from which styles and repeats are gone. It meets them only when a card is read as a value,
/// and then keeps them, with any placeholders, to be resolved when the card is drawn.
enum ElementReader {
    /// Bad values are logged. It throws only if there is no telling what the element is.
    /// `isInStack` is nil for an element that is read by itself.
    static func element(_ json: JSON, label: String, isInStack: Bool? = nil, log: ReadingLog) throws -> Element {
        if log.keepsPlaceholders, json.string?.hasPlaceholder == true { return standIn(for: json, log: log) }
        guard json.members != nil else {
            throw json.mismatch("an element", #"write an object such as {"text": "Hello"}"#)
        }

        return try log.keepingPlaceholders(if: json.isUnresolvedElement) {
            let kind = log.keepsPlaceholders ? statedKind(of: json) : try kind(of: json)
            let fields = try Fields(json, keys: kind?.keys ?? .anyElement, label: label, log: log)
            if let kind, kind != .shape, json[kind.key] == nil {
                throw Failure(.invalidValue, "it has no \(kind.key.rawValue.quoted)", hint: "add that key")
            }

            var element = Element(content(of: kind, in: fields))
            element.origin = fields.origin(keeping: [.if, .unless])
            element.isHidden = json[.if]?.isTrue == false || json[.unless]?.isTrue == true
            element.id = fields.read(.id) { try $0.asText() }
            element.transform = fields.transform(isInStack: isInStack ?? false)
            element.opacity = fields.read(.opacity) { try $0.asFraction() } ?? element.opacity
            element.shadows = fields.shadows()
            element.snaps = fields.read(.snap) { try $0.asFlag() }
            if fields.hasAny(of: .effects) { element.effects = fields.effects() }
            element.border = fields.border(standard: standardBorder(of: element.content))
            element.flex = fields.flex()
            if isInStack == false, element.flex != Flex() {
                fields.warn(ofIdle: .grow, .alignSelf, without: #"a "stack" around it"#)
            }
            if log.keepsPlaceholders { keepUnresolvedKeys(of: json, in: fields, for: &element) }
            return element
        }
    }

    private static func standardBorder(of content: Element.Content) -> Border {
        guard case .shape(let shape) = content, shape.form == .line else { return Border() }
        return Border(ofLineIn: shape.color)
    }

    /// The elements of a card or a group.
    static func elements(in fields: Fields, arrangement: Arrangement) -> [Element] {
        fields.elements(.elements) { try element($0, label: $1, isInStack: arrangement.stack != nil, log: fields.log) }
    }

    /// What `type` says, or else what the other keys imply.
    private static func kind(of json: JSON) throws -> Element.Kind {
        if let type = json[.type] { return try type.asChoice() }
        let implied = Element.Kind.allCases.filter { json[$0.key] != nil }
        if implied.count == 1 { return implied[0] }
        if implied.isEmpty, json[.color] != nil || json[.border] != nil || json[.path] != nil { return .shape }
        if implied.isEmpty, json[.stack] != nil || json["children"] != nil {
            throw Failure(.invalidValue, #"the group has no "elements""#, hint: "list what is inside it under that key")
        }
        var hint = "give it exactly one of " + Element.Kind.allCases.map(\.key.rawValue.quoted).joined(separator: ", ")
        if implied.isEmpty, json[.grow] != nil { hint += #"; an empty space is "elements": []"# }
        throw Failure(.invalidValue, "cannot tell what kind of element this is", hint: hint)
    }

    /// Nil unless the element's own keys settle its kind, whatever a style or a placeholder may bring.
    private static func statedKind(of json: JSON) -> Element.Kind? {
        guard let kind = try? kind(of: json) else { return nil }
        return json[kind.key] != nil || (kind == .shape && json[.path] != nil) ? kind : nil
    }

    /// For a placeholder that will give a whole element.
    private static func standIn(for placeholder: JSON, log: ReadingLog) -> Element {
        var element = Element(.styled)
        element.origin = log.origin
        element.origin.node = placeholder
        element.origin.asRead = element.json
        return element
    }

    private static func keepUnresolvedKeys(of json: JSON, in fields: Fields, for element: inout Element) {
        if json.sets(.style) { element.styles = fields.read(.style) { try $0.asTextList() } ?? [] }
        if json.sets(.each) { element.each = fields[.each].map(FieldValue.init(json:)) }
        if json.sets(.with) { element.fields = fields.fieldValues(.with) }
        element.itemName = fields.read(.as) { try $0.asText() }
        element.origin.asRead = element.json
    }

    private static func content(of kind: Element.Kind?, in fields: Fields) -> Element.Content {
        switch kind {
        case .image: .image(image(fields))
        case .text: .text(text(fields))
        case .shape: .shape(shape(fields))
        case .group: .group(group(fields))
        case nil: .styled
        }
    }

    private static func image(_ fields: Fields) -> ImageElement {
        var image = ImageElement(fields.read(.image) { try $0.asImageSource(in: fields.folder(of: $0)) })
        image.contentMode = fields.read(.contentMode) { try $0.asChoice() } ?? image.contentMode
        (image.frame, image.framePath) = fields.frame()
        image.frameAnchor = fields.read(.frameAnchor) { try $0.asChoice() } ?? image.frameAnchor
        image.focus = fields.read(.focus) { try $0.asFractionPair() } ?? image.focus
        image.cornerRadii = fields.read(.cornerRadius) { try $0.asCornerRadii() }
        image.flip = fields.read(.flip) { try $0.asChoice() }
        image.interpolation = fields.read(.interpolation) { try $0.asChoice() } ?? image.interpolation
        image.tileSize = fields.read(.tileSize) { try $0.asTileSize() }
        if fields[.capInsets] != nil { image.capInsets = fields.padding(.capInsets) }
        if !fields.has(.contentMode) { fields.warn(ofIdle: .tileSize, without: #""contentMode": "tile""#) }
        return image
    }

    private static func text(_ fields: Fields) -> TextElement {
        var text = fields.read(.text) { try $0.asTextElement() } ?? TextElement("")
        text.style = fields.textStyle()
        text.padding = fields.padding()
        text.panel = fields.panel()
        return text
    }

    private static func shape(_ fields: Fields) -> ShapeElement {
        var shape = ShapeElement()
        shape.form = fields.form()
        if shape.form == nil { shape.shape = fields.read(.shape) { try $0.asShapeFrame() } ?? shape.shape }
        shape.color = fields.paint(.color)
        shape.cornerRadii = fields.read(.cornerRadius) { try $0.asCornerRadii() }
        return shape
    }

    private static func group(_ fields: Fields) -> GroupElement {
        let arrangement = fields.arrangement()
        var group = GroupElement([], arrangement: arrangement, panel: fields.panel())
        group.clips = fields.read(.clip) { try $0.asFlag() } ?? group.clips
        group.textStyle = fields.textStyle()
        group.elements = elements(in: fields, arrangement: arrangement)
        return group
    }
}

extension JSON {
    /// Whether this object has a style, a repeat or fields of its own, which only resolving can apply.
    package var isUnresolvedElement: Bool {
        members?.contains { $0.isKeyToResolve && !$0.value.isNull } ?? false
    }
}

extension JSON.Member {
    fileprivate var isKeyToResolve: Bool { hasKey(.style) || hasKey(.each) || hasKey(.with) }
}

extension Element.Kind {
    /// The key that makes an element one of this kind.
    package var key: Key {
        switch self {
        case .image: .image
        case .text: .text
        case .shape: .shape
        case .group: .elements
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
