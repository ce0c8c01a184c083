import CardPressModel

/// What Tabletop Simulator makes of a card's picture.
struct TabletopShape: Equatable {
    /// The outlines that the game cuts, by their `Type` (https://api.tabletopsimulator.com/custom-game-objects/).
    enum Kind: Int {
        case roundedRectangle = 0
        case hexagon = 3
        case circle = 4
    }

    let kind: Kind
    /// Of its slot on a sheet, in pixels.
    let width: Int
    let height: Int

    init(_ front: Thumbnail) {
        kind =
            switch front.frame {
            case .hexagon: .hexagon
            case .circle, .ellipse: .circle
            default: .roundedRectangle
            }
        // These two lie in the largest square that fits the card, and the game fits its outline to the slot.
        let isSquare = front.frame == .hexagon || front.frame == .circle
        let side = min(front.width, front.height)
        width = isSquare ? side : front.width
        height = isSquare ? side : front.height
    }

    var isSideways: Bool { width > height }
}
