import CardFormats
import CardModel
import Support
import TextFormats

/// Finds the backs of one file's cards, reading each back file once.
package final class Backs: Sendable {
    private let access: FileSource
    private let files = Cache<Result<(json: JSON, template: Template?), any Error>>(entries: 64)

    package init(access: FileSource) { self.access = access }

    /// The source for a card that is already a value.
    package func source(of card: Card, number: Int) -> CardSource {
        CardSource(
            location: Diagnostic.Location(file: card.origin.file ?? "card"), number: number,
            digest: { card.json.digest },
            read: { _ in self.sides(of: ReadCard(card: card)) })
    }

    /// `template` makes a back file's template, and `fill` fills it in with the front's record.
    func sides(
        of read: ReadCard, template: (JSON, Origin) -> Template? = { _, _ in nil },
        fill: (Template) -> ReadCard? = { _ in nil }
    ) -> CardSource.Sides {
        var sides = CardSource.Sides(front: read.card, diagnostics: read.diagnostics)
        guard let front = read.card, let named = front.back else { return sides }
        switch named {
        case .card(let card):
            sides.back = card
            if card.folder == "." { sides.back?.folder = front.folder }
        case .file(let name):
            let origin = Origin(file: FilePath.join(front.folder, name))
            let path = origin.file ?? name
            do {
                let file = try files.value(for: Digest(path)) {
                    Result {
                        _ = try access.open(path, as: .back)
                        let json = try JSONParser.parse(TextFile(Blob.read(path), path: path))
                        return (json, template(json, origin))
                    }
                }.get()
                let back = file.template.flatMap(fill) ?? CardReader.read(file.json, origin: origin)
                sides.back = back.card
                sides.diagnostics += back.diagnostics
            } catch {
                let failure = Failure(error)
                sides.diagnostics +=
                    (error as? CardError)?.diagnostics ?? [
                        front.origin.diagnostic(.error, Failure(failure.cause, hint: failure.hint), key: .back)
                    ]
            }
        }
        sides.back?.inherit(from: front)
        return sides
    }
}

extension Card {
    fileprivate mutating func inherit(from front: Card) {
        let rebased = { [folder] (path: String) in
            folder == front.folder ? path : FilePath.join(FilePath.resolved(front.folder), path)
        }
        (size, dpi, bleed) = (size ?? front.size, dpi ?? front.dpi, bleed ?? front.bleed)
        (language, name, back) = (language ?? front.language, front.name, nil)
        fonts += front.fonts.map(rebased)
        icons.merge(front.icons.mapValues { if case .file(let path) = $0 { .file(rebased(path)) } else { $0 } }) {
            own, _ in own
        }
    }
}
