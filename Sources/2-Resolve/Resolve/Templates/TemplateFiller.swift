import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Turns a template's tree into plain card JSON, for one record.
struct TemplateFiller {
    /// What holds for a value because of the objects around it.
    struct Scope: Sendable {
        var styles = StyleSheet()
        /// Otherwise braces are text.
        var readsPlaceholders = false
        /// The use of a style that the value came from, as a position's `source`.
        var styleUse: Int32?
        /// Whether a repeat or a style may give the value many times.
        var isCopy = false
        /// What the groups and the card around a text say of its `markup`.
        var markup: Bool?
        /// How many elements lie around it.
        var depth = 0
    }

    /// The template's, with the record's row and each use of a style.
    var origin: Origin
    var context: RecordContext
    var scope = Scope()
    var budget = ExpansionBudget()
    /// What conditions have hidden so far, up to as many as a card can have.
    var hidden: [HiddenElements.Element] = []
    /// Then conditions are passed over, to find the files of what they hide.
    var showsAll = false
    private var errors: [Diagnostic] = []
    private var reportedFailures: Set<Failure> = []
    /// Counts those that had been told already, too.
    private(set) var failureCount = 0

    init(_ context: RecordContext, template: Origin) {
        origin = template
        origin.row = context.record?.location
        self.context = context
        scope.readsPlaceholders = context.makesTemplate
    }

    var diagnostics: [Diagnostic] { context.warnings + errors }

    /// The card itself has no conditions, so those keys are left for the reader to warn of.
    mutating func fill(_ side: TemplateSide) -> JSON {
        inScope { filler in
            filler.scope = Scope(
                styles: side.styles, readsPlaceholders: filler.scope.readsPlaceholders || side.variables != nil)
            filler.context.variables = side.variables ?? Bindings()
            return filler.fillObject(side.members, at: side.position)
        }
    }

    /// `key` is the one that the node stands under.
    mutating func fill(_ node: TemplateNode, key: AnyKey?, escaping: TemplateText.Escaping = .nothing) -> JSON {
        switch node {
        case .constant(let json):
            return copy(of: json, key: key)
        case .text:
            return fillText(node, key: key, escaping: escaping, lists: key?.lists ?? .joined)
        case .list(let nodes, let position):
            let items = nodes.map { fill($0, key: key) }
            // A field that holds a list is filled in with commas. The reader splits tags at commas only if they are
            // one text, so the items are joined.
            guard key != Card.keys.tags else { return JSON(items.compactMap(\.text).joined(separator: ",")) }
            return JSON(.array(items), at: place(position))
        case .object(let members, let position):
            guard isShown(members) else { return JSON(.null) }
            return fillObject(members.filter { !$0.isCondition }, at: position, key: key)
        case .side(let side):
            return fill(back: side)
        }
    }

    /// Conditions come first: what is hidden may well be unfit to fill in.
    mutating func isShown(_ members: [TemplateMember]) -> Bool {
        for member in members where member.isCondition && !showsAll {
            let isTrue = fill(member) { $0.fill(member.node, key: member.key) }.isTrue
            if isTrue != (member.key == Element.keys.if) { return false }
        }
        return true
    }

    /// `key` is the one that the object stands under.
    mutating func fillObject(_ members: [TemplateMember], at position: JSON.Position, key: AnyKey? = nil) -> JSON {
        let outerLanguage = context.language
        let outerMarkup = scope.markup
        defer {
            context.language = outerLanguage
            scope.markup = outerMarkup
        }
        context.language = value(of: TextStyle.keys.language, among: members)?.text?.trimmed ?? outerLanguage
        scope.markup = (try? value(of: TextStyle.keys.markup, among: members)?.asFlag()) ?? outerMarkup

        var filled: [JSON.Member] = []
        var turnsMarkupOn = false
        for member in members where !budget.isSpent {
            let escaping = escaping(of: member)
            if escaping != .nothing, scope.markup != true { turnsMarkupOn = true }

            let result = fill(member) { filler in
                // The `x` of an offset is no key of its own, and is filled in as the offset is.
                let value =
                    switch member.key {
                    case Arrangement.keys.elements where key == nil: filler.fillElements(member.node)
                    case Effects.keys.mask where key == nil: filler.fillMask(member.node)
                    case TextStyle.keys.keywords where key == nil: filler.fillKeywords(member.node)
                    default: filler.fill(member.node, key: member.key ?? key, escaping: escaping)
                    }
                return JSON.Member(member.source.key, value, at: filler.place(member.source.position))
            }
            filled.append(result)
        }

        if turnsMarkupOn {
            filled.removeAll { $0.isRead(as: TextStyle.keys.markup) }
            filled.append(JSON.Member(TextStyle.keys.markup.name, JSON(true), at: place(position)))
        }
        return JSON(.object(filled), at: place(position))
    }

