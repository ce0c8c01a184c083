import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One card of a file, not yet resolved, so that any thread can do that.
package struct PendingCard: Sendable {
    /// What it is made from, besides the files that it names.
    package struct Fingerprint: Sendable {
        /// Cards that agree on this, and whose files have not changed, look the same.
        package let content: Digest
        /// If they agree on this too, they have the same warnings.
        package let places: @Sendable () -> Digest
    }

    package let location: Diagnostic.Location
    /// Its place in a deck file, from 1; nil when it has a file to itself.
    package let number: Int?
    package var resolvePart: @Sendable (CardPart?) -> ResolvedCard
    /// Nil if only resolving can tell whether it has changed.
    package var fingerprint: @Sendable () -> Fingerprint? = { nil }
    /// The card with only its name, its tags and whether it has a back, which is much less work than resolving it.
    /// Nil if nothing less will tell.
    package var heading: @Sendable () -> Card? = { nil }

    init(
        location: Diagnostic.Location, number: Int?, resolvePart: @escaping @Sendable (CardPart?) -> ResolvedCard
    ) {
        self.location = location
        self.number = number
        self.resolvePart = resolvePart
    }

    package func resolve(as part: CardPart? = nil) -> ResolvedCard { resolvePart(part) }
}

extension PendingCard {
    /// A card that is a value already.
    package init(_ card: Card, number: Int, resolver: CardResolver) {
        self.init(location: Diagnostic.Location(file: card.origin.file ?? "card"), number: number) {
            resolver.resolve(card, as: $0)
        }
    }

    /// Stands for a card that cannot be read.
    package init(problems: [Diagnostic], at location: Diagnostic.Location, number: Int?) {
        self.init(location: location, number: number) { _ in ResolvedCard(problems: problems) }
    }
}

/// The cards of a file that is not drawn from data: one alone, or a list of them.
extension CardResolver {
    /// A line of JSON Lines that cannot be parsed keeps its place.
    func pendingCards(in list: JSONList, from origin: Origin) -> AnyIterator<PendingCard> {
        let wholeFile = Diagnostic.Location(file: origin.file ?? "")
        let pendingCards = zip(1..., list.values()).lazy.map { number, value in
            switch value {
            case .success(let json):
                return self.pendingCard(of: json, from: origin, number: number)
            case .failure(let error):
                let problems = Diagnostic.all(in: error)
                return PendingCard(problems: problems, at: problems.first?.location ?? wholeFile, number: number)
            }
        }
        return AnyIterator(pendingCards.makeIterator())
    }

    /// `number` is nil for a card that has the file to itself.
    func pendingCard(of json: JSON, from origin: Origin, number: Int?) -> PendingCard {
        let location = json.position.location(in: origin.file ?? "")
        var card = PendingCard(location: location, number: number) { [self] part in
            let context = context.with(part)
            var (front, template) = read(json, origin: origin, context: context)
            if number == nil, let warning = front.warningOfPlaceholders {
                front.diagnostics.insert(warning, at: 0)
            } else if number != nil, let data = json[Card.keys.data] {
                let failure = Failure(
                    .invalidValue, #"a card in a list cannot have "data""#, hint: "give the template a file of its own")
                front.diagnostics.append(origin.diagnostic(.error, failure, at: data.position))
            }
            return resolve(front, of: template, context: context)
        }
        // The gallery shows the line of each element, so the places are part of the look.
        card.fingerprint = {
            PendingCard.Fingerprint(content: Digest(combining: json.digest, json.digestOfPlaces), places: { .zero })
        }
        return card
    }
}
