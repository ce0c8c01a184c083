import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// Card JSON with placeholders, styles and repeats, parsed once and filled in for each record.
/// Values are put into the parsed tree, so no cell can change the card's structure.
struct Template: Sendable {
    /// With the files that it includes among its sources.
    let origin: Origin
    let definitions: Definitions
    let definitionsDigest: Digest
    /// Those that would fail every card.
    private(set) var errors: [Diagnostic]
    private let includedPaths: [String]
    private let writtenIDs: Set<String>
    private let side: TemplateSide
    private let compiler: TemplateCompiler
    /// Set if there is nothing to fill in, as in most backs. Every record then gives this card, so it is read once.
    private let constant: ReadFace?
    /// Just the keys of `PendingCard.heading`. Nil if a record may take several cards, or names its own back.
    private let headingSide: TemplateSide?

    /// `front` is given for a back in a file of its own.
    init(_ card: ComposedCard, behind front: Template? = nil, files: LookupFiles) {
        var origin = card.origin
        var definitions = front.map { $0.definitions.moved(from: $0.origin, to: &origin) } ?? Definitions()
        var compiler = TemplateCompiler(files: files, origin: origin)
        side = compiler.side(card.json, definitions: &definitions)

        self.origin = origin
        self.definitions = definitions
        definitionsDigest = definitions.digest
        self.compiler = compiler
        includedPaths = card.includedPaths
        let design = (card.json.members ?? []).filter { !$0.hasKey(Card.keys.data) } + definitions.styles
        writtenIDs = Set(design.flatMap(\.value.writtenIDs))
        errors = card.errors + compiler.badDefinitions.map { origin.diagnostic(.error, $0.failure, at: $0.position) }
        errors += compiler.lookupErrors

        headingSide = compiler.mayContinue ? nil : side.heading
        let isConstant = side.members.allSatisfy(\.node.isConstant)
        let json = JSON(.object(side.members.map(\.source)), at: side.position)
        constant = isConstant ? ReadFace(json, origin: origin) : nil
    }

    /// The fields that its placeholders ask for.
    var fieldNames: Set<String> { Set(compiler.uses.map(\.name)) }

    /// The files that its lookups name, and the fields that those names ask for.
    var lookupPaths: [String] { compiler.lookupPaths }
    var fieldsInPaths: [String] { compiler.fieldsInPaths }

    /// With an error added for each placeholder that cannot be parsed, and for each field that `records` has twice or
    /// that nothing gives. These would fail every card, so they are best told before any is drawn.
    func checked(against records: Records, settings: Bindings) -> Template {
        // What a faulty definition would have given is not told of as unknown.
        guard errors.isEmpty else { return self }

        let given = compiler.givenFields.map { Bindings($0 + settings.elements) }
        var problems = compiler.badPlaceholders
        for use in compiler.uses {
            let mayBeGiven = use.isInStyle || use.isInRepeat || given.map { $0.binding(of: use.name) != nil } ?? true
            let failure = mayBeGiven ? records.ambiguity(ofField: use.name) : records.problem(withField: use.name)
            if let failure { problems.append(TemplateProblem(failure: failure, position: use.position)) }
        }

        var template = self
        template.errors += problems.map { origin.diagnostic(.error, $0.failure, at: $0.position) }
        return template
    }

    /// The card for one record.
    func card(for context: RecordContext) -> ReadFace {
        // Without its joined row, a record would only give more errors.
        let isWhole = context.records?.joinedPaths.isEmpty != false || context.record?.problems.hasErrors != true
        var read = errors.isEmpty && isWhole ? constant ?? filled(with: context) : ReadFace.unreadable
        read.diagnostics = errors + (context.record?.problems ?? []) + read.diagnostics
        read.parts =
            includedPaths.map { FileReference($0, kind: .include) } + lookupPaths.map { FileReference($0, kind: .data) }
        read.writtenIDs = writtenIDs
        read.isTemplate = context.makesTemplate || definitions.variables != nil
        return read
    }

    /// Nil if anything is amiss, which resolving the whole card will tell.
    func heading(for context: RecordContext) -> Card? {
        guard let headingSide, errors.isEmpty, context.record?.problems.hasErrors != true else { return nil }
        var filler = TemplateFiller(context, template: origin)
        let read = ReadFace(filler.fill(headingSide), origin: filler.origin)
        return filler.diagnostics.hasErrors || read.diagnostics.hasErrors ? nil : read.card
    }

    private func filled(with context: RecordContext) -> ReadFace {
        var filler = TemplateFiller(context, template: origin)
        let json = filler.fill(side)
        var read = filler.budget.isSpent ? ReadFace.unreadable : ReadFace(json, origin: filler.origin)
        read.diagnostics = filler.diagnostics + read.diagnostics
        read.hidden = filler.budget.isSpent ? [] : [HiddenElements(of: filler)]
        return read
    }
}

