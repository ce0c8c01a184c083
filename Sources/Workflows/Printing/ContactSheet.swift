import CardPressBatch
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport

/// One picture of a whole deck, with each card's name.
struct ContactSheet: Sheet {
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

    let draw: @Sendable (inout DeckCard) -> [Side: Thumbnail]
    private let path: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private var cells: [(picture: Thumbnail, label: String)] = []
    private var shownBacks: Set<Digest> = []

    init(path: String, plan: Plan, engine: RenderEngine, options: RenderOptions) throws {
        guard plan.pictureCount <= Self.mostPictures else {
            throw Failure(
                .limitExceeded,
                "a contact sheet holds at most \(Self.mostPictures.grouped) pictures, and there are \(plan.pictureCount.grouped)",
                hint: "choose some with \(OptionName.only) or \(OptionName.sides)")
        }
        try Files.makeFolder(FilePath.folder(of: path))
        self.path = path
        self.engine = engine
        self.options = options

        let picturesInLine = Double(max(1, plan.pictureCount)).squareRoot()
        let side = min(Self.largestThumbnailSide, Self.sideOfAllThumbnails / picturesInLine)
        draw = { Thumbnail.draw(&$0) { _ in Point(side, side) } }
    }

    /// A back that cards share is shown once.
    mutating func add(_ card: CardResult<Thumbnail>) {
        for (side, picture) in card.sides {
            if side == .back, !shownBacks.insert(Digest(picture.png)).inserted { continue }
            cells.append((picture, Self.label(for: side, of: card)))
        }
    }

    func finish() throws -> [String] {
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

    private static func label(for side: Side, of card: CardResult<Thumbnail>) -> String {
        let title = String(card.title.prefix(longestTitle))
        switch side {
        case .front: return card.copies > 1 ? "\(title) ×\(card.copies)" : title
        case .back: return "\(title) (back)"
        }
    }
}

/// The layout of a contact sheet: equal cells, each a picture above its label. Lengths are in pixels.
///
/// Everything is measured in gaps, which grow with the pictures, so that sheets of few and of many cards look alike.
struct ContactGrid {
    /// The width over the height that the sheet comes near: that of A4 paper on its side.
    private static let aspectRatio = 1.4
    private static let smallestGap = 6
    private static let gapsInLongerSide = 20
    /// These are in gaps. A row leaves its label more room than the label takes, so that the rows stand apart.
    private static let labelRoom = 2.5
    private static let labelHeight = 1.75
    private static let fontSize = 0.95
    private static let minFontSize = 0.6

    private let count: Int
    /// Of the widest picture and of the tallest.
    private let pictureWidth: Int
    private let pictureHeight: Int
    /// Between columns, and around the whole.
    private let gap: Int
    /// From one cell to the next.
    private let columnPitch: Int
    private let rowPitch: Int
    private let columns: Int

    /// Nil if there is no picture.
    init?(for pictures: [Thumbnail]) {
        guard let widest = pictures.map(\.width).max(), let tallest = pictures.map(\.height).max() else { return nil }
        count = pictures.count
        pictureWidth = widest
        pictureHeight = tallest
        gap = max(Self.smallestGap, max(widest, tallest) / Self.gapsInLongerSide)
        columnPitch = widest + gap
        rowPitch = tallest + Int(Double(gap) * Self.labelRoom)

        // The sheet is columns × columnPitch wide, and count ÷ columns × rowPitch high.
        let columnsSquared = Double(count * rowPitch) / Double(columnPitch) * Self.aspectRatio
        columns = Int(columnsSquared.squareRoot(), within: 1...count)
    }

    var width: Int { gap + columns * columnPitch }
    var height: Int { gap + rows * rowPitch }
    var fontSize: Length { .pixels(Double(gap) * Self.fontSize) }
    var minFontSize: Length { .pixels(Double(gap) * Self.minFontSize) }

    /// A smaller picture than the others is centred, and stands on its label.
    func box(of picture: Thumbnail, inCell index: Int) -> Transform {
        let (x, y) = labelCorner(inCell: index)
        return Transform(
            x: x + (pictureWidth - picture.width) / 2, y: y - picture.height, width: picture.width,
            height: picture.height)
    }

    func labelBox(inCell index: Int) -> Transform {
        let (x, y) = labelCorner(inCell: index)
        return Transform(x: x, y: y, width: pictureWidth, height: Int(Double(gap) * Self.labelHeight))
    }

    private func labelCorner(inCell index: Int) -> (x: Int, y: Int) {
        let (row, column) = index.quotientAndRemainder(dividingBy: columns)
        return (gap + column * columnPitch, gap + row * rowPitch + pictureHeight)
    }

    private var rows: Int { (count + columns - 1) / columns }
}
