import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// The fields of `with`.
extension TemplateFiller {
    /// Gives the scope the fields of an element and of its styles, and returns their names. Each is filled in from the
    /// fields outside the element. With `only`, just those are taken that one of these placeholders needs.
    @discardableResult
    mutating func bindFields(of members: [TemplateMember], only: [String]? = nil, except: [String] = []) -> [String] {
        var bindings = Bindings()
        // The strongest comes first, so that what it overrides is never filled in.
        for member in members.reversed() where member.directive == .with {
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
    mutating func fillData(_ node: TemplateNode, usage: Key.Usage) -> JSON {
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
        let binding = Binding(name: name, value: fillData(node, usage: .words), recordField: recordField(givenBy: node))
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
            return value.isEmptyCell ? [] : try value.asFields().map { TemplateMember($0, node: .constant($0.value)) }
        } catch {
            report(Failure(error), at: value.position, provenance: value.provenance)
            return []
        }
    }
}
