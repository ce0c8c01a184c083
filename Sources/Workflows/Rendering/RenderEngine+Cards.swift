import CardPressModel
import CardPressResolve
import CardPressSupport

/// Every stage in one call, for one side of a card that is a value.
extension RenderEngine {
    /// The card has no styles, repeats or includes.
    package func layOut(_ card: Card, options: RenderOptions) throws(CardError) -> LaidOutFace {
        try layOut(load(ResolvedFace(card), language: options.language), options: options)
    }

    /// Lays the side out and, unless that fails it, has `paint` make something of it.
    package func draw<Output>(
        _ card: Card,
        side: Side = .front,
        options: RenderOptions,
        paint: (LaidOutFace) throws -> Output
    ) throws(CardError) -> (output: Output, warnings: [Diagnostic]) {
        let resolved = resolve(card, withBack: side == .back, options: options)
        let name = resolved.front?.card.name ?? card.name
        let loaded = resolved[side].map { load($0, language: options.language) }
        do {
            guard let loaded else {
                guard !resolved.diagnostics.hasErrors else { throw CardError(resolved.diagnostics) }
                throw Failure(.invalidOption, "the card has no back", hint: "give it one, or ask for its front")
            }
            let face = try layOut(loaded, options: options.drawing(side))
            let problems = resolved.diagnostics + face.diagnostics
            guard !options.fails(problems) else { throw CardError(problems) }
            return (try paint(face), options.reported(problems, card: name))
        } catch {
            let problems = resolved.diagnostics + diagnostics(for: error, in: [loaded].compactMap { $0 })
            throw CardError(options.reported(problems, card: name))
        }
    }

    /// The warnings and errors that drawing the card would meet.
    package func check(_ card: Card, options: RenderOptions) -> [Diagnostic] {
        let resolved = resolve(card, withBack: false, options: options)
        var problems = resolved.diagnostics
        if let front = resolved.front {
            let loaded = load(front, language: options.language)
            do {
                problems += try layOut(loaded, options: options).diagnostics + damagedImages(in: loaded)
            } catch {
                problems += error.diagnostics
            }
        }
        return options.reported(problems, card: resolved.front?.card.name ?? card.name)
    }

    /// Included files are read afresh each time, so a change to one shows.
    private func resolve(_ card: Card, withBack: Bool, options: RenderOptions) -> ResolvedCard {
        var reading = ReadingOptions()
        reading.language = options.language
        return CardResolver(files: files, options: reading).resolve(card, withBack: withBack)
    }
}
