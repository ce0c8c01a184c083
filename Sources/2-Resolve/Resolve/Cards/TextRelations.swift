import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Which part a card is of a text that continues.
package struct CardPart: Sendable {
    /// From 1.
    let number: Int
    let count: Int

    package init(_ number: Int, of count: Int) {
        self.number = number
        self.count = count
    }
}

extension ResolvedElement {
    /// Those that its lines keep clear of. Only a text has any.
    package var avoidedIDs: [String] { source.kind == .text ? keys.avoid : [] }

    /// Whether it is a text that continues, or holds one.
    package var continues: Bool {
        if case .text(let text) = content { text.overflow == .continue } else { children.contains(where: \.continues) }
    }
}

extension [ResolvedElement] {
    /// At any depth, with each group before its elements.
    package var flattened: [ResolvedElement] { flatMap { [$0] + $0.children.flattened } }
}

extension ResolvedFace {
    /// `writtenIDs` are those of its template, whose elements need not all be here.
    func problemsOfTexts(writtenIDs: Set<String>) -> [Diagnostic] {
        guard canContinue || hasAvoidingText else { return [] }
        let second = Failure(
            .invalidValue, "another text on the card continues already", hint: #"give only one "overflow": "continue""#)
        let continuing = elements.flattened.filter { $0.source.kind == .text && $0.continues }
        let problems = continuing.dropFirst().prefix(1).map { $0.source.diagnostic(.error, second) }
        return problems + problemsOfAvoiding(in: elements, inside: [], known: writtenIDs.union(ids))
    }

    private func problemsOfAvoiding(in elements: [ResolvedElement], inside outer: [String], known: Set<String>)
        -> [Diagnostic]
    {
        elements.flatMap { element -> [Diagnostic] in
            let own = outer + [element.source.id].compactMap(\.self)
            let failures = element.avoidedIDs.compactMap { id -> Failure? in
                if own.contains(id) {
                    return Failure(
                        .invalidValue, "it cannot avoid \(id.quoted), which is itself or a group around it",
                        hint: "name an element beside it")
                }
                guard !known.contains(id), !known.contains(where: \.hasPlaceholder) else { return nil }
                return Failure(
                    .invalidValue, "no element has the id \(id.quoted) for it to avoid",
                    hint: id.guess(among: known.sorted()) + #"give that element an "id""#)
            }
            let problems = failures.map { element.source.diagnostic(.error, $0, key: TextElement.keys.avoid) }
            return problems + problemsOfAvoiding(in: element.children, inside: own, known: known)
        }
    }
}

extension JSON {
    /// Every text under a key `id`, at any depth.
    var writtenIDs: [String] {
        let inner = children.flatMap(\.writtenIDs)
        return inner + [self[Element.keys.id]?.text].compactMap(\.self)
    }
}
