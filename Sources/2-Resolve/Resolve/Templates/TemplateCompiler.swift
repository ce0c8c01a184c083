import CardPressFormats
import CardPressModel
import CardPressSupport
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
    private static let directives: Set<AnyKey> = Set(Element.keys.all.filter(\.isDirective))

    /// As it was written.
    let source: JSON.Member
    /// What the reader will take it for, which settles how it is filled in.
    let key: AnyKey?
    /// Its key, if that is one that says how to resolve its object.
    let directive: AnyKey?
    let node: TemplateNode
    /// The use of a style that brought it, as a position's `source`. Nil for an element's own.
    var styleUse: Int32?

    init(_ source: JSON.Member, node: TemplateNode) {
        self.source = source
        self.node = node
        key = KeySet.byName.key(spelled: source.key)
        directive = key.flatMap { Self.directives.contains($0) && source.hasKey($0) ? $0 : nil }
    }

    var isCondition: Bool { directive == Element.keys.if || directive == Element.keys.unless }

    /// Whether it may say `"overflow": "continue"`, or takes whole elements from a record, which may.
    var mayContinue: Bool {
        switch (key, node) {
        case (TextStyle.keys.overflow, .constant(let value)):
            return value.text?.folded == TextOverflow.continue.rawValue
        case (TextStyle.keys.overflow, _), (Arrangement.keys.elements, .text), (Effects.keys.mask, .text):
            return true
        case (Arrangement.keys.elements, .list(let nodes, _)):
            return nodes.contains { if case .text = $0 { true } else { false } }
        default:
            return false
        }
    }
}

