import CardFormats
import CardModel
import TextFormats

/// The elements of a template that `if` or `unless` hid for one record.
///
/// They are not filled in with the card, since the record may not suit them. But the files that they name are the
/// user's all the same, so they are filled in as far as possible when those files are asked for.
struct HiddenElements: Sendable {
    private let objects: [[Template.Member]]
    private let context: RecordContext
    private let template: Origin

    init(_ objects: [[Template.Member]], context: RecordContext, template: Origin) {
        self.objects = objects
        self.context = context
        self.template = template
    }

    /// None of them is needed. What is wrong with a hidden element is no problem, and is not told.
    var files: [FileReference] {
        guard !objects.isEmpty else { return [] }
        var filler = TemplateFiller(context, template: template)
        let elements = objects.map { filler.fillObject($0, at: JSON.Position()) }

        let json = JSON(.object([JSON.Member(Key.elements.rawValue, JSON(elements))]))
        guard let card = CardReader.read(json, origin: template).card else { return [] }
        return ResolvedFace(card).files.map { FileReference($0.path, kind: $0.kind, isNeeded: false) }
    }
}
