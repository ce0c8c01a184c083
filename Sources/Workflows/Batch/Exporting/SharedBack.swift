import CardPressDrawing
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressSupport

/// The one picture that is the back of every card of a run.
final class SharedBack: Sendable {
    private let written = Locked<Exporter.PictureFile?>(nil)

    /// Lays out every back, and throws if two differ or a card has none. A back that fails is left for its card to report.
    init(_ plan: Plan, engine: RenderEngine, options: RenderOptions) throws {
        guard plan.selection.shard == nil else {
            throw Failure(.invalidOption, "--shared-back needs the whole deck, not a shard", hint: "leave it out")
        }
        let backs = plan.run(options: options, lead: .summaries) { entry, options in
            var card = PreparedCard(entry, sides: [.back], engine: engine, options: options)
            let digest = card.draw(\.layout.drawing.list.digest).first
            return (summary: card.summary, digest: digest, hasFront: card.hasFront)
        }

        var first: (title: String, digest: Digest)?
        for back in backs {
            let title = back.summary.title
            if back.hasFront, !back.summary.hasBack, !back.summary.hasFailed {
                throw Self.refusal("the card \(title.quoted) has no back", at: back.summary.location)
            }
            guard let digest = back.digest else { continue }
            let expected = first ?? (title: title, digest: digest)
            first = expected
            guard digest != expected.digest else { continue }
            throw Self.refusal(
                "the backs of \(expected.title.quoted) and \(title.quoted) differ", at: back.summary.location)
        }
    }

    private static func refusal(_ message: String, at location: Diagnostic.Location) -> CardError {
        CardError(
            .invalidOption, message, hint: "leave out --shared-back, or take cards with one back by --only",
            at: location)
    }

    /// The first card to ask writes it, and the others wait for that.
    func picture(writing write: () throws -> Exporter.PictureFile) throws -> Exporter.PictureFile {
        try written.withLock { written in
            if var picture = written {
                picture.isRepeat = true
                return picture
            }
            let picture = try write()
            written = picture
            return picture
        }
    }
}