extension TemplateSide {
    private static let headingKeys: [AnyKey?] = [
        Card.keys.name, Card.keys.tags, Card.keys.back, TextStyle.keys.language,
    ]

    /// A back that is given in place keeps only its conditions.
    fileprivate var heading: TemplateSide? {
        let kept = members.filter { Self.headingKeys.contains($0.key) }.map { member in
            guard case .side(let back) = member.node else { return member }
            return TemplateMember(member.source, node: .side(back.withNoElements(back.members.filter(\.isCondition))))
        }
        let namesBackByField = kept.contains {
            $0.key == Card.keys.back && $0.source.value.string?.hasPlaceholder == true
        }
        return namesBackByField ? nil : withNoElements(kept)
    }

    /// The empty list is what makes it a card.
    private func withNoElements(_ members: [TemplateMember]) -> TemplateSide {
        let none = JSON(.array([]))
        return with(
            members: members + [
                TemplateMember(JSON.Member(Arrangement.keys.elements.name, none), node: .constant(none))
            ])
    }

    func with(members: [TemplateMember]) -> TemplateSide {
        TemplateSide(members: members, position: position, styles: styles, variables: variables)
    }
}

extension RecordContext {
    /// Whether braces are placeholders in the whole card, whatever it says itself.
    var makesTemplate: Bool { record != nil || part != nil || !settings.elements.isEmpty }
}

extension JSON {
    /// Whether this card has anything that only a `Template` can apply, placeholders aside.
    var needsTemplate: Bool {
        guard let members else { return false }
        return members.contains { member in
            if member.hasKey(Arrangement.keys.elements) { return member.value.hasUnresolvedElement }
            if member.hasKey(Card.keys.back) { return member.value.needsTemplate }
            // Lookups do nothing by themselves, but a back's file may use them under a repeat.
            let hasLookups =
                member.hasKey(Card.keys.lookups) && member.value.members != nil && self[Card.keys.back]?.string != nil
            return hasLookups || member.hasKey(Card.keys.include) || member.hasKey(Card.keys.styles)
                || member.hasKey(Card.keys.variables)
        }
    }

    /// Whether this list of elements has one with a style or a repeat, at any depth.
    private var hasUnresolvedElement: Bool {
        items?.contains { $0.isUnresolvedElement || $0[Arrangement.keys.elements]?.hasUnresolvedElement == true }
            ?? false
    }
}

/// What a card defines for its own use, and its back inherits. Of two entries with one name, the later counts.
struct Definitions: Sendable {
    static let keys: [AnyKey] = [Card.keys.lookups, Card.keys.styles, Card.keys.variables]

    private(set) var lookups: [JSON.Member] = []
    private(set) var styles: [JSON.Member] = []
    /// Nil if the card has no such key. With one, it is a template.
    private(set) var variables: [JSON.Member]?

    var isEmpty: Bool { lookups.isEmpty && styles.isEmpty && variables == nil }

    var digest: Digest {
        JSON([lookups, styles, variables ?? []].map { JSON(.object($0)) } + [JSON(variables == nil)]).digest
    }

    /// Adds those of a card. `report` hears of what has the wrong shape, which is left out.
    mutating func add(from card: JSON, report: (Failure, JSON.Position) -> Void) {
        func members(under key: AnyKey, _ read: (JSON) throws -> [JSON.Member]) -> [JSON.Member]? {
            guard let value = card[key], !value.isNull else { return nil }
            do {
                return try read(value)
            } catch {
                report(Failure(error), value.position)
                return []
            }
        }

        if let tables = card[Card.keys.lookups] {
            let written = tables.members?.map(\.value).filter { $0.string == nil } ?? [tables]
            for table in written where table.members == nil {
                report(
                    table.mismatch("a lookup table", #"write "lookups": {"colours": {"fire": "red"}}, or name a file"#),
                    table.position)
            }
            lookups += tables.members ?? []
        }
        styles += members(under: Card.keys.styles) { try $0.asStyles() } ?? []
        if let own = members(under: Card.keys.variables, { try $0.asFields() }) { variables = (variables ?? []) + own }
    }

    /// For a back in another file, whose origin then lists the files that these were written in.
    func moved(from front: Origin, to back: inout Origin) -> Definitions {
        guard !isEmpty else { return self }
        let frontFolder = back.folder == front.folder ? Origin.noFolder : FilePath.resolved(front.folder)
        let shift = Int32(clamping: back.sources.count + 1)
        for var source in [front.source(of: nil)] + front.sources {
            source.folder = source.folder == Origin.noFolder ? frontFolder : FilePath.join(frontFolder, source.folder)
            source.use?.source += shift
            _ = back.add(source)
        }

        func move(_ members: [JSON.Member]) -> [JSON.Member] {
            JSON(.object(members)).withPositions { $0.source += shift }.members ?? []
        }
        return Definitions(lookups: move(lookups), styles: move(styles), variables: variables.map(move))
    }
}
