import CardPressBatch
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport

/// One picture of a whole deck, with each card's name.
package struct ContactSheet: Sheet {
    private struct Cell {
        let picture: Thumbnail
        let label: String
    }

    /// The sheet is drawn as a card, on which a picture and its label are two elements.
    private static let mostPictures = Limit.elements / 2
    /// In pixels.
    private static let largestThumbnailSide = 480.0
    /// Thumbnails shrink until all of them would fit a square with this side, in pixels.
    private static let sideOfAllThumbnails = 6500.0
    /// In characters.
    private static let longestTitle = 80
    private static let background = Color(hex: 0xE8E8E4)
    private static let labelColor = Color(hex: 0x1F2937)

    package let drawer: ThumbnailDrawer
    private let path: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private var cells: [Cell] = []
    private var shownBacks: Set<Digest> = []

    package init(path: String, plan: Plan, engine: RenderEngine, options: RenderOptions) throws {
        guard plan.pictureCount <= Self.mostPictures else {
            throw Failure(
                .limitExceeded,
                "a contact sheet holds at most \(Self.mostPictures.grouped) pictures, and there are \(plan.pictureCount.grouped)",
                hint: "choose some with --only or --side")
        }
        self.path = path
        self.engine = engine
        self.options = options

        let picturesInLine = Double(max(1, plan.pictureCount)).squareRoot()
        let side = min(Self.largestThumbnailSide, Self.sideOfAllThumbnails / picturesInLine)
        drawer = ThumbnailDrawer(sides: plan.selection.sides, sizing: .fitting(Point(side, side)), engine: engine)
    }

    /// A back that cards share is shown once.
    package mutating func add(_ card: DrawnCard<Thumbnail>) {
        for face in card.faces {
            if face.side == .back, !shownBacks.insert(Digest(face.picture.png)).inserted { continue }
            cells.append(Cell(picture: face.picture, label: Self.label(for: face.side, of: card.summary)))
        }
    }

    package func finish() throws -> [String] {
        guard let grid = ContactGrid(for: cells.map(\.picture)) else { throw Failure.emptySheet }

        var montage = Montage(width: grid.width, height: grid.height, background: Self.background)
        for (index, cell) in cells.enumerated() {
            var label = TextElement(cell.label, color: .color(Self.labelColor), fontSize: grid.fontSize)
            label.minFontSize = grid.minFontSize
            label.lineLimit = 1
            montage.add(cell.picture, in: grid.box(of: cell.picture, inCell: index))
            montage.add(label, in: grid.labelBox(inCell: index))
        }

        try montage.write(to: path, engine: engine, options: options)
        return [path]
    }

    private static func label(for side: Side, of card: CardSummary) -> String {
        let title = String(card.title.prefix(longestTitle))
        switch side {
        case .front: return card.copies > 1 ? "\(title) ×\(card.copies)" : title
        case .back: return "\(title) (back)"
        }
    }
}
