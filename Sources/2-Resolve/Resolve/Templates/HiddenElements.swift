import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The elements of a template that `if` or `unless` hid for one record.
///
/// They are not filled in with the card, since the record may not suit them. But the files that they name are the
/// user's all the same, so they are filled in as far as possible when those files are asked for.
struct HiddenElements: Sendable {
    /// One of them, and what held where it stood.
    struct Element: Sendable {
        let members: [TemplateMember]
        let scope: TemplateFiller.Scope
        let context: RecordContext
    }

    private let elements: [Element]
    private let origin: Origin

    init(of filler: TemplateFiller) {
        elements = filler.hidden
        origin = filler.origin
    }

    /// None of them is needed. What is wrong with a hidden element is no problem, and is not told.
    var files: [FileReference] {
        guard let first = elements.first else { return [] }
        var filler = TemplateFiller(first.context, template: origin)
        filler.showsAll = true

        var filled: [JSON] = []
        for element in elements where !filler.budget.isSpent {
            filler.scope = element.scope
            filler.context = element.context
            filled.append(filler.fillElement(element.members, at: JSON.Position()))
        }

        let json = JSON(.object([JSON.Member(Key.elements.rawValue, JSON(filled))]))
        guard let card = CardReader.read(json, origin: filler.origin).card else { return [] }
        return ResolvedFace(card).files.map { FileReference($0.path, kind: $0.kind, isNeeded: false) }
    }
}
