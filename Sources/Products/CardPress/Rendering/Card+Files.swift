import CardFormats
import CardModel
import Resolve
import Support
import TextFormats

extension Card {
    /// Reads one card from a native or `.rwcard` file. To see warnings too, or for many cards, use `Deck`.
    public init(contentsOfFile path: String) throws { try self.init(path: path) { try Blob.read(path) } }

    /// Reads one card from JSON whose paths are relative to `folder`.
    public init(json: String, folder: String = ".") throws {
        try self.init(path: "-") { Blob(Array(json.utf8)) }
        self.folder = folder
    }

    private init(path: String, content: () throws -> Blob) throws {
        var origin = Origin(file: path)
        if path == "-" { origin.file = "<json>" }
        do {
            let json = try JSONParser.parse(TextFile(content(), path: origin.file ?? path))
            guard json.items == nil, json["cards"] == nil, json["data"] == nil else {
                throw Failure("this is a deck, not one card", hint: "open it as a Deck")
            }
            let (card, diagnostics) = CardReader.read(json, origin: origin)
            guard let card, !diagnostics.hasErrors else { throw CardError(diagnostics) }
            self = card
        } catch { throw CardError(Diagnostic.all(in: error, at: origin.file.map { .init(file: $0) })) }
    }

    /// The card in the native format.
    public var jsonText: String { json.written() + "\n" }

    /// Each image of this side, with the element and key that show it.
    var shownImages: [(source: ImageSource, origin: Origin, key: String)] {
        elements.filter { !$0.isHidden }.flatMap { element -> [(source: ImageSource, origin: Origin, key: String)] in
            switch element.content {
            case .image(let image): image.image.map { [($0, element.origin, "image")] } ?? []
            case .text(let text):
                Markup(text.text, hasTags: text.markup, icons: icons).spans.compactMap(\.image).map {
                    ($0, element.origin, "text")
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
            let spans = text.markup ? Markup(text.text, hasTags: true, icons: [:]).spans : []
            images += spans.compactMap(\.image)
            fonts += ([text.font] + spans.compactMap(\.font)).filter(FontLibrary.isPath)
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
