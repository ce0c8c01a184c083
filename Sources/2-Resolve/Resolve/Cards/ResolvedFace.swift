import CardPressFormats
import CardPressModel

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
    /// At any depth, shown or not.
    package let elementCount: Int
    /// The card's `fonts`, in order.
    package let fontPaths: [String]
    /// The images of `elements`, those in memory too.
    package let images: [ImageUse]
    /// Each file once, in the order of first use.
    package let files: [FileReference]
    /// What the texts on both sides of the card say, as far as it is not ASCII. It may tell their language.
    package internal(set) var wordsOfCard: [String]

    /// The card's front, whose styles and repeats have been applied. Nothing is opened, and a file need not exist to be listed.
    package init(_ card: Card) {
        var resolver = FaceResolver(card)
        self.card = card
        fontPaths = resolver.fontPaths()
        elements = resolver.elements()
        elementCount = resolver.elementCount
        images = resolver.images
        files = resolver.allFiles()
        wordsOfCard = resolver.nonASCIIWords
    }

    /// Whether the other side could change how this one looks, by telling which forms its ideographs take.
    var dependsOnOtherSide: Bool {
        card.language == nil && wordsOfCard.contains { $0.unicodeScalars.contains(where: \.properties.isIdeographic) }
    }
}
