import Batch
import CardModel
import Rendering
import Support
import TextFormats

/// A deck for Tabletop Simulator: sheets of faces and of backs, and the saved object that refers to them.
package struct TabletopSheet: Sheet {
    package let drawer: @Sendable (DeckEntry, RenderOptions) -> (CardSummary, [(side: Side, piece: Thumbnail)])
    private let folder: String
    private let name: String
    private let baseURL: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private let columns: Int
    private typealias Entry = (card: CardSummary, front: Thumbnail, back: Thumbnail?)
    /// The cards of each size that have not yet filled a sheet.
    private var groups: [[Entry]] = []
    private var sheets: [JSON.Member] = []
    private var cards: [(id: Int, title: String, sheet: Int)] = []
    private var files: [String] = []
    private static let plainBack = Color(hex: 0x2B3140)

    /// Without a `baseURL` the sheets are named by their place on this disk.
    package init(
        folder: String, name: String, baseURL: String?, plan: Plan, engine: RenderEngine, options: RenderOptions
    ) throws {
        try Files.makeFolder(folder)
        let base = baseURL ?? FilePath.link(toFolder: folder)
        (self.folder, self.name, self.baseURL, self.engine, self.options) = (
            folder, name, base.hasSuffix("/") ? base : base + "/", engine, options
        )
        let slots = min(70, plan.cardCount + 1)
        columns = max(2, (slots + 6) / 7, min(10, Int(Double(slots).squareRoot().rounded(.up))))
        let widest = Double(4096 / columns)
        drawer = Thumbnail.drawer(sides: Side.allCases, engine: engine) { [min($0.x, widest), min($0.y, 1500)] }
    }

    package mutating func add(_ card: CardSummary, pieces: [(side: Side, piece: Thumbnail)]) throws {
        let front = pieces[0].piece
        let index =
            groups.firstIndex { $0[0].front.width == front.width && $0[0].front.height == front.height } ?? groups.count
        if index == groups.count { groups.append([]) }
        groups[index].append((card, front, pieces.dropFirst().first?.piece))
        if groups[index].count == columns * 7 - 1 { try addSheet(of: groups.remove(at: index)) }
    }

    private mutating func addSheet(of waiting: [Entry]) throws {
        let first = waiting[0]
        let (number, rows, width, height) = (
            sheets.count + 1, max(2, waiting.count / columns + 1), first.front.width, first.front.height
        )
        func write(_ kind: String, _ pictures: [(slot: Int, picture: Thumbnail?)], columns: Int, rows: Int) throws
            -> JSON
        {
            let file = "\(name)-\(kind)-\(number).png"
            let elements = pictures.compactMap {
                $1?.element(x: $0 % columns * width, y: $0 / columns * height, width: width, height: height)
            }
            try engine.writeSheet(
                elements, size: Pair(columns * width, rows * height), background: Self.plainBack,
                to: FilePath.join(folder, file), options: options)
            files.append(FilePath.join(folder, file))
            return JSON(baseURL + FilePath.link(to: file))
        }
        let areUnique = waiting.contains { $0.back?.png != first.back?.png }
        // The last slot is what other players see of a card in a hand, so it must give nothing away.
        let hidden = [(columns * rows - 1, areUnique ? nil : first.back)]
        let faces = try write(
            "faces", waiting.enumerated().map { ($0, $1.front) } + hidden, columns: columns, rows: rows)
        let backs =
            try areUnique
            ? write("backs", waiting.enumerated().map { ($0, $1.back) }, columns: columns, rows: rows)
            : write("backs", [(0, first.back)], columns: 1, rows: 1)
        let sheet = JSON(object: [
            "FaceURL": faces, "BackURL": backs, "NumWidth": JSON(columns), "NumHeight": JSON(rows),
            "BackIsHidden": JSON(false), "UniqueBack": JSON(areUnique),
        ])
        sheets.append(JSON.Member(String(number), sheet))
        for (slot, entry) in waiting.enumerated() {
            cards += repeatElement(
                (id: 100 * number + slot, title: entry.card.title, sheet: number - 1), count: entry.card.copies)
        }
    }

    package mutating func finish() throws -> [String] {
        for group in groups { try addSheet(of: group) }
        guard !cards.isEmpty else { throw Failure.emptySheet }
        let faceDown = zip(
            ["posX", "posY", "posZ", "rotX", "rotY", "rotZ", "scaleX", "scaleY", "scaleZ"],
            [0, 1, 0, 0, 180, 180, 1, 1, 1])
        let transform = JSON(.object(faceDown.map { JSON.Member($0, JSON($1)) }))
        let objects = cards.map { card in
            JSON(object: [
                "Name": JSON("Card"), "Nickname": JSON(card.title), "Transform": transform, "CardID": JSON(card.id),
                "CustomDeck": JSON(.object([sheets[card.sheet]])),
            ])
        }
        let deck = JSON(object: [
            "Name": JSON("DeckCustom"), "Nickname": JSON(name), "Transform": transform,
            "DeckIDs": JSON(cards.map { JSON($0.id) }),
            "CustomDeck": JSON(.object(sheets)), "ContainedObjects": JSON(objects),
        ])
        // The game has no deck of one card.
        let (saved, path) = (
            JSON(object: ["SaveName": JSON(name), "ObjectStates": JSON(objects.count == 1 ? objects : [deck])]),
            FilePath.join(folder, "\(name).tts.json")
        )
        try OutputFile.write(saved.written() + "\n", to: path)
        return files + [path]
    }
}
