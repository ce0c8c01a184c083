import CardFormats
import CardModel
import Resolve
import Support
import TextFormats

extension Card {
    /// Each image of this side, with the element and key that show it.
    var shownImages: [(source: ImageSource, origin: Origin, key: Key)] {
        elements.filter { !$0.isHidden }.flatMap { element -> [(source: ImageSource, origin: Origin, key: Key)] in
            switch element.content {
            case .image(let image): image.image.map { [($0, element.origin, .image)] } ?? []
            case .text(let text):
                Markup(text.text, hasTags: text.markup, icons: IconTokens(icons)).spans.compactMap(\.image).map {
                    ($0, element.origin, .text)
                }
            case .shape: []
            }
        }
    }

    /// The paths of the images, fonts and back that this side names, hidden elements included.
    var namedFiles: (images: [String], fonts: [String], back: String?) {
        var (images, fonts) = (icons.sorted { $0.key < $1.key }.map(\.value), fonts)
        for element in elements {
            if case .image(let image) = element.content, let source = image.image { images.append(source) }
            guard case .text(let text) = element.content else { continue }
            let spans = text.markup ? Markup(text.text, hasTags: true, icons: IconTokens([:])).spans : []
            images += spans.compactMap(\.image)
            fonts += ([text.font] + spans.compactMap(\.look.font)).filter(FontLibrary.isPath)
        }
        let backFile = if case .file(let path) = back { FilePath.join(folder, path) } else { String?.none }
        return (
            images.compactMap { if case .file(let path) = $0 { FilePath.join(folder, path) } else { nil } },
            fonts.map { FilePath.join(folder, $0) }, backFile
        )
    }
}

extension CardSource.Sides {
    var cards: [Card] { [front, back].compactMap { $0 } }

    var namedPaths: [String] { cards.map(\.namedFiles).flatMap { $0.images + $0.fonts + [$0.back].compactMap { $0 } } }
}