    /// Runs `body` as if it stood where the member was written.
    mutating func fill<Value>(_ member: TemplateMember, _ body: (inout TemplateFiller) -> Value) -> Value {
        guard let use = member.styleUse else { return body(&self) }
        let outerUse = scope.styleUse
        let wasCopy = scope.isCopy
        defer {
            scope.styleUse = outerUse
            scope.isCopy = wasCopy
        }
        scope.styleUse = use
        scope.isCopy = true
        return body(&self)
    }

    /// What `body` changes of the scope and of the fields is undone afterwards.
    mutating func inScope<Value>(_ body: (inout TemplateFiller) -> Value) -> Value {
        let outerScope = scope
        let outerVariables = context.variables
        let bindingCount = context.bindings.count
        defer {
            scope = outerScope
            context.variables = outerVariables
            context.bindings.removeSubrange(bindingCount...)
        }
        return body(&self)
    }

    /// A position of the template, marked with the use of a style that it is met through.
    func place(_ position: JSON.Position) -> JSON.Position {
        var place = position
        place.source = scope.styleUse ?? position.source
        return place
    }

    /// One wrong cell is one problem, however many values use it. `position` is a `place`.
    mutating func report(_ failure: Failure, at position: JSON.Position, provenance: JSON.Provenance) {
        failureCount += 1
        guard reportedFailures.insert(failure).inserted else { return }
        errors.append(origin.diagnostic(.error, failure, at: position, provenance: provenance))
    }

    mutating func copy(of json: JSON, key: AnyKey?) -> JSON {
        guard scope.isCopy else { return json }
        budget.addCopy(of: json, key: key)
        guard let use = scope.styleUse, !budget.isSpent else { return json }
        return json.withPositions { $0.source = use }
    }

    /// No phrase is a key of the format, whatever its spelling, and a field in its markup is text.
    private mutating func fillKeywords(_ node: TemplateNode) -> JSON {
        let key = TextStyle.keys.keywords
        guard case .object(let members, let position) = node else { return fill(node, key: key) }
        let filled = members.map { member in
            let markup = fillText(member.node, key: key, escaping: .valuesAndTheirBraces, lists: .joined)
            return JSON.Member(member.source.key, markup)
        }
        return JSON(.object(filled), at: place(position))
    }

    /// A back has a limit of its own. It may have conditions, as any object in a card may.
    private mutating func fill(back: TemplateSide) -> JSON {
        guard isShown(back.members) else { return JSON(.null) }
        let frontBudget = budget
        budget = ExpansionBudget()
        defer { if !budget.isSpent { budget = frontBudget } }

        return fill(back.with(members: back.members.filter { !$0.isCondition }))
    }

    /// Nil if it is absent or blank. What is wrong with it is told when its own turn comes.
    private func value(of key: AnyKey, among members: [TemplateMember]) -> JSON? {
        guard let member = members.last(where: { $0.key == key }) else { return nil }
        var value = member.source.value
        if case .text(.success(let text), _) = member.node, scope.readsPlaceholders {
            var context = context
            value = (try? text.fill(&context, usage: .other).value) ?? JSON(.null)
        }
        return value.text?.trimmed.isEmpty == false ? value : nil
    }

    /// Three braces turn markup on.
    private func escaping(of member: TemplateMember) -> TemplateText.Escaping {
        guard member.key == TextElement.keys.text, scope.readsPlaceholders,
            case .text(.success(let text), _) = member.node
        else {
            return .nothing
        }
        return text.escaping(markup: scope.markup)
    }
}

extension AnyKey {
    /// What a lone placeholder under this key makes of a list.
    fileprivate var lists: TemplateText.Lists {
        switch self {
        case Element.keys.if, Element.keys.unless, Element.keys.style, Arrangement.keys.elements: .kept
        default: usage == .number || usage == .list ? .keptIfSeveral : .joined
        }
    }
}

