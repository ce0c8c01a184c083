import CardPressFormats
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// Lists of elements. An element gets its styles, is repeated by `each`, gets the fields of `with`, and is then judged
/// by its conditions.
extension TemplateFiller {
    /// An element that is hidden, or repeated no times, leaves a null, so that the others keep their places.
    mutating func fillElements(_ node: TemplateNode) -> JSON {
        var elements: [JSON] = []
        switch node {
        case .list(let nodes, let position):
            for node in nodes where !budget.isSpent {
                let count = elements.count
                addElements(of: node, to: &elements)
                if elements.count == count { elements.append(JSON(.null)) }
            }
            return JSON(.array(elements), at: place(position))
        case .text:
            let given = fill(node, key: Arrangement.keys.elements)
            return given.items == nil ? given : fillElements(TemplateCompiler.node(forFilled: given))
        case .constant(let json):
            // A repeat or a style counts what it copies.
            if !scope.isCopy { budget.addElements(json.items?.count ?? 0) }
            return copy(of: json, key: Arrangement.keys.elements)
        case .object, .side:
            return fill(node, key: Arrangement.keys.elements)
        }
    }

    /// A mask that is repeated becomes a group of the copies.
    mutating func fillMask(_ node: TemplateNode) -> JSON {
        guard case .object(_, let position) = node else { return fill(node, key: Effects.keys.mask) }
        var elements: [JSON] = []
        addElements(of: node, to: &elements)
        guard elements.count > 1 else { return elements.first ?? JSON(.null) }
        return JSON(.object([JSON.Member(Arrangement.keys.elements.name, JSON(.array(elements)))]), at: place(position))
    }

    /// The members have their styles and the scope has their fields already.
    mutating func fillElement(_ members: [TemplateMember], at position: JSON.Position) -> JSON {
        budget.addElements(1)
        scope.depth += 1
        if scope.depth > Limit.nesting { budget.spend(Limit.groupsTooDeep) }

        let object = fillObject(members.filter { $0.directive == nil }, at: position)
        return members.contains { $0.styleUse != nil } ? object.withOneTransform : object
    }

    private mutating func addElements(of node: TemplateNode, to elements: inout [JSON]) {
        switch node {
        case .object(let members, let position):
            inScope { $0.addElements(members, at: position, to: &elements) }
            if let failure = budget.failure { report(failure, at: place(position), provenance: .file) }
        case .text:
            let given = fill(node, key: nil)
            guard given.members != nil else { return elements.append(given) }
            addElements(of: TemplateCompiler.node(forFilled: given), to: &elements)
        case .constant, .list, .side:
            budget.addSteps(1)
            budget.addElements(1)
            elements.append(fill(node, key: nil))
        }
    }

    private mutating func addElements(_ own: [TemplateMember], at position: JSON.Position, to elements: inout [JSON]) {
        budget.addSteps(1)
        noteFields(of: own)

        // Styles come first, since they may bring the repeat. But an item may choose its own.
        let namesVary = scope.styles.hasVaryingNames || own[directive: Element.keys.style]?.node.isConstant == false
        let styled = namesVary && own[directive: Element.keys.each] != nil ? nil : applyingStyles(to: own)
        let members = styled?.members ?? own
        noteFields(of: members)

        guard let each = members[directive: Element.keys.each] else {
            return addElement(styled ?? Styled(members: own), at: position, to: &elements)
        }
        let neededFields = bindFields(of: members, only: each.node.fieldNames)
        let items = items(of: each, named: itemName(among: members))
        scope.isCopy = true

        for (index, item) in items.enumerated() where !budget.isSpent {
            inScope { filler in
                let place = Binding(name: Binding.positionField, value: JSON(index + 1))
                filler.context.bindings.append(Bindings([item, place]))
                let styled = styled ?? filler.applyingStyles(to: own)
                filler.addElement(styled, at: position, bound: neededFields, to: &elements)
            }
        }
    }

    /// `bound` are those of its fields that the scope has already.
    private mutating func addElement(
        _ styled: Styled,
        at position: JSON.Position,
        bound: [String] = [],
        to elements: inout [JSON]
    ) {
        let earlierFailures = failureCount
        bindFields(of: styled.members, except: bound)
        // The fields that a failed `with` would have given would be told of as unknown.
        guard failureCount == earlierFailures else { return elements.append(JSON(.null)) }
        guard isShown(styled.members) else {
            if hidden.count < Limit.elements {
                hidden.append(HiddenElements.Element(members: styled.members, scope: scope, context: context))
            }
            return elements.append(JSON(.null))
        }

        for problem in styled.problems {
            report(problem.failure, at: problem.position, provenance: problem.provenance)
        }
        // Without its style, an element would only give more errors.
        elements.append(styled.problems.isEmpty ? fillElement(styled.members, at: position) : JSON(.null))
    }