extension [TemplateMember] {
    /// The one that counts. A null switches off what a style says.
    subscript(directive key: AnyKey) -> TemplateMember? {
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

/// A failure that is told later, if at all.
struct TemplateProblem: Sendable {
    let failure: Failure
    let position: JSON.Position
    var provenance = JSON.Provenance.file
}

/// Parses the placeholders in a card's JSON, and notes what they ask for.
struct TemplateCompiler {
    struct FieldUse: Sendable {
        let name: String
        let position: JSON.Position
        /// A style need not be used, and gets fields from the element that uses it.
        let isInStyle: Bool
        /// Only the item can tell whether one of its own fields was meant.
        let isInRepeat: Bool
    }

    private(set) var uses: [FieldUse] = []
    /// The fields that some `with`, `each` or `variables` gives. Nil if a placeholder decides their names.
    private(set) var givenFields: [Binding]? = []
    /// Placeholders outside styles that cannot be parsed. They are wrong only where they are filled in.
    private(set) var badPlaceholders: [TemplateProblem] = []
    /// Definitions of the wrong shape.
    private(set) var badDefinitions: [TemplateProblem] = []
    /// The files that lookups name, and what is wrong with them.
    private(set) var lookupPaths: [String] = []
    private(set) var lookupErrors: [Diagnostic] = []
    /// The fields that the names of those files ask for.
    private(set) var fieldsInPaths: [String] = []
    /// False if no record can give it a text that continues.
    private(set) var mayContinue = false
    private var lookups = NameIndex<LookupTable>()
    private var files: (opener: LookupFiles, origin: Origin)?
    private var isInStyle = false
    private var isInRepeat = false
    private var readsPlaceholders = true

    init(files: LookupFiles, origin: Origin) {
        self.files = (files, origin)
    }

    private init() {}

    /// For an element that a placeholder gave. Its braces are text, but it may have styles and repeats.
    static func node(forFilled json: JSON) -> TemplateNode {
        var compiler = TemplateCompiler()
        compiler.readsPlaceholders = false
        return compiler.compile(json)
    }

    /// `definitions` are those that it inherits, and gain its own.
    mutating func side(_ json: JSON, definitions: inout Definitions) -> TemplateSide {
        definitions.add(from: json) { badDefinitions.append(TemplateProblem(failure: $0, position: $1)) }
        let variables = definitions.variables.map(Bindings.init(members:))
        givenFields? += variables?.elements ?? []

        let outerLookups = lookups
        lookups = NameIndex(definitions.lookups.map { table(for: $0, variables: variables ?? Bindings()) }, by: \.name)
        defer { lookups = outerLookups }

        let own = (json.members ?? []).filter { member in
            !(Definitions.keys + [Card.keys.data, Card.keys.join]).contains(where: member.hasKey)
        }
        let members = own.map { member in
            guard member.isRead(as: Card.keys.back), member.value.members != nil else { return compile(member) }
            var inherited = definitions
            return TemplateMember(member, node: .side(side(member.value, definitions: &inherited)))
        }
        return TemplateSide(
            members: members, position: json.position, styles: styleSheet(definitions.styles), variables: variables)
    }

    /// It is empty if its file cannot be read.
    private mutating func table(for lookup: JSON.Member, variables: Bindings) -> LookupTable {
        guard lookup.value.string != nil, let (opener, origin) = files else { return LookupTable(lookup) }
        var errors: [Diagnostic] = []
        defer { lookupErrors += errors.filter { !lookupErrors.contains($0) } }
        do {
            let file = try opener.name(lookup.value, in: origin, variables: variables)
            lookupPaths += opener.paths(of: file)
            fieldsInPaths += file.fieldNames
            let rows = try opener.rows(of: file)
            errors = rows.errors
            return LookupTable(name: lookup.key, rows: rows)
        } catch {
            errors = error.diagnostics
            return LookupTable(lookup)
        }
    }

    private mutating func styleSheet(_ styles: [JSON.Member]) -> StyleSheet {
        isInStyle = true
        defer { isInStyle = false }
        let compiled = styles.map { style in
            StyleSheet.Style(name: style.key, position: style.position, members: compile(style.value).members ?? [])
        }
        return StyleSheet(compiled)
    }

    private mutating func compile(_ member: JSON.Member) -> TemplateMember {
        let compiled = TemplateMember(member, node: compile(member.value))
        noteGivenFields(of: compiled)
        mayContinue = mayContinue || compiled.mayContinue
        return compiled
    }

    private mutating func compile(_ json: JSON) -> TemplateNode {
        switch json.value {
        case .string(let text) where readsPlaceholders && text.hasPlaceholder:
            return .text(parse(text, at: json.position), source: json)
        case .array(let items):
            let nodes = items.map { compile($0) }
            return nodes.allSatisfy(\.isConstant) ? .constant(json) : .list(nodes, json.position)
        case .object(let sources):
            let wasInRepeat = isInRepeat
            isInRepeat = wasInRepeat || json.sets(Element.keys.each)
            defer { isInRepeat = wasInRepeat }

            let members = sources.map { compile($0) }
            let isConstant = members.allSatisfy { $0.node.isConstant && ($0.directive == nil || $0.isCondition) }
            return isConstant ? .constant(json) : .object(members, json.position)
        default:
            return .constant(json)
        }
    }

    private mutating func parse(_ text: String, at position: JSON.Position) -> Result<TemplateText, any Error> {
        let parsed = Result { try TemplateText(text, lookups: lookups) }
        switch parsed {
        case .success(let template):
            uses += template.fieldNames.map {
                FieldUse(name: $0, position: position, isInStyle: isInStyle, isInRepeat: isInRepeat)
            }
        case .failure(let error):
            if !isInStyle { badPlaceholders.append(TemplateProblem(failure: Failure(error), position: position)) }
        }
        return parsed
    }

    private mutating func noteGivenFields(of member: TemplateMember) {
        let value = member.source.value
        let names: [String]?
        switch member.directive {
        case Element.keys.each: names = [Binding.standardItemName, Binding.positionField]
        case Element.keys.as: names = member.node.isConstant ? [value.text?.singleSpaced ?? ""] : nil
        case Element.keys.fields: names = value.string == nil ? value.members?.map(\.key.singleSpaced) ?? [] : nil
        default: return
        }

        guard let names else { return givenFields = nil }
        givenFields? += names.map { Binding(name: $0, value: value) }
    }
}
