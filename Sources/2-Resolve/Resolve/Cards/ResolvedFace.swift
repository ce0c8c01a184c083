import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One side of a card, ready to be laid out.
package struct ResolvedFace: Sendable {
    /// An image where an element shows it.
    package struct ImageUse: Sendable {
        package let image: ImageReference
        package let element: ElementSource
    }

    /// For what holds for the whole side, such as its size, name and background.
    package let card: Card
    /// Those that are shown, from the bottom up.
    package let elements: [ResolvedElement]
    /// Of all its elements, at any depth and shown or not, by their ids.
    private let sources: [ElementSource]
    /// The card's `fonts`, in order.
    package let fontPaths: [String]
    /// The images of `elements`, those in memory too.
    package let images: [ImageUse]
    /// Each file once, in the order of first use.
    package let files: [FileReference]
    /// What the texts on both sides of the card say, as far as it is not ASCII. It may tell their language.
    package internal(set) var wordsOfCard: [String]
    /// Whether it is a back that has its front's frame, which it shows from behind.
    package internal(set) var mirrorsFrame: Bool = false
    /// Whether a text that is shown has `"overflow": "continue"`, and whether one has `avoid`.
    package let canContinue: Bool
    package let hasAvoidingText: Bool

    /// The card's front, whose styles and repeats have been applied. Nothing is opened, and a file need not exist to be listed.
    package init(_ card: Card) {
        var resolver = FaceResolver(card)
        self.card = card
        fontPaths = resolver.fontPaths()
        elements = resolver.elements()
        sources = resolver.sources
        images = resolver.images
        files = resolver.allFiles()
        wordsOfCard = resolver.nonASCIIWords
        canContinue = resolver.canContinue
        hasAvoidingText = resolver.hasAvoidingText
    }

    /// A back. Its own keys win over those that it inherits, but it always takes the front's name and has no back.
    init(_ card: Card, behind front: Card) {
        var back = card
        back.values.inherit(Self.keysOfBack, from: front.values)
        back.values.settle(Card.keys.name, to: front.name)
        back.values.settle(Card.keys.back, to: nil)

        // The front's paths start from its own folder.
        let frontFolder = card.folder == front.folder ? Origin.noFolder : FilePath.resolved(front.folder)
        back.values.settle(Card.keys.fonts, to: card.fonts + front.fonts.map { FilePath.join(frontFolder, $0) })
        let icons = front.icons.mapValues { icon in
            guard let image = icon.image, frontFolder != Origin.noFolder else { return icon }
            return icon.with(\.image, image.starting(from: frontFolder))
        }
        back.values.settle(Card.keys.icons, to: card.icons.merging(icons) { $0.image == nil ? $1 : $0 })
        let keywords = front.keywords.mapValues { keyword in
            var moved = keyword
            if frontFolder != Origin.noFolder { moved.folder = FilePath.join(frontFolder, keyword.folder) }
            return moved
        }
        if !keywords.isEmpty {
            back.values.settle(TextStyle.keys.keywords, to: card.keywords.merging(keywords) { own, _ in own })
        }

        self.init(back)
        mirrorsFrame = card.frame == nil
    }

    private static let keysOfBack = KeySet.card.all.filter(\.isInheritedByBack)

    package var elementCount: Int { sources.count }

    /// Of its elements, shown or not.
    var ids: [String] { sources.compactMap(\.id) }

    package subscript(id: ElementID) -> ElementSource { sources[id.index] }

    /// Whether the other side could change how this one looks, by telling which forms its ideographs take.
    var dependsOnOtherSide: Bool {
        card.language == nil && wordsOfCard.contains { $0.unicodeScalars.contains(where: \.properties.isIdeographic) }
    }
}

/// An element that is shown, with its paths settled and its markup parsed.
package struct ResolvedElement: Sendable {
    package indirect enum Content: Sendable {
        case image(ImageReference)
        case text(ResolvedText)
        case shape
        /// With those of its elements that are shown.
        case group([ResolvedElement])
        /// It has a box, but fails its card.
        case refused(Failure)
    }

    package let id: ElementID
    package let source: ElementSource
    /// Its keys. A text has those that it inherits too.
    package let keys: Element
    package let content: Content
    /// At most one, in a list since a struct cannot hold its own type.
    let masks: [ResolvedElement]
    /// As it says, or else as the groups around it or the card do.
    package let snaps: Bool
    /// Likewise.
    package let direction: Direction

    package var mask: ResolvedElement? { masks.first }

    /// Those that are shown, if it is a group.
    package var children: [ResolvedElement] {
        guard case .group(let children) = content else { return [] }
        return children
    }
}

/// Where an image's bytes are.
package enum ImageReference: Sendable {
    /// One of the face's `files`, or an element of it.
    case file(ImagePath)
    case bytes([UInt8])
    /// The first of these that exists, which loading settles.
    case first([ImageReference])
    /// What was written cannot name a file.
    case refused(Failure)
}

/// How a text asks for a font.
package enum FontReference: Sendable, Equatable {
    /// A family with an optional style, or a PostScript name.
    case named(String)
    /// The path of one of the face's `files`.
    case file(String)
}

/// A text element's words as spans.
package struct ResolvedText: Sendable {
    package struct Span: Sendable {
        package let markup: Markup.Span
        /// Nil for the element's own.
        package let font: FontReference?
        /// Set for an icon or an `<img>`, which has no text.
        package let image: ImageReference?
    }

    /// Those of `textFont`, in order. There is at least one.
    package let fonts: [FontReference]
    /// The group or card that names the font, if the text does not.
    package let fontOwner: JSON?
    /// Whether a `textFont` of which no font is found fails the card.
    package let needsItsFont: Bool
    /// What it means if words are lost.
    package let overflow: TextOverflow
    package let spans: [Span]
    /// For each list, the number of the one that it is nested in.
    package let listParents: [Int?]
    /// Mistakes in the markup.
    package let warnings: [Failure]
}

/// A file that a card names.
package struct FileReference: Hashable, Sendable {
    /// From the working folder, or absolute.
    package let path: String
    package let kind: FileSource.Kind
    /// False for the image of a hidden element, or an icon that no text shows. Such a file is not read,
    /// but it is the user's all the same, so no output may take its place.
    package let isNeeded: Bool

    package init(_ path: String, kind: FileSource.Kind, isNeeded: Bool = true) {
        self.path = path
        self.kind = kind
        self.isNeeded = isNeeded
    }
}