    /// Under `each` and `with`, braces are placeholders in any card.
    private mutating func noteFields(of members: [TemplateMember]) {
        if members[directive: Element.keys.each] != nil || members[directive: Element.keys.fields] != nil {
            scope.readsPlaceholders = true
        }
    }

    private mutating func itemName(among members: [TemplateMember]) -> String {
        guard let member = members[directive: Element.keys.as] else { return Binding.standardItemName }
        let name = fill(member) { $0.fill(member.node, key: Element.keys.as) }
        guard let text = name.string?.singleSpaced, !text.isEmpty else {
            if name.provenance == .file {
                report(
                    name.mismatch("a name for the item", #"write "as": "attack""#), at: name.position, provenance: .file
                )
            }
            return Binding.standardItemName
        }
        return text
    }

    private mutating func warnIfField(_ name: String, at position: JSON.Position) {
        var trial = context
        guard (try? trial.values(ofField: name, for: .text)) != nil else { return }
        let failure = Failure(
            .invalidTemplate, "each repeats once, for the word \(name.quoted)",
            hint: "write \"{{\(name)}}\" for the field")
        let warning = origin.diagnostic(.warning, failure, at: position)
        if !context.warnings.contains(warning) { context.warnings.append(warning) }
    }

    private mutating func items(of each: TemplateMember, named name: String) -> [Binding] {
        let value = fill(each) { $0.fillData(each.node, usage: .number) }
        let field = recordField(givenBy: each.node)
        let row = origin.source(of: value.position).row
        if let items = value.items {
            budget.addSteps(items.count)
            return budget.isSpent
                ? []
                : items.map { item in
                    Binding(
                        name: name, value: item, recordField: field, row: origin.source(of: item.position).row ?? row)
                }
        }

        let text = value.text?.trimmed
        if text != nil, !value.isTrue { return [] }
        guard let number = text.flatMap(Double.init(decimal:)) else {
            if let text, value.provenance == .file { warnIfField(text, at: value.position) }
            return [Binding(name: name, value: value, recordField: value.members == nil ? nil : field, row: row)]
        }
        guard number >= 0, number == number.rounded() else {
            let failure = Failure(
                .invalidTemplate, "each cannot repeat \(number.plain) times", hint: "give a whole number, or a list")
            report(failure, at: value.position, provenance: value.provenance)
            return []
        }

        let count = Int(number, within: 0...Int(Int32.max))
        budget.addSteps(count)
        return budget.isSpent ? [] : (0..<count).map { Binding(name: name, value: JSON($0 + 1)) }
    }
}

extension JSON {
    /// With the `transform`s that an element and its styles give merged key by key. The last of each key counts.
    fileprivate var withOneTransform: JSON {
        guard var members else { return self }
        let places = members.indices.filter { members[$0].isRead(as: Element.keys.transform) }
        guard places.count > 1, let last = places.last else { return self }

        var merged = members[last].value
        for weaker in places.dropLast().reversed().map({ members[$0].value }) {
            // A null clears what the styles before it say, and anything else that is no object is an error to keep.
            guard let own = merged.members, !weaker.isNull else { break }
            guard let inherited = weaker.members else {
                if !weaker.isEmptyCell { merged = weaker }
                continue
            }
            let ownKeys = own.map { KeySet.byName.key(spelled: $0.key) }
            merged.value = .object(inherited.filter { !ownKeys.contains(KeySet.byName.key(spelled: $0.key)) } + own)
        }

        members[last].value = merged
        for place in places.dropLast().reversed() {
            members.remove(at: place)
        }
        return JSON(.object(members), at: position)
    }
}

/// The fields of `with`.
extension TemplateFiller {
    /// Gives the scope the fields of an element and of its styles, and returns their names. Each is filled in from the
    /// fields outside the element. With `only`, just those are taken that one of these placeholders needs.
    @discardableResult
    mutating func bindFields(of members: [TemplateMember], only: [String]? = nil, except: [String] = []) -> [String] {
        var bindings = Bindings()
        // The strongest comes first, so that what it overrides is never filled in.
        for member in members.reversed() where member.directive == Element.keys.fields {
            guard !member.source.value.isNull, only?.isEmpty != true else { break }
            fill(member) { filler in
                filler.scope.readsPlaceholders = true
                filler.scope.isCopy = true
                for field in filler.fields(in: member.node, tellsProblems: only == nil).reversed() {
                    let name = field.source.key.singleSpaced
                    let isWanted = only?.contains { Binding.tail(of: $0, after: name) != nil } ?? true
                    guard isWanted, !except.contains(name), bindings.binding(of: name) == nil else { continue }
                    bindings.append(filler.binding(named: name, to: field.node), named: name)
                }
            }
        }
        if !bindings.elements.isEmpty { context.bindings.append(bindings) }
        return bindings.elements.map(\.name)
    }

