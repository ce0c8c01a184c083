import CardPressBatch
import CardPressModel

/// A card of a deck, with a picture of each side that a sheet takes.
package struct DrawnCard<Picture: Sendable>: Sendable {
    struct Face: Sendable {
        let side: Side
        let picture: Picture
    }

    let summary: CardSummary
    /// The front comes before the back. There are none if the card has failed.
    let faces: [Face]

    /// An error that `paint` throws fails the card.
    init(_ prepared: consuming PreparedCard, paint: (PreparedCard.Face) throws -> Picture) {
        faces = prepared.draw { face in
            Face(side: face.side, picture: try paint(face))
        }
        summary = prepared.summary
    }
}
