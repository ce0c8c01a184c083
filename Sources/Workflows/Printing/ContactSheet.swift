import Batch
import CardModel
import Rendering
import Support

/// One picture of a whole deck, with each card's name.
package struct ContactSheet: Sheet {
    package let drawer: @Sendable (DeckEntry, RenderOptions) -> (CardSummary, [(side: Side, piece: Thumbnail)])
    private let path: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private var cells: [(label: String, picture: Thumbnail)] = []
    private var backs = Set<Digest>()

    package init(path: String, plan: Plan, engine: RenderEngine, options: RenderOptions) throws {
        guard plan.pictureCount <= Limit.elements / 2 else {
            throw Failure(
                "a contact sheet holds at most 5,000 pictures, and there are \(plan.pictureCount.grouped)",
                hint: "choose some with --only or --side")
        }
        (self.path, self.engine, self.options) = (path, engine, options)
        let side = min(480, 6500 / Double(max(1, plan.pictureCount)).squareRoot())
        drawer = Thumbnail.drawer(sides: plan.selection.sides, engine: engine) { _ in [side, side] }
    }

    /// A back that cards share is shown once.
    package mutating func add(_ card: CardSummary, pieces: [(side: Side, piece: Thumbnail)]) {
        for (side, picture) in pieces where side == .front || backs.insert(Digest(picture.png)).inserted {
            cells.append(
                (
                    String(card.title.prefix(80))
                        + (side == .back ? " (back)" : card.copies > 1 ? " ×\(card.copies)" : ""), picture
                ))
        }
    }

    package func finish() throws -> [String] {
        guard let width = cells.map(\.picture.width).max(), let height = cells.map(\.picture.height).max() else {
            throw Failure.emptySheet
        }
        let gap = max(6, max(width, height) / 20)
        let (across, down) = (width + gap, height + 2 * gap + gap / 2)
        let columns = Int((Double(cells.count * down) / Double(across) * 1.4).squareRoot(), within: 1...cells.count)
        let elements = cells.enumerated().flatMap { index, cell in
            let (x, y, picture) = (gap + index % columns * across, gap + index / columns * down, cell.picture)
            var label = TextElement(
                cell.label, color: .color(Color(hex: 0x1F2937)), fontSize: .pixels(Double(gap) * 0.95))
            (label.lineLimit, label.minFontSize) = (1, .pixels(Double(gap) * 0.6))
            return [
                picture.element(
                    x: x + (width - picture.width) / 2, y: y + height - picture.height, width: picture.width,
                    height: picture.height),
                Element(
                    .text(label), transform: Transform(position: Pair(x, y + height), size: Pair(width, gap * 7 / 4))),
            ]
        }
        let size = Pair(gap + columns * across, gap + (cells.count + columns - 1) / columns * down)
        try engine.writeSheet(elements, size: size, background: Color(hex: 0xE8E8E4), to: path, options: options)
        return [path]
    }
}
