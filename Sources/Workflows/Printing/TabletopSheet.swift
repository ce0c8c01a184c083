import CardPressBatch
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTextFormats

/// A deck for Tabletop Simulator: sheets of faces and of backs, and the saved object that refers to them.
struct TabletopSheet: Sheet {
    let draw: @Sendable (inout DeckCard) -> [Side: Thumbnail]
    private let folder: String
    private let name: String
    /// It ends in a slash.
    private let baseURL: String
    private let engine: RenderEngine
    private let options: RenderOptions
    private let grid: TabletopGrid
    private var waiting = WaitingCards<CardResult<Thumbnail>> { TabletopShape($0.front) == TabletopShape($1.front) }
    private var savedObject: SavedObject
    private var writtenPaths: [String] = []

    /// Without a `baseURL` the sheets are named by their place on this disk.
    init(folder: String, name: String, baseURL: String?, plan: Plan, engine: RenderEngine, options: RenderOptions)
        throws
    {
        try Files.makeFolder(folder)
        let base = baseURL ?? FilePath.link(toFolder: folder)
        self.folder = folder
        self.name = name
        self.baseURL = base.hasSuffix("/") ? base : base + "/"
        self.engine = engine
        self.options = options
        grid = TabletopGrid(cardCount: plan.cardCount)
        draw = { [grid] card in Thumbnail.draw(&card) { pointwiseMin($0, grid.largestCard) } }
        savedObject = SavedObject(name: name)
    }

    mutating func add(_ card: CardResult<Thumbnail>) throws {
        let full = waiting.add(card) { [grid] _ in grid.capacity }
        if let full { try writePage(of: full) }
    }

    mutating func finish() throws -> [String] {
        for cards in waiting.groups {
            try writePage(of: cards)
        }
        guard !savedObject.isEmpty else { throw Failure.emptySheet }

        let path = FilePath.join(folder, "\(name).tts.json")
        try OutputFile.write(savedObject.json.written() + "\n", to: path)
        return writtenPaths + [path]
    }

    private mutating func writePage(of cards: [CardResult<Thumbnail>]) throws {
        let page = TabletopPage(cards, grid: grid)
        let number = savedObject.nextSheetNumber
        let faceURL = try write(page.faces, named: "\(name)-faces-\(number).png")
        let backURL = try write(page.backs, named: "\(name)-backs-\(number).png")

        savedObject.add(page, faceURL: faceURL, backURL: backURL)
    }

    /// Returns the URL at which the game will look for the picture.
    private mutating func write(_ montage: Montage, named file: String) throws -> String {
        let path = FilePath.join(folder, file)
        try montage.write(to: path, engine: engine, options: options)
        writtenPaths.append(path)
        return baseURL + FilePath.link(to: file)
    }
}

/// A card that is added to the deck has a picture, and so a front.
extension CardResult<Thumbnail> {
    fileprivate var front: Thumbnail { sides[0].picture }
    fileprivate var back: Thumbnail? { pictures[.back] }
}

/// The cards of one size and shape that share a sheet of faces, and the two pictures that show them.
struct TabletopPage {
    /// It shows in empty slots, and so stands for the back of a card that has none.
    private static let plainBack = Color(hex: 0x2B3140)

    let columns: Int
    let rows: Int
    let shape: TabletopShape
    /// Whether the backs differ, so that each needs a slot of its own.
    let hasUniqueBacks: Bool
    /// Slot by slot.
    let cards: [CardResult<Thumbnail>]

    /// There must be a card, and no more than the grid's capacity.
    init(_ cards: [CardResult<Thumbnail>], grid: TabletopGrid) {
        self.cards = cards
        shape = TabletopShape(cards[0].front)
        columns = grid.columns
        rows = grid.rows(for: cards.count)
        hasUniqueBacks = cards.contains { $0.back?.png != cards[0].back?.png }
    }

    var faces: Montage {
        // The last slot is what other players see of a card in a hand, so it must give nothing away.
        let hidden = hasUniqueBacks ? nil : cards[0].back
        let unused = [Thumbnail?](repeating: nil, count: columns * rows - cards.count - 1)
        return montage(of: cards.map(\.front) + unused + [hidden], columns: columns, rows: rows)
    }

    var backs: Montage {
        guard hasUniqueBacks else { return montage(of: [cards[0].back], columns: 1, rows: 1) }
        return montage(of: cards.map(\.back), columns: columns, rows: rows)
    }

    private func montage(of slots: [Thumbnail?], columns: Int, rows: Int) -> Montage {
        // A token is cropped to its slot. A back of other proportions than its front shows whole.
        let mode: ImageElement.ContentMode = shape.kind == .roundedRectangle ? .fit : .fill

        var montage = Montage(width: columns * shape.width, height: rows * shape.height, background: Self.plainBack)
        for case (let slot, let picture?) in slots.enumerated() {
            let (row, column) = slot.quotientAndRemainder(dividingBy: columns)
            let box = Transform(
                x: column * shape.width, y: row * shape.height, width: shape.width, height: shape.height)
            montage.add(picture, in: box, as: mode)
        }
        return montage
    }
}