/// Strings that have placeholders.
extension TemplateFiller {
    private static let otherPathKeys: [AnyKey] = [
        Card.keys.back, Card.keys.fonts, Effects.keys.mask, TextStyle.keys.textFont,
    ]

    mutating func fillText(
        _ node: TemplateNode,
        key: AnyKey?,
        usage: KeyUsage? = nil,
        escaping: TemplateText.Escaping = .nothing,
        lists: TemplateText.Lists
    ) -> JSON {
        guard case .text(let parsed, let source) = node else { return fill(node, key: key) }
        guard scope.readsPlaceholders else { return copy(of: source, key: key) }

        var position = place(source.position)
        var value: JSON
        context.usedRow = nil
        var fields: [Range<Int>] = []
        do {
            let usage = usage ?? key?.usage ?? .other
            let filled = try Self.text(parsed).fill(&context, usage: usage, escaping: escaping, lists: lists)
            position = marking(position, with: context.usedRow)
            if key == TextElement.keys.text {
                _ = try filled.value.asPartOfText()
                fields = filled.fields
            }
            value = key == ImageElement.keys.image ? imagePath(filled, at: position) : filled.value
            if let key, Self.otherPathKeys.contains(key) { value = value.withForwardSlashes }
            if usage == .number, filled.isUnitAlone { value = JSON("") }
            value.provenance = .data
        } catch let fault as TemplateFault {
            value = unfilled(for: fault.failure, at: position, provenance: .file)
        } catch {
            position = marking(position, with: context.usedRow)
            value = unfilled(for: Failure(error), at: position, provenance: .data)
        }
        value.position = position
        if scope.isCopy, key != Arrangement.keys.elements { budget.addCopy(of: value, key: key) }
        if !fields.isEmpty, let text = value.string { value.value = FilledText(text, fields: fields).value }
        return value
    }

    /// The same place, for a value whose problems are to be put at that row.
    private mutating func marking(_ position: JSON.Position, with row: Diagnostic.Location?) -> JSON.Position {
        guard let row else { return position }
        var source = origin.source(of: position)
        source.row = row
        var marked = position
        marked.source = origin.add(source)
        return marked
    }

    private static func text(_ parsed: Result<TemplateText, any Error>) throws(TemplateFault) -> TemplateText {
        try parsed.mapError { TemplateFault(failure: Failure($0)) }.get()
    }

    private mutating func unfilled(for failure: Failure, at position: JSON.Position, provenance: JSON.Provenance)
        -> JSON
    {
        report(failure, at: position, provenance: provenance)
        var value = JSON("")
        value.provenance = .unfilled
        return value
    }

    /// A path with an empty cell in it names no image. One that starts with a field is looked for first beside the
    /// data, and then beside the file that the field's value was written in.
    private func imagePath(_ filled: TemplateText.Filled, at position: JSON.Position) -> JSON {
        if filled.hasEmptyField { return JSON("") }
        if let paths = filled.value.items {
            let each = paths.map { TemplateText.Filled(value: $0, leadingPosition: $0.position) }
            return JSON(each.map { imagePath($0, at: position) })
        }
        let value = filled.value.withForwardSlashes
        guard let lead = filled.leadingPosition, let path = value.string else { return value }

        let ownFolder = folder(of: position)
        let rowFolder = context.usedRow.map { FilePath.folder(of: $0.file) }
        for folder in [rowFolder, context.dataFolder, folder(of: lead)].compactMap({ $0 }) where folder != ownFolder {
            guard context.files.stamp(of: FilePath.join(folder, path))?.isRegular == true else { continue }
            return JSON(FilePath.join(FilePath.resolved(folder), path))
        }
        return value
    }

    /// From the working folder.
    private func folder(of position: JSON.Position) -> String {
        let inner = origin.source(of: position).folder
        return inner == Origin.noFolder ? origin.folder : FilePath.join(origin.folder, inner)
    }
}

extension JSON {
    /// A path that was typed on Windows.
    fileprivate var withForwardSlashes: JSON {
        guard let path = string, path.utf8.contains(.backslash), !path.hasPrefix("data:") else { return self }
        return JSON(.string(path.replacing("\\", with: "/")), at: position)
    }
}
