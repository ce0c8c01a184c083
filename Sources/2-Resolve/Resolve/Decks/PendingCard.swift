import CardPressFormats
import CardPressModel

/// One card of a file, not yet resolved, so that any thread can do that.
package struct PendingCard: Sendable {
    package let location: Diagnostic.Location
    /// Its place in a deck file, from 1; nil when it has a file to itself.
    package let number: Int?
    package var resolve: @Sendable () -> ResolvedCard
}

extension PendingCard {
    /// A card that is a value already.
    package init(_ card: Card, number: Int, resolver: CardResolver) {
        self.init(location: Diagnostic.Location(file: card.origin.file ?? "card"), number: number) {
            resolver.resolve(card)
        }
    }

    /// Stands for a card that cannot be read.
    package init(problems: [Diagnostic], at location: Diagnostic.Location, number: Int?) {
        self.init(location: location, number: number) { ResolvedCard(problems: problems) }
    }
}