/// How a deck's cards lie on its sheets, within Tabletop Simulator's limits. Slots count from 0 along each row.
struct TabletopGrid {
    /// The game takes sheets of 2 × 2 to 10 × 7 slots.
    private static let fewestInLine = 2
    private static let mostColumns = 10
    private static let mostRows = 7
    /// The last slot of a sheet is what other players see of a card in a hand.
    private static let hiddenSlots = 1
    /// In pixels.
    private static let widestSheet = 4096
    /// In pixels. It keeps a full sheet within the limits of a canvas.
    private static let tallestCard = 1500

    /// The same on every sheet of faces.
    let columns: Int

    /// A small deck gets fewer columns, and so larger cards.
    init(cardCount: Int) {
        let slots = min(Self.mostColumns * Self.mostRows, cardCount + Self.hiddenSlots)
        let needed = (slots + Self.mostRows - 1) / Self.mostRows
        let ofSquare = Int(Double(slots).squareRoot().rounded(.up))
        columns = max(Self.fewestInLine, needed, min(Self.mostColumns, ofSquare))
    }

    /// How many cards fill a sheet.
    var capacity: Int { columns * Self.mostRows - Self.hiddenSlots }

    /// In pixels.
    var largestCard: Point { Point(Double(Self.widestSheet / columns), Double(Self.tallestCard)) }

    /// Enough for that many cards and the hidden slot.
    func rows(for cardCount: Int) -> Int {
        max(Self.fewestInLine, cardCount / columns + 1)
    }
}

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

/// The JSON file from which Tabletop Simulator loads a deck.
/// Its keys are those of https://kb.tabletopsimulator.com/custom-content/save-file-format/.
struct SavedObject {
    /// A card's id is its sheet's number in the hundreds, plus its slot.
    private static let idsPerSheet = 100

    /// Face down, just above the middle of the table. Angles are in degrees.
    private static let transform = JSON(object: [
        "posX": JSON(0), "posY": JSON(1), "posZ": JSON(0),
        "rotX": JSON(0), "rotY": JSON(180), "rotZ": JSON(180),
        "scaleX": JSON(1), "scaleY": JSON(1), "scaleZ": JSON(1),
    ])

    private let name: String
    /// Each sheet under its number.
    private var customDecks: [JSON.Member] = []
    /// Each card as often as the deck has it.
    private var copies: [(id: Int, isSideways: Bool, object: JSON)] = []

    init(name: String) {
        self.name = name
    }

    var isEmpty: Bool { copies.isEmpty }

    /// Sheets count from 1.
    var nextSheetNumber: Int { customDecks.count + 1 }

    /// The game calls a sheet of faces with its backs a custom deck.
    mutating func add(_ sheet: TabletopPage, faceURL: String, backURL: String) {
        let number = nextSheetNumber
        let customDeck = JSON(object: [
            "FaceURL": JSON(faceURL),
            "BackURL": JSON(backURL),
            "NumWidth": JSON(sheet.columns),
            "NumHeight": JSON(sheet.rows),
            // A card in a hand shows the last slot of the faces, and not its back.
            "BackIsHidden": JSON(false),
            "UniqueBack": JSON(sheet.hasUniqueBacks),
            "Type": JSON(sheet.shape.kind.rawValue),
        ])
        let member = JSON.Member(String(number), customDeck)
        customDecks.append(member)

        for (slot, card) in sheet.cards.enumerated() {
            let id = Self.idsPerSheet * number + slot
            let object = JSON(object: [
                "Name": JSON("Card"),
                "Nickname": JSON(card.title),
                "Transform": Self.transform,
                "CardID": JSON(id),
                "SidewaysCard": JSON(sheet.shape.isSideways),
                "CustomDeck": JSON(.object([member])),
            ])
            copies += repeatElement((id: id, isSideways: sheet.shape.isSideways, object: object), count: card.copies)
        }
    }

    var json: JSON {
        // The game has no deck of one card.
        let object = copies.count == 1 ? copies[0].object : deckObject
        return JSON(object: ["SaveName": JSON(name), "ObjectStates": JSON([object])])
    }

    private var deckObject: JSON {
        JSON(object: [
            "Name": JSON("DeckCustom"),
            "Nickname": JSON(name),
            "Transform": Self.transform,
            "SidewaysCard": JSON(copies.allSatisfy(\.isSideways)),
            "DeckIDs": JSON(copies.map { JSON($0.id) }),
            "CustomDeck": JSON(.object(customDecks)),
            "ContainedObjects": JSON(copies.map(\.object)),
        ])
    }
}
