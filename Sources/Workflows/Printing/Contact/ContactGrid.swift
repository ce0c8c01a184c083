import CardPressModel
import CardPressSupport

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
    func box(of picture: Thumbnail, inCell index: Int) -> Montage.Box {
        let label = labelBox(inCell: index)
        return Montage.Box(
            x: label.x + (pictureWidth - picture.width) / 2,
            y: label.y - picture.height,
            width: picture.width,
            height: picture.height)
    }

    func labelBox(inCell index: Int) -> Montage.Box {
        let column = index % columns
        let row = index / columns
        return Montage.Box(
            x: gap + column * columnPitch,
            y: gap + row * rowPitch + pictureHeight,
            width: pictureWidth,
            height: Int(Double(gap) * Self.labelHeight))
    }

    private var rows: Int { (count + columns - 1) / columns }
}
