import CardPressFormats
import CardPressSupport
import CardPressTextFormats

/// A side's `styles`, with their placeholders parsed.
struct StyleSheet: Sendable {
    struct Style: Sendable {
        let name: String
        let position: JSON.Position
        let members: [TemplateMember]
    }

    /// Whether a placeholder chooses the style of some style.
    let hasVaryingNames: Bool
    private let styles: NameIndex<Style>

    /// Of two with one name, the later counts.
    init(_ styles: [Style] = []) {
        hasVaryingNames = styles.contains { $0.members[directive: Element.keys.style]?.node.isConstant == false }
        self.styles = NameIndex(styles, by: \.name)
    }

    /// Letter case aside, unless that tells two styles apart.
    func style(named name: String) throws -> Style {
        if let style = styles.element(named: name) { return style }

        let names = Set(styles.elements.map(\.name)).sorted()
        let words = name.split { $0 == " " || $0 == "," }.map(String.init)
        let isList = words.allSatisfy { styles.element(named: $0) != nil }
        let guess =
            isList ? "write several as a list, [\(words.map(\.quoted).joinedAsList)]; " : name.guess(among: names)
        let known = names.isEmpty ? #"the card has no "styles""# : "the styles are: " + names.listedBriefly
        throw Failure(.invalidTemplate, "unknown style \(name.quoted)", hint: guess + known)
    }
}

/// The keys that an element takes from its styles.
extension TemplateFiller {
    /// An element with its styles applied.
    struct Styled {
        /// The weakest come first. Only `transform` and `with` stand more than once, since they merge key by key.
        var members: [TemplateMember]
        /// They are told only if the element is shown.
        var problems: [TemplateProblem] = []
        /// A style that is reached twice adds nothing the second time.
        fileprivate var applied: Set<String> = []

        init(members: [TemplateMember]) {
            self.members = members
        }

        fileprivate mutating func add(weaker: [TemplateMember]) {
            let taken = weaker.filter { member in
                if member.key == Element.keys.transform || member.directive == Element.keys.fields { return true }
                return member.key == nil || !members.contains { $0.key == member.key }
            }
            members = taken + members
        }
    }

    mutating func applyingStyles(to own: [TemplateMember]) -> Styled {
        var styled = Styled(members: own)
        addStyles(namedIn: own, to: &styled)
        // A null switches off a style's condition. In an element with no style, it is a condition that is not met.
        if own[directive: Element.keys.style] != nil {
            styled.members.removeAll { $0.isCondition && $0.source.value.isNull }
        }
        return styled
    }

    /// Goes from the strongest style to the weakest: each name from the last, and each style before those that it names.
    private mutating func addStyles(namedIn members: [TemplateMember], to styled: inout Styled) {
        guard let member = members[directive: Element.keys.style] else { return }
        let names = inScope { filler in
            filler.bindFields(of: styled.members, only: member.node.fieldNames)
            return filler.fill(member) { $0.fill(member.node, key: Element.keys.style) }
        }

        for name in names.opened.reversed() where !budget.isSpent {
            budget.addSteps(1)
            // What a placeholder gives has no place of its own.
            let position = names.provenance == .file ? name.position : names.position
            do {
                guard let style = try style(named: name, at: position), styled.applied.insert(style.name).inserted
                else {
                    continue
                }
                let inherited = use(style, at: position)
                styled.add(weaker: inherited)
                addStyles(namedIn: inherited, to: &styled)
            } catch {
                let provenance = names.provenance == .file ? name.provenance : names.provenance
                styled.problems.append(
                    TemplateProblem(failure: Failure(error), position: position, provenance: provenance))
            }
        }
    }

    /// Nil for an empty name.
    private func style(named name: JSON, at position: JSON.Position) throws -> StyleSheet.Style? {
        guard let text = name.isNull ? "" : name.text?.trimmed else {
            throw name.mismatch("the name of a style", #"put its keys under the card's "styles""#)
        }
        guard !text.isEmpty else { return nil }
        let style = try scope.styles.style(named: text)

        // The styles that this name was reached through, the nearest first.
        let sources = sequence(first: origin.source(of: position)) { $0.use.map(origin.source(of:)) }
        let chain = sources.compactMap(\.style)
        if let start = chain.firstIndex(of: style.name) {
            let cycle = (chain[...start].reversed() + [style.name]).map(\.quoted).joined(separator: " → ")
            throw Failure(
                .invalidTemplate, "the styles go round in a cycle: \(cycle)", hint: "remove one of these uses")
        }
        guard chain.count < Limit.nesting else {
            throw Failure(.limitExceeded, "styles nest deeper than the limit of \(Limit.nesting)", hint: "flatten them")
        }
        return style
    }

    /// The style's members, marked so that a message about one can say where the style was named.
    private mutating func use(_ style: StyleSheet.Style, at position: JSON.Position) -> [TemplateMember] {
        var source = origin.source(of: style.position)
        source.style = style.name
        source.use = position
        let use = origin.add(source)

        budget.addSteps(style.members.count / Self.keysPerStep)
        return style.members.map { member in
            var used = member
            used.styleUse = use
            return used
        }
    }

    private static let keysPerStep = 8
}

extension JSON {
    /// The items of a list and of the lists in it, or else the value itself.
    fileprivate var opened: [JSON] { items?.flatMap(\.opened) ?? [self] }
}
