import CardPressFormats
import CardPressLayout
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport

/// A card of a deck, resolved, with the part of a continuing text that each side shows.
struct ContinuedCard: Sendable {
    var resolved: ResolvedCard
    var parts: [Side: TextPart] = [:]
}

/// Makes as many cards of one record as its text needs.
///
/// The text's box may depend on `@part` and `@parts`, and those depend on the box. So each round lays out every part for
/// a supposed count, until the text fills just that many of the boxes that it finds.
struct Continuation {
    private static let mostRounds = 6
    private static let unsettled = Failure(
        .invalidTemplate, "the number of parts changes the room of the text that continues, and never settles",
        hint: "let fewer elements depend on {{@part}} and {{@parts}}")
    private static let hidden = Failure(
        .invalidTemplate, "the text that continues is hidden on one of its parts", hint: "show it on all of them")

    let pending: PendingCard
    let engine: RenderEngine
    let options: RenderOptions

    /// There is at least one.
    func cards() -> [ContinuedCard] {
        var alone = pending.resolve(as: CardPart(1, of: 1))
        guard let text = try? continuingText(of: alone, showing: nil), !text.fits else {
            return [ContinuedCard(resolved: alone)]
        }
        do {
            let parts = try parts(of: text)
            return alone.front?.card.continueOn == .backs ? Self.backToBack(parts) : parts
        } catch {
            let source = alone.front?[text.id]
            alone.diagnostics +=
                (error as? CardError)?.diagnostics ?? [source?.diagnostic(.error, Failure(error))].compactMap(\.self)
            return [ContinuedCard(resolved: alone, parts: [.front: text.emptyPart])]
        }
    }

    private func parts(of text: ContinuingText) throws -> [ContinuedCard] {
        var count = 2
        var tooFew: Set = [1]
        for _ in 0..<Self.mostRounds {
            let cards = (1...count).map { pending.resolve(as: CardPart($0, of: count)) }
            let boxes = try cards.map { try continuingText(of: $0, showing: text.emptyPart) }
            var parts = try text.parts(inBoxesOf: boxes)
            // Under something that only the last part shows, the text may need a card more and then not fill it.
            if parts.count < count, tooFew.contains(count - 1) { parts = try text.parts(spreadOver: boxes) }
            if parts.count > count { tooFew.insert(count) }
            if parts.count == count {
                return zip(cards, parts).map { ContinuedCard(resolved: $0, parts: [.front: $1]) }
            }
            count = parts.count
            while tooFew.contains(count) { count += 1 }
        }
        throw Self.unsettled
    }

    private func continuingText(of card: ResolvedCard, showing part: TextPart?) throws -> ContinuingText {
        guard let front = card.front, !card.diagnostics.hasErrors else { throw CardError(card.diagnostics) }
        var loaded = engine.load(front, language: options.language)
        loaded.textPart = part
        let face = try engine.layOut(loaded, options: options)
        if let text = face.continuingText { return text }
        guard face.diagnostics.hasErrors else { throw Self.hidden }
        throw CardError(face.diagnostics.filter { $0.severity == .error })
    }

    /// An odd last part keeps the card's own back.
    private static func backToBack(_ parts: [ContinuedCard]) -> [ContinuedCard] {
        stride(from: 0, to: parts.count, by: 2).map { index in
            var card = parts[index]
            guard let next = parts.dropFirst(index + 1).first else { return card }
            card.resolved.takeAsBack(frontOf: next.resolved)
            card.parts[.back] = next.parts[.front]
            return card
        }
    }
}
