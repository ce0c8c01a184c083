import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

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

    struct Problem: Sendable {
        let failure: Failure
        let position: JSON.Position
    }

    private(set) var uses: [FieldUse] = []
    /// The fields that some `with`, `each` or `variables` gives. Nil if a placeholder decides their names.
    private(set) var givenFields: [Binding]? = []
    /// Placeholders outside styles that cannot be parsed. They are wrong only where they are filled in.
    private(set) var badPlaceholders: [Problem] = []
    /// Definitions of the wrong shape.
    private(set) var badDefinitions: [Problem] = []
    private var lookups = NameIndex<LookupTable>()
    private var isInStyle = false
    private var isInRepeat = false
    private var readsPlaceholders = true

    /// For an element that a placeholder gave. Its braces are text, but it may have styles and repeats.
    static func node(forFilled json: JSON) -> TemplateNode {
        var compiler = TemplateCompiler()
        compiler.readsPlaceholders = false
        return compiler.compile(json)
    }

    /// `definitions` are those that it inherits, and gain its own.
    mutating func side(_ json: JSON, definitions: inout Definitions) -> TemplateSide {
        definitions.add(from: json) { badDefinitions.append(Problem(failure: $0, position: $1)) }
        let outerLookups = lookups
        lookups = NameIndex(definitions.lookups.map(LookupTable.init), by: \.name)
        defer { lookups = outerLookups }

        let variables = definitions.variables.map(Bindings.init(members:))
        givenFields? += variables?.elements ?? []

        let own = (json.members ?? []).filter { member in !(Definitions.keys + [.data]).contains(where: member.hasKey) }
        let members = own.map { member in
            guard Key(spelled: member.key) == .back, member.value.members != nil else { return compile(member) }
            var inherited = definitions
            return TemplateMember(member, node: .side(side(member.value, definitions: &inherited)))
        }
        return TemplateSide(
            members: members, position: json.position, styles: styleSheet(definitions.styles), variables: variables)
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
            isInRepeat = wasInRepeat || json.sets(.each)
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
            if !isInStyle { badPlaceholders.append(Problem(failure: Failure(error), position: position)) }
        }
        return parsed
    }

    private mutating func noteGivenFields(of member: TemplateMember) {
        let value = member.source.value
        let names: [String]?
        switch member.directive {
        case .each: names = [Binding.standardItemName, Binding.positionField]
        case .as: names = member.node.isConstant ? [value.text?.singleSpaced ?? ""] : nil
        case .with: names = value.string == nil ? value.members?.map(\.key.singleSpaced) ?? [] : nil
        default: return
        }

        guard let names else { return givenFields = nil }
        givenFields? += names.map { Binding(name: $0, value: value) }
    }
}
