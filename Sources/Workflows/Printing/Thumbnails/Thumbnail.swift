import CardPressModel

/// One side of a card, drawn small and without its bleed, to be placed on a `Montage`.
package struct Thumbnail: Sendable {
    let png: [UInt8]
    /// In pixels.
    let width: Int
    let height: Int
    /// Nil if the card has none, or has a path.
    let frame: Frame?
}
