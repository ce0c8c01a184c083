import CardPressFormats
import CardPressModel
import CardPressTextFormats

/// A value of a card's JSON, with its placeholders parsed.
indirect enum TemplateNode: Sendable {
    /// It has no placeholder, style or repeat anywhere in it.
    case constant(JSON)
    /// With the string as it was written, which stays text where there is nothing to fill it in with.
    case text(Result<TemplateText, any Error>, source: JSON)
    case list([TemplateNode], JSON.Position)
    case object([TemplateMember], JSON.Position)
    /// The card, or a back that is given in place.
    case side(TemplateSide)

    var isConstant: Bool {
        guard case .constant = self else { return false }
        return true
    }

    /// Of the placeholders in it.
    var fieldNames: [String] {
        switch self {
        case .constant, .side: []
        case .text(let text, _): (try? text.get().fieldNames) ?? []
        case .list(let nodes, _): nodes.flatMap(\.fieldNames)
        case .object(let members, _): members.flatMap(\.node.fieldNames)
        }
    }

    /// Those of an object, be it constant or not.
    var members: [TemplateMember]? {
        switch self {
        case .constant(let json): json.members?.map { TemplateMember($0, node: .constant($0.value)) }
        case .object(let members, _): members
        case .text, .list, .side: nil
        }
    }
}

/// A key of an object in a template, with its value.
struct TemplateMember: Sendable {
    /// These are for resolving alone, and the reader never sees them. Only letter case may differ in their spelling.
    private static let directives: Set<Key> = [.if, .unless, .style, .each, .as, .with]

    /// As it was written.
    let source: JSON.Member
    /// What the reader will take it for, which settles how it is filled in.
    let key: Key?
    /// Its key, if that is one that says how to resolve its object.
    let directive: Key?
    let node: TemplateNode
    /// The use of a style that brought it, as a position's `source`. Nil for an element's own.
    var styleUse: Int32?

    init(_ source: JSON.Member, node: TemplateNode) {
        self.source = source
        self.node = node
        key = Key(spelled: source.key)
        directive = key.flatMap { Self.directives.contains($0) && source.hasKey($0) ? $0 : nil }
    }

    var isCondition: Bool { directive == .if || directive == .unless }
}

extension [TemplateMember] {
    /// The one that counts. A null switches off what a style says.
    subscript(directive key: Key) -> TemplateMember? {
        guard let member = last(where: { $0.directive == key }), !member.source.value.isNull else { return nil }
        return member
    }
}

/// One side of a card in a template.
struct TemplateSide: Sendable {
    /// Those that the reader takes.
    let members: [TemplateMember]
    let position: JSON.Position
    let styles: StyleSheet
    /// Nil if it has no such key, and inherits none.
    let variables: Bindings?
}
