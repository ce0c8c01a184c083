import CardPressFormats
import CardPressModel
import CardPressSupport

/// What one side of a flashcard shows.
package struct FlashcardFace {
    let markup: String
    /// Where a template's fields lie in that, as in `TextElement`.
    var fields: [Range<Int>] = []
    /// Their paths are from the folder of the flashcards' file.
    let pictures: [ImageSource]
    /// What would show in Anki but cannot be drawn, as in "a formula".
    var omissions: Set<String> = []

    package init(markup: String) {
        self.markup = markup.trimmed
        pictures = []
    }

    /// From the HTML of an Anki export that lies in `folder`.
    init(html: String, folder: String, files: FileSource) {
        let converted = AnkiHTML(html)
        markup = converted.markup
        omissions = converted.omissions
        pictures = converted.pictureNames.map { name in
            let embedded = name.hasPrefix("data:") ? DataAddress.content(of: name) : nil
            return embedded.map(ImageSource.bytes) ?? .file(Self.path(ofPicture: name, in: folder, files: files))
        }
    }

    var isBlank: Bool {
        let spans = Markup(markup, hasTags: true).spans
        return pictures.isEmpty && spans.allSatisfy { $0.image == nil && $0.text.trimmed.isEmpty }
    }

    var isPartlyBold: Bool {
        guard markup.utf8.contains(.lessThan) else { return false }
        let words = Markup(markup, hasTags: true).spans.filter { !$0.text.trimmed.isEmpty }
        return words.contains(where: \.look.isBold) && !words.allSatisfy(\.look.isBold)
    }

    /// A picture lies beside the export or in Anki's media folder, and its name may be escaped as in a URL.
    private static func path(ofPicture name: String, in folder: String, files: FileSource) -> String {
        let candidates = [name, name.percentDecoded].flatMap { [$0, "collection.media/" + $0] }
        return candidates.first { files.stamp(of: FilePath.join(folder, $0)) != nil } ?? name
    }
}