    /// For a value that is itself data: no key in it means anything, and lists stay lists.
    mutating func fillData(_ node: TemplateNode, usage: KeyUsage) -> JSON {
        switch node {
        case .list(let nodes, let position):
            return JSON(.array(nodes.map { fillData($0, usage: .words) }), at: place(position))
        case .object(let members, let position):
            let filled = members.map { JSON.Member($0.source.key, fillData($0.node, usage: .words)) }
            return JSON(.object(filled), at: place(position))
        case .constant, .text, .side:
            return fillText(node, key: nil, usage: usage, lists: .kept)
        }
    }

    /// The record's own field, if the node is nothing but a placeholder for it.
    func recordField(givenBy node: TemplateNode) -> String? {
        guard case .text(.success(let text), _) = node else { return nil }
        return text.plainField.flatMap(context.recordField(named:))
    }

    private mutating func binding(named name: String, to node: TemplateNode) -> Binding {
        let warnings = context.warnings
        let value = fillData(node, usage: .words)
        let row = origin.source(of: value.position).row
        let binding = Binding(name: name, value: value, recordField: recordField(givenBy: node), row: row)
        // A doubt about the cell is told where the binding is used, if it is.
        if binding.recordField != nil { context.warnings = warnings }
        return binding
    }

    /// A lone placeholder may give a whole record of them. That may be the item of a repeat that has not started yet,
    /// so its problems are not always told.
    private mutating func fields(in node: TemplateNode, tellsProblems: Bool) -> [TemplateMember] {
        if let members = node.members { return members }
        guard tellsProblems else {
            var trial = self
            return trial.fields(in: node, tellsProblems: true)
        }

        let value = fillData(node, usage: .words)
        do {
            // The fields of a row that was looked up are known by that row.
            let isOfRow = origin.source(of: value.position).row != nil
            let placed = isOfRow ? value.withPositions { $0 = value.position } : value
            return value.isEmptyCell ? [] : try placed.asFields().map { TemplateMember($0, node: .constant($0.value)) }
        } catch {
            report(Failure(error), at: value.position, provenance: value.provenance)
            return []
        }
    }
}

/// The elements of a template that `if` or `unless` hid for one record.
///
/// They are not filled in with the card, since the record may not suit them. But the files that they name are the
/// user's all the same, so they are filled in as far as possible when those files are asked for.
struct HiddenElements: Sendable {
    /// One of them, and what held where it stood.
    struct Element: Sendable {
        let members: [TemplateMember]
        let scope: TemplateFiller.Scope
        let context: RecordContext
    }

    private let elements: [Element]
    private let origin: Origin

    init(of filler: TemplateFiller) {
        elements = filler.hidden
        origin = filler.origin
    }

    /// None of them is needed. What is wrong with a hidden element is no problem, and is not told.
    var files: [FileReference] {
        guard let first = elements.first else { return [] }
        var filler = TemplateFiller(first.context, template: origin)
        filler.showsAll = true

        var filled: [JSON] = []
        for element in elements where !filler.budget.isSpent {
            filler.scope = element.scope
            filler.context = element.context
            filled.append(filler.fillElement(element.members, at: JSON.Position()))
        }

        let json = JSON(.object([JSON.Member(Arrangement.keys.elements.name, JSON(filled))]))
        guard let card = CardReader.read(json, origin: filler.origin).card else { return [] }
        return ResolvedFace(card).files.map { FileReference($0.path, kind: $0.kind, isNeeded: false) }
    }
}
